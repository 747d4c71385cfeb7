"""The projections of arena: everything that is calculated from its events."""
