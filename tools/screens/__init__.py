"""The full-screen terminal interfaces of the games. To give a plug-in its own screen, subclass `TableApp`."""

from typing import Any

from fourheroes.core import AnyGame, InputError
from fourheroes.events.errors import brief
from fourheroes.tools.extensions import find_extension
from fourheroes.tools.screens import scene_table
from fourheroes.tools.screens.app import Line, TableApp
from fourheroes.tools.screens.canvas import Canvas
from fourheroes.tools.screens.grid import Grid
from fourheroes.tools.screens.labels import short_names

__all__ = ["Canvas", "Grid", "Line", "TableApp", "screen_of", "short_names"]

GROUP = "fourheroes.screens"


def screen_of(game: AnyGame) -> type[TableApp[Any]]:
    """Return the class of a game's own screen. If it has none, return the general screen, which draws its `Scene`.

    This raises an `InputError` if the game's entry point in `fourheroes.screens` is not a subclass of `TableApp`.
    """
    found = find_extension(game.name, __package__, "Table", GROUP)
    if found is None:
        return scene_table.Table
    if not (isinstance(found, type) and issubclass(found, TableApp)):
        raise InputError(f"the entry point {game.name} in {GROUP} is {brief(found)}, expected a subclass of TableApp")
    return found
