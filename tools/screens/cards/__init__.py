"""Cards on the full screen: each player's gauges, both hands, and between them the last card played."""

from fourheroes.tools.screens.cards.table import Table

__all__ = ["Table"]
