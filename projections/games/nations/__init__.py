"""The projections of nations: everything that is calculated from its events."""
