"""The projections of party: everything that is calculated from its events."""
