"""A game's rule numbers: its `numbers.toml`, with a user's file laid over it."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

from fourheroes.core import toml
from fourheroes.core.sources import Source
from fourheroes.events.errors import FieldError, brief

T = TypeVar("T")


class RuleFile(Generic[T]):
    """The `numbers.toml` of a package, read as a `kind`.

    Fields:
        kind: The subclass of `Value` that holds the numbers.
        package: The name of the package that holds `numbers.toml`.
        extend: The names of the tables to which a user's file may add rows.
        check: Raises a FieldError for numbers that the rules could not play by.
    """

    def __init__(
        self, kind: type[T], package: str, extend: Collection[str] = (), check: Callable[[T], object] = lambda _: None
    ) -> None:
        self.kind = kind
        self.check = check
        self._package = package
        self._extend = extend

    @cached_property
    def source(self) -> Source:
        return Source.packaged(self._package, "numbers.toml")

    @cached_property
    def _defaults(self) -> T:
        with toml.locating(self.source):
            numbers = toml.load(self.kind, self.source)
            self.check(numbers)
        return numbers

    def read(self, changes: Source | None = None) -> T:
        if changes is None:
            return self._defaults
        defaults, data = toml.parse(self.source), toml.parse(changes)
        spellings = {word.casefold(): word for word in (*_words(data), *_words(defaults, texts=True))}
        with toml.locating(changes):
            merged = self._merge(defaults, _respelled(data, spellings), ())
        with toml.locating(changes, merged):
            numbers = toml.build(self.kind, merged)
            self.check(numbers)
        return numbers

    def _merge(self, defaults: Any, changes: Any, path: tuple[str, ...]) -> Any:
        if not isinstance(defaults, dict):
            return changes
        if not isinstance(changes, dict):
            raise FieldError(*path, problem=f"is {brief(changes)}, expected a table")
        # A table of rows is one whose every entry is a table. Any other unknown key is the converter's to refuse.
        of_rows = len(path) == 1 and all(isinstance(row, dict) for row in defaults.values())
        merged = dict(defaults)
        for name, change in changes.items():
            if (key := toml.find_key(defaults, name)) is not None:
                merged[key] = self._merge(defaults[key], change, (*path, key))
            elif of_rows and path[0] not in self._extend:
                raise FieldError(*path, name, problem=f"is unknown, expected one of {', '.join(defaults)}")
            else:
                merged[name] = change
        return merged


def _words(data: Any, texts: bool = False) -> Iterator[str]:
    """Yield the keys of nested tables, and perhaps their texts. A symbol of a letter or two is no word."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield key
            yield from _words(value, texts)
    elif texts and isinstance(data, str) and len(data) > 2:
        yield data


def _respelled(data: Any, spellings: dict[str, str]) -> Any:
    """Put each text that names something, such as a terrain or a skill, in that thing's own letter case."""
    if isinstance(data, dict):
        return {key: _respelled(value, spellings) for key, value in data.items()}
    return spellings.get(data.casefold(), data) if isinstance(data, str) else data
