"""TOML files as values, with errors that name the line and the entry."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import attrs

from fourheroes.core.sources import Source
from fourheroes.core.strict import structure
from fourheroes.events.errors import FieldError, brief

T = TypeVar("T")
Path = Sequence[str | int]

LARGEST_TOML = 2**20
DEEPEST_KEY = 16


def load(kind: type[T], source: Source) -> T:
    """Read a value from a file. Keys match in any letter case.

    A tuple of rows that have a `name` may be written as tables under their names, as in `[angels.Dracula]`.
    """
    with locating(source):
        return build(kind, parse(source))


def build(kind: type[T], data: dict[str, Any]) -> T:
    return structure(_tidy(data, kind), kind)


@contextmanager
def locating(source: Source, data: Any = None) -> Iterator[None]:
    """Raise a FieldError about a file's value as an error that names the line and the entry."""
    try:
        yield
    except FieldError as error:
        path = _by_name(parse(source) if data is None else data, error.path)
        place = "".join(f" entry {key + 1}," if isinstance(key, int) else f".{key}" for key in path)
        place = place.replace(",.", ", ").strip(" .,")
        raise source.error(_line_of(source, parse(source), path), f"{place} {error.problem}".strip()) from None


@lru_cache(maxsize=8)
def parse(source: Source) -> dict[str, Any]:
    """Parse a file. Callers must leave the result unchanged: it is cached, as a study reads one file many times."""
    if len(source.text) > LARGEST_TOML:
        raise source.error(1, f"the file is too large, expected at most {LARGEST_TOML >> 20} MiB of TOML")
    # tomllib takes time in the square of a dotted key's length.
    for number, line in source.lines("#"):
        if any(part.count(".") > DEEPEST_KEY for part in re.split("[=,]", line)):
            raise source.error(number, f"the key is nested too deeply, expected at most {DEEPEST_KEY} parts")
    try:
        data = tomllib.loads(re.sub(r"\r\n?", "\n", source.text))
    except RecursionError:
        raise source.error(1, "lists or tables are nested too deeply, expected a few levels") from None
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        line_number = int(found[1]) if found else source.text.count("\n") + 1
        text = dict(source.lines()).get(line_number, "")
        raise source.error(line_number, f"expected TOML, found {brief(text)}: {error}") from None
    if twice := next(_repeated_keys(data, ()), None):
        problem = f"{'.'.join(map(str, twice))} is given twice, in different letter case; expected it once"
        raise source.error(_line_of(source, data, twice), problem)
    return data


def _repeated_keys(data: Any, path: tuple[str | int, ...]) -> Iterator[Path]:
    seen = set()
    if not isinstance(data, dict | list):
        return
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if str(key).casefold() in seen:
            yield (*path, key)
        seen.add(str(key).casefold())
        if len(path) < DEEPEST_KEY:
            yield from _repeated_keys(value, (*path, key))


def find_key(table: Collection[str], wanted: str) -> str | None:
    if wanted in table:
        return wanted
    return next((key for key in table if key.casefold() == wanted.casefold()), None)


@cache
def _field_types(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


def _tidy(data: Any, kind: Any) -> Any:
    """Spell keys as the fields do, and turn tables of named rows into lists."""
    if attrs.has(kind) and isinstance(data, dict):
        hints, tidy = _field_types(kind), {}
        for name, value in data.items():
            key = name.lower() if name.lower() in hints else name
            tidy[key] = _tidy(value, hints.get(key))
        return tidy
    if get_origin(kind) is tuple:
        item = get_args(kind)[0]
        if isinstance(data, dict) and attrs.has(item) and "name" in attrs.fields_dict(item):
            data = [{**row, "name": name} if isinstance(row, dict) else row for name, row in data.items()]
        if isinstance(data, list):
            return [_tidy(row, item) for row in data]
    return data


def child(data: Any, key: str | int) -> Any:
    """Return an entry of a table, in any letter case, or of a list; or None if there is none."""
    if isinstance(data, dict) and isinstance(key, str):
        return data.get(find_key(data, key))
    return data[key] if isinstance(data, list) and isinstance(key, int) and key < len(data) else None


def _by_name(data: Any, path: Path) -> Path:
    """Return the path with each named row's position replaced by its name."""
    named = []
    for key in path:
        named.append(list(data)[key] if isinstance(data, dict) and isinstance(key, int) else key)
        data = child(data, named[-1])
    return named


def _depth(data: Any, path: Path) -> int:
    """Return how many keys of a path exist."""
    for depth, key in enumerate(path):
        if (data := child(data, key)) is None:
            return depth
    return len(path)


def _line_of(source: Source, data: Any, path: Path) -> int:
    """Find the line of a path. tomllib keeps no positions, so this seeks the shortest start of the file that has it."""
    lines = re.split(r"\r\n?|\n", source.text)
    wanted = _depth(data, path)

    def holds(count: int) -> bool:
        for longer in range(count, count + 10):
            for closing in "", "\n]":
                try:
                    return _depth(tomllib.loads("\n".join(lines[:longer]) + closing), path) >= wanted
                except ValueError:
                    continue
        return True

    return bisect_left(range(1, len(lines)), True, key=holds) + 1
