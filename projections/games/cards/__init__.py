"""What the events of cards add up to."""
