"""The engine, which runs a game's rules one step at a time. It imports no bot."""
