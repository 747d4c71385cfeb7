"""Finding games by name, through the entry point group `fourheroes.games`."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points

from fourheroes.core.errors import InputError
from fourheroes.core.game import Game
from fourheroes.events.strict import brief


@cache
def _installed() -> EntryPoints:
    return entry_points(group="fourheroes.games")


def game_names() -> list[str]:
    return sorted(_installed().names)


@cache
def load_game(name: str) -> Game:
    """Import one game, and no other."""
    if name.lower() not in _installed().names:
        raise InputError(f"unknown game {brief(name)}, expected one of {', '.join(game_names())}")
    game: Game = _installed()[name.lower()].load()
    return game
