"""Finding games by name, through the entry point group `fourheroes.games`."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points

from fourheroes.core.errors import InputError
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.core.game import AnyGame, Game
from fourheroes.events.errors import brief


@cache
def _installed() -> EntryPoints:
    return entry_points(group="fourheroes.games")


def game_names() -> list[str]:
    return sorted(_installed().names)


def load_game(name: str) -> AnyGame:
    """Import one game, and no other. Its name may be in any letter case."""
    if name.lower() not in _installed().names:
        raise InputError(f"unknown game {brief(name)}, expected one of {', '.join(game_names())}")
    return _load(name.lower())


@cache
def _load(name: str) -> AnyGame:
    entry_point = _installed()[name]
    try:
        game = entry_point.load()
    except FAILURES as error:
        raise code_error(error, f"while loading {name} from {entry_point.value}") from error
    if not isinstance(game, Game) or game.name.lower() != name:
        # Logs carry the game's own name, so no reader would find the game of one that it wrote.
        raise InputError(f"{entry_point.value} is {brief(game)}, expected a Game called {name}, as its entry point is")
    return game
