"""Finding a tool's code for one game, such as its encoding, in a built-in module or else in a plug-in."""

from importlib import import_module
from importlib.util import find_spec

from fourheroes.core.failures import FAILURES, code_error


def find_extension(game: str, package: str, attribute: str, group: str) -> object | None:
    """Return `attribute` of our module `package.game`, or else the game's entry point in `group`, or else None."""
    name = game.lower()
    if name.isidentifier() and find_spec(f"{package}.{name}") is not None:
        # The attribute may be missing: a plug-in's game may have the same name as a module that all games share.
        ours: object | None = getattr(import_module(f"{package}.{name}"), attribute, None)
        if ours is not None:
            return ours

    from importlib.metadata import entry_points

    for entry in entry_points(group=group):
        if entry.name.lower() == name:
            try:
                theirs: object = entry.load()
            except FAILURES as error:
                raise code_error(error, f"while loading {entry.value}") from error
            return theirs
    return None
