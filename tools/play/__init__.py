"""Playing a match on this machine: starting it, undoing moves, and line mode."""
