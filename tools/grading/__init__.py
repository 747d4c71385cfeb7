"""Grading a user's implementation of a game: running it on scenarios, and shrinking those that it fails on."""
