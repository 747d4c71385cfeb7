"""Turning events into sentences: phrases, the names of units and players, and calculations."""
