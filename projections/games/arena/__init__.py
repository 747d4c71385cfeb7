"""What arena's events add up to."""
