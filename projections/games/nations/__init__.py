"""What the events of nations add up to."""
