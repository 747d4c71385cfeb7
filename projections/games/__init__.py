"""A folder for each built-in game, with its state, its texts, its scene and its statistics."""
