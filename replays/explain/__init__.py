"""Explanations of a log: why an event happened, and where someone's feed differs from ours."""
