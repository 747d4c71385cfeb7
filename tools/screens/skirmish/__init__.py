"""Skirmish on the full screen: pick a soldier, see what each of its moves would hit, and make one."""

from fourheroes.tools.screens.skirmish.table import Table

__all__ = ["Table"]
