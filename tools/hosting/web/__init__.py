"""The sources that make the replay page live."""
