"""A folder for each built-in game, with its state, its words, its scene and its statistics."""
