"""The file named with `--invariants`: the one kind of user's file that is ever executed."""

import sys
from functools import wraps
from inspect import signature
from traceback import extract_tb
from types import ModuleType
from typing import Any

from fourheroes.core import Game, InputError, Source, load_game
from fourheroes.core.game import Invariant, invariants_of


class UserInvariants:
    """A file's public functions of `(state, events)`. With `GAME = "name"` in it, they apply to that game only."""

    def __init__(self, path: str | None) -> None:
        self._functions: list[Invariant] = []
        self._game: str | None = None
        if path is None:
            return
        text = Source.read(path).text
        # Registered, because dataclasses and attrs look a class's module up.
        module = sys.modules["fourheroes_invariants"] = ModuleType("fourheroes_invariants")
        try:
            exec(compile(text, path, "exec"), vars(module))
        except Exception as error:
            raise _failure(path, error) from None
        functions = invariants_of(module)
        for function in functions:
            if len(signature(function).parameters) != 2:
                problem = f"expected {function.__name__}(state, events); begin a helper's name with _"
                raise InputError(problem, path, function.__code__.co_firstlineno)
        if not functions:
            raise InputError("no invariant here, expected a function such as `def name(state, events):`", path, 1)
        self._functions = [_guarded(function, path) for function in functions]
        self._game = load_game(str(module.GAME)).name if hasattr(module, "GAME") else None

    def of(self, game: Game) -> list[Invariant]:
        return self._functions if self._game in (None, game.name) else []


def _guarded(invariant: Invariant, path: str) -> Invariant:
    """A slip in the user's code is bad input, not a broken rule."""

    @wraps(invariant)
    def guarded(*arguments: Any) -> object:
        try:
            verdict = invariant(*arguments)
        except AssertionError:
            raise
        except Exception as error:
            raise _failure(path, error) from None
        if not isinstance(verdict, bool | str | None):
            problem = f"{invariant.__name__} gives a {type(verdict).__name__}, expected True, False, a text or nothing"
            raise InputError(problem, path, invariant.__code__.co_firstlineno)
        return verdict

    return guarded


def _failure(path: str, error: Exception) -> InputError:
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == path]
    line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else 1
    return InputError(f"{type(error).__name__}: {error}", path, line)
