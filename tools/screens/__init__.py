"""Full-screen play, in Textual: a module a game, each with a `Table`. A game without one is played in line mode."""
