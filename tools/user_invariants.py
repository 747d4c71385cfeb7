"""The file named with `--invariants`, which is run as Python."""

from collections.abc import Callable
from symtable import symtable
from types import ModuleType
from typing import Any, get_origin

from fourheroes.core import AnyGame, Game, InputError, Invariant, Source
from fourheroes.core.definition.registry import as_game
from fourheroes.core.definition.rules import accepts
from fourheroes.core.failures import name_of, place_of_function
from fourheroes.core.files.user_code import run_file
from fourheroes.events import Event

MODULE = "fourheroes_invariants"


class UserInvariants:
    """A file's invariants: those that it lists as `INVARIANTS`, or else all that it defines under a public name."""

    def __init__(self, path: str) -> None:
        self.path = path
        source = Source.read(path)
        module = run_file(source, MODULE)
        named = _listed(module, path) if hasattr(module, "INVARIANTS") else _defined(module, source)
        if not named:
            raise InputError("no invariant here, expected a function such as `def name(state, events):`", path, 1)
        for name, function in named:
            _check_signature(name, function, path)
        self._functions = [_with_name(name, function) for name, function in named]
        self._game = _named_game(module, path)
        self._events = _events_used(module)

    def of(self, game: AnyGame) -> list[Invariant[Any]]:
        """Return the invariants, or none if the file's `GAME` or imported events show that it is for another game."""
        if self._game is not None:
            fits = self._game == game.name
        else:
            fits = not self._events or not self._events.isdisjoint(game.events)
        return self._functions if fits else []


def _listed(module: ModuleType, path: str) -> list[tuple[str, Any]]:
    listed = module.INVARIANTS
    if not isinstance(listed, list | tuple) or not all(map(callable, listed)):
        raise InputError("INVARIANTS is not a list of functions, expected one", path)
    return [(name_of(function), function) for function in listed]


def _defined(module: ModuleType, source: Source) -> list[tuple[str, Any]]:
    """Return all that the file binds to a public name and that can be called, apart from types and imports."""
    symbols = symtable(source.text, source.name, "exec").get_symbols()
    assigned = {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
    found = []
    for name, thing in vars(module).items():
        is_own = name in assigned or getattr(thing, "__module__", None) == MODULE
        is_type = isinstance(thing, type) or get_origin(thing) is not None
        if is_own and callable(thing) and not is_type and not name.startswith("_"):
            found.append((name, thing))
    return found


def _check_signature(name: str, function: Callable[..., object], path: str) -> None:
    if not accepts(function, 2) and not accepts(function, 3):
        place = place_of_function(function)
        line = place.line if place is not None and place.file == path else None
        forms = f"{name}(state, events) or {name}(before, state, events)"
        raise InputError(f"expected {forms}; begin a helper's name with _", path, line)


def _with_name(name: str, function: Invariant[Any]) -> Invariant[Any]:
    """Wrap a function, such as a lambda or a partial, so that it has the name that the file gives it."""

    def named(*arguments: Any) -> bool | str | None:
        return function(*arguments)

    named.__name__ = name
    named.__wrapped__ = function  # type: ignore[attr-defined]
    return named


def _named_game(module: ModuleType, path: str) -> str | None:
    if not hasattr(module, "GAME"):
        return None
    try:
        return module.GAME.name if isinstance(module.GAME, Game) else as_game(str(module.GAME)).name
    except InputError as error:
        raise InputError(f"GAME: {error}", path) from None


def _events_used(module: ModuleType) -> set[type[Event]]:
    """Return the events of particular games that the file imports, by name or as a module."""
    things = list(vars(module).values())
    for thing in vars(module).values():
        if isinstance(thing, ModuleType):
            things += vars(thing).values()
    kinds = {thing for thing in things if isinstance(thing, type) and issubclass(thing, Event)}
    return {kind for kind in kinds if kind.__module__ != Event.__module__}
