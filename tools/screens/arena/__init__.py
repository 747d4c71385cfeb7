"""Arena on the full screen."""

from fourheroes.tools.screens.arena.table import Table

__all__ = ["Table"]
