"""TOML files as values, with errors that name the line and the entry."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import attrs

from fourheroes.core.errors import InputError
from fourheroes.core.sources import Source
from fourheroes.events.base import FieldError
from fourheroes.events.strict import structure

T = TypeVar("T")
Path = Sequence[str | int]

LARGEST_TOML = 2**20
DEEPEST_KEY = 16


class RuleFile(Generic[T]):
    """A game's default numbers: `numbers.toml` in its package. A user's file may add rows to `extend`."""

    def __init__(self, kind: type[T], package: str | None, extend: Collection[str] = ()) -> None:
        self._kind, self._package, self._extend = kind, package or "", extend

    @cached_property
    def source(self) -> Source:
        return Source.packaged(self._package, "numbers.toml")

    @cached_property
    def _defaults(self) -> T:
        return load(self._kind, self.source)

    def read(self, changes: Source | None = None) -> T:
        """The numbers, with a user's file laid over them."""
        return self._defaults if changes is None else load(self._kind, changes, self.source, self._extend)


def load(kind: type[T], source: Source, over: Source | None = None, extend: Collection[str] = ()) -> T:
    """Read a value from a file. Keys match in any letter case.

    A tuple of rows that have a `name` is written as tables under their names, as in `[angels.Dracula]`.
    With `over`, the file changes only what it names of those defaults, and may add rows only to the
    tables in `extend`.
    """
    data = _parse(source)
    try:
        if over is not None:
            data = _merge(_parse(over), data, (), extend)
        return structure(_tidy(data, kind), kind)
    except FieldError as error:
        raise located(source, error, data) from None


def located(source: Source, error: FieldError, data: Any = None) -> InputError:
    """A FieldError, as the error of the line that it comes from."""
    path = _by_name(_parse(source) if data is None else data, error.path)
    place = "".join(f" entry {key + 1}," if isinstance(key, int) else f".{key}" for key in path)
    place = place.replace(",.", ", ").strip(" .,")
    return source.error(_line_of(source, path), f"{place} {error.problem}".strip())


def _parse(source: Source) -> dict[str, Any]:
    if len(source.text) > LARGEST_TOML:
        raise source.error(1, f"the file is too large, expected at most {LARGEST_TOML >> 20} MiB of TOML")
    # tomllib takes time in the square of a dotted key's length.
    for number, line in source.lines("#"):
        if line.partition("=")[0].count(".") > DEEPEST_KEY:
            raise source.error(number, f"the key is nested too deeply, expected at most {DEEPEST_KEY} parts")
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", source.text))
    except RecursionError:
        raise source.error(1, "lists or tables are nested too deeply, expected a few levels") from None
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        line_number = int(found[1]) if found else source.text.count("\n") + 1
        raise source.error(line_number, f"expected TOML: {error}") from None


def _key(table: Collection[str], wanted: str) -> str | None:
    if wanted in table:
        return wanted
    return next((key for key in table if key.casefold() == wanted.casefold()), None)


def _merge(defaults: Any, changes: Any, path: tuple[str, ...], extend: Collection[str]) -> Any:
    if not (isinstance(defaults, dict) and isinstance(changes, dict)):
        return changes
    merged = dict(defaults)
    # A table of rows is one whose every entry is a table. Any other unknown key is the converter's to refuse.
    closed = (
        len(path) == 1 and path[0] not in extend and all(isinstance(row, dict) for row in defaults.values())
    )
    for name, change in changes.items():
        key = _key(defaults, name)
        if key is None and closed:
            raise FieldError(*path, name, problem=f"is unknown, expected one of {', '.join(defaults)}")
        merged[key or name] = change if key is None else _merge(defaults[key], change, (*path, key), extend)
    return merged


def _tidy(data: Any, kind: Any) -> Any:
    """Spell keys as the fields do, and turn tables of named rows into lists."""
    if attrs.has(kind) and isinstance(data, dict):
        hints, tidy = get_type_hints(kind), {}
        for name, value in data.items():
            key = name.lower() if name.lower() in hints else name
            if key in tidy:
                raise FieldError(name, problem="is given twice, in different letter case; expected it once")
            tidy[key] = _tidy(value, hints.get(key))
        return tidy
    if get_origin(kind) is tuple:
        item = get_args(kind)[0]
        if isinstance(data, dict) and attrs.has(item) and "name" in attrs.fields_dict(item):
            data = [{**row, "name": name} if isinstance(row, dict) else row for name, row in data.items()]
        if isinstance(data, list):
            return [_tidy(row, item) for row in data]
    return data


def _child(data: Any, key: str | int) -> Any:
    if isinstance(data, dict) and isinstance(key, str):
        return data.get(_key(data, key))
    return data[key] if isinstance(data, list) and isinstance(key, int) and key < len(data) else None


def _by_name(data: Any, path: Path) -> Path:
    """The path with each named row's position replaced by its name."""
    named = []
    for key in path:
        named.append(list(data)[key] if isinstance(data, dict) and isinstance(key, int) else key)
        data = _child(data, named[-1])
    return named


def _depth(data: Any, path: Path) -> int:
    """How much of a path exists."""
    for depth, key in enumerate(path):
        if (data := _child(data, key)) is None:
            return depth
    return len(path)


def _line_of(source: Source, path: Path) -> int:
    """tomllib keeps no positions, so this finds the shortest start of the file that holds the path."""
    lines = re.split(r"\r\n?|\n", source.text)
    wanted = _depth(_parse(source), path)

    def holds(count: int) -> bool:
        for longer in range(count, count + 10):
            for closing in "", "\n]":
                try:
                    return _depth(tomllib.loads("\n".join(lines[:longer]) + closing), path) >= wanted
                except ValueError:
                    continue
        return True

    return bisect_left(range(1, len(lines)), True, key=holds) + 1
