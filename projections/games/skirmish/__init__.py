"""The projections of skirmish: everything that is calculated from its events."""
