"""What the events of skirmish add up to."""
