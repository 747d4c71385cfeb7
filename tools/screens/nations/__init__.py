"""Nations on the full screen: step through the war, or let it play itself."""

from fourheroes.tools.screens.nations.table import Table

__all__ = ["Table"]
