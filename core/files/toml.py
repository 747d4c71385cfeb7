"""TOML files as values, with errors that name the line and the entry."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar

from fourheroes.core.files.sources import Source
from fourheroes.core.files.spelling import find_key
from fourheroes.core.files.toml_syntax import bare_lines, hint
from fourheroes.core.files.toml_values import structure
from fourheroes.events.errors import FieldError, brief

T = TypeVar("T")

LARGEST_TOML = 2**20
DEEPEST_KEY = 16


def load(kind: type[T], source: Source) -> T:
    """Read a value from a file, and convert it as `structure` does."""
    with locating(source):
        return structure(parse(source), kind)


@lru_cache(maxsize=8)
def parse(source: Source) -> dict[str, Any]:
    """Parse a file. Callers must leave the result unchanged: it is cached, as a study reads one file many times."""
    if len(source.text) > LARGEST_TOML:
        raise source.error(1, f"the file is too large, expected at most {LARGEST_TOML >> 20} MiB of TOML")
    lines = bare_lines(source)
    # tomllib takes time that is quadratic in a dotted key's length.
    for number, line in enumerate(lines, 1):
        if any(part.count(".") > DEEPEST_KEY for part in re.split("[=,]", line)):
            expected = f"at most {DEEPEST_KEY} parts; put a name with dots in quotes"
            raise source.error(number, f"the key is nested too deeply, expected {expected}")
    try:
        return tomllib.loads(source.unix_text())
    except RecursionError:
        raise source.error(1, "lists or tables are nested too deeply, expected a few levels") from None
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        number = int(found[1]) if found else len(lines)
        text = dict(source.lines()).get(number, "")
        raise source.error(number, f"expected TOML, found {brief(text)}: {hint(lines[number - 1]) or error}") from None


@contextmanager
def locating(source: Source, data: Any = None) -> Iterator[None]:
    """Turn a FieldError about a file's value, or about `data` made from it, into an InputError with line and entry."""
    try:
        yield
    except FieldError as error:
        entry = parse(source) if data is None else data
        path: list[str | int] = []
        for key in error.path:
            # A row of a table is called by its name, and not by its position.
            path.append(list(entry)[key] if isinstance(entry, dict) and isinstance(key, int) else key)
            entry = child(entry, path[-1])
        place = "".join(f" entry {key + 1}," if isinstance(key, int) else f".{key}" for key in path)
        place = place.replace(",.", ", ").strip(" .,")
        raise source.error(_line_of(source, path), f"{place} {error.problem}".strip()) from None


def child(data: Any, key: str | int) -> Any:
    """Return an entry of a table, however its name is spelled, or of a list; or None if there is none."""
    if isinstance(data, dict) and isinstance(key, str):
        return data.get(find_key(data, key))
    return data[key] if isinstance(data, list) and isinstance(key, int) and key < len(data) else None


def _depth(data: Any, path: Sequence[str | int]) -> int:
    """Return how many keys of a path exist."""
    for depth, key in enumerate(path):
        if (data := child(data, key)) is None:
            return depth
    return len(path)


def _line_of(source: Source, path: Sequence[str | int]) -> int:
    """Find the line of a path. tomllib keeps no positions, so search for the file's shortest prefix that has it."""
    lines = source.unix_text().split("\n")
    wanted = _depth(parse(source), path)

    def has_path(count: int) -> bool:
        # The prefix may end inside a list or a multi-line string, so try each way of closing it.
        for closing in "", "]", "]}", "]]", "]}]", '"""', "'''":
            with suppress(ValueError):
                return _depth(tomllib.loads("\n".join([*lines[:count], closing])), path) >= wanted
        return False

    return bisect_left(range(1, len(lines)), True, key=has_path) + 1
