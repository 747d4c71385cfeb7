"""Sharing work among processes and machines, and stopping it cleanly."""
