"""Finding games by name, through the entry point group `fourheroes.games`."""

import copyreg
from functools import cache
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

from fourheroes.core.definition.game import AnyGame, Game
from fourheroes.core.errors import InputError
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.events.errors import brief


def game_names() -> list[str]:
    return sorted(_installed())


def is_game(name: str) -> bool:
    return _import_path(name.lower()) is not None


def load_game(name: str) -> AnyGame:
    """Import one game, and no other. Its name may be in any letter case."""
    target = _import_path(name.lower())
    if target is None:
        raise InputError(f"unknown game {brief(name)}, expected one of {', '.join(game_names())}")
    try:
        game = resolve_name(target)
    except FAILURES as error:
        raise code_error(error, f"while loading {target}") from error
    if not isinstance(game, Game) or game.name.lower() != name.lower():
        # A log stores the game's own name. If that differed from the entry point, no reader could find the game.
        raise InputError(f"{target} is {brief(game)}, expected a Game called {name}, as its entry point is")
    return game


def as_game(game: str | AnyGame) -> AnyGame:
    return load_game(game) if isinstance(game, str) else game


def _pickled(game: AnyGame) -> Any:
    """Say how to send a game to another process. An installed game is sent as its name, and any other as its parts."""
    if is_game(game.name) and load_game(game.name) is game:
        return load_game, (game.name,)
    return object.__reduce_ex__(game, 4)


copyreg.pickle(Game, _pickled)


@cache
def _import_path(name: str) -> str | None:
    """Return where a game is defined, as `module:NAME`."""
    # Reading every package's entry points takes a tenth of a short run, so our own games are looked for first.
    module = f"fourheroes.core.games.{name}"
    spec = find_spec(module) if name.isascii() and name.isalpha() else None
    if spec is not None and spec.submodule_search_locations is not None:
        return f"{module}:GAME"
    return _installed().get(name)


@cache
def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {entry.name.lower(): f"{entry.module}:{entry.attr}" for entry in entry_points(group="fourheroes.games")}
