"""A folder for each built-in game, with its rules, its setup, its bots and its rule numbers."""
