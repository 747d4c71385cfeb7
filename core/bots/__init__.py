"""Computer players: finding them by name, asking them for a command, and the search that they can use."""
