"""What the events of party add up to."""
