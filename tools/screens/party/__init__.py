"""Party on the full screen."""

from fourheroes.tools.screens.party.table import Table

__all__ = ["Table"]
