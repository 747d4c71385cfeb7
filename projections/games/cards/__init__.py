"""The projections of cards: everything that is calculated from its events."""
