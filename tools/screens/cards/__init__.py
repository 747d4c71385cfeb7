"""Cards on the full screen: each player's figures, both hands, and the last card played between them."""

from fourheroes.tools.screens.cards.table import Table

__all__ = ["Table"]
