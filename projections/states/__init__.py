"""Copying and comparing the states of any game."""
