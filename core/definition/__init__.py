"""What the author of a game writes: the game, its rules, its seats and its inputs."""
