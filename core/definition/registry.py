"""Finding games: by name, through the entry point group `fourheroes.games`, or in a file that the user names."""

import copyreg
import os
from functools import cache
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

import attrs

from fourheroes.core.definition.game import AnyGame, Game, GameFile
from fourheroes.core.errors import InputError
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.core.files.sources import DATA_FILES, Source
from fourheroes.core.files.user_code import run_file_once
from fourheroes.events.errors import brief


def game_names() -> list[str]:
    """Return the names of all installed games, including plug-ins, in alphabetical order."""
    return sorted(_installed())


def is_game(name: str) -> bool:
    return _import_path(name.lower()) is not None


def load_game(name: str) -> AnyGame:
    """Import the installed game of this name, and return it. The name may be in any letter case.

    No other game is imported. This raises an `InputError` if there is no such game, and a `CodeError` if importing it
    fails.
    """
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


def names_a_game_file(text: str) -> bool:
    return text.lower().endswith(".py")


def load_game_file(path: str | os.PathLike[str]) -> AnyGame:
    """Run a Python file, and return the game that it defines as `GAME`.

    The file can run any code, so call this only with a path that the user has chosen. An `InputError` is raised if the
    file cannot be read, fails, or defines no game.
    """
    return _game_in(GameFile(Source.read(path), {}))


def _game_in(file: GameFile) -> AnyGame:
    return _game_of(run_file_once(file.source, file.data_files), file.source)


@cache
def _game_of(module: ModuleType, source: Source) -> AnyGame:
    defined = getattr(module, "GAME", None)
    if not isinstance(defined, Game):
        raise InputError("there is no game here, expected `GAME = Game(...)`, or a variant of one", source.name)
    # The file may only pass on an installed game, which must not be changed.
    game: AnyGame = attrs.evolve(defined)
    object.__setattr__(game, "file", GameFile(source, getattr(module, DATA_FILES)))
    return game


def as_game(game: str | AnyGame) -> AnyGame:
    """Return the game that a user has named: an installed one, or `FILE.py`. For a name from a log, use `load_game`."""
    if not isinstance(game, str):
        return game
    return load_game_file(game) if names_a_game_file(game) else load_game(game)


def game_of_a_match(name: str, stand_in: AnyGame | None) -> AnyGame:
    """Return the game that a log or a host names: the stand-in if that has this name, or else the installed one."""
    if stand_in is not None and stand_in.name.lower() == name.lower():
        return stand_in
    if is_game(name):
        return load_game(name)
    problem = f"unknown game {brief(name)}, expected one of {', '.join(game_names())}"
    if stand_in is not None:
        raise InputError(f"{problem}; the game in {stand_in.as_typed} is called {stand_in.name}")
    raise InputError(f"{problem}; install it, or name its file with {{}}").naming("Log(path, game)", "--game FILE.py")


def is_installed(game: AnyGame) -> bool:
    return is_game(game.name) and load_game(game.name) is game


def _pickled(game: AnyGame) -> Any:
    """Say how to send a game to another process: as its file's text, as its installed name, or else as its parts."""
    if game.file is not None:
        return _game_in, (game.file,)
    if is_installed(game):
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
