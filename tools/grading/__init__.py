"""Grading somebody's own program for a game: running it on scenarios, and shrinking the one that it fails on."""
