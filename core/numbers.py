"""A game's rule numbers: its `numbers.toml`, with a user's file laid over it."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

import attrs

from fourheroes.core import toml
from fourheroes.core.sources import Source
from fourheroes.events.errors import FieldError, brief

T = TypeVar("T")
Built = TypeVar("Built")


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

    def read(self, changes: Source | None = None, over: T | None = None) -> T:
        """Return the numbers with a file's changes. They are laid over the defaults, or over other numbers."""
        if changes is None:
            return self._defaults if over is None else over
        defaults, data = toml.parse(self.source), toml.parse(changes)
        if over is not None:
            defaults = _as_toml(over, like=defaults)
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


def keep_latest(build: Callable[[T], Built]) -> Callable[[T], Built]:
    """Wrap a function of one frozen value, such as rule numbers, so that it keeps its result for the latest one.

    `lru_cache` would not do, as hashing a large value takes longer than a step.
    """
    latest: list[tuple[T, Built]] = []

    def built_for(value: T) -> Built:
        for known, built in latest:
            if known is value:
                return built
        built = build(value)
        latest[:] = [(value, built)]
        return built

    return built_for


def _as_toml(value: Any, like: Any) -> Any:
    """Turn numbers back into what a file would hold. Named rows become tables where `like` has them so."""
    if attrs.has(type(value)):
        fields = {name: field for name, field in vars(value).items() if field is not None}
        return {name: _as_toml(field, toml.child(like, name)) for name, field in fields.items()}
    if not isinstance(value, tuple):
        return value
    if isinstance(like, dict):
        rows = [_as_toml(row, toml.child(like, row.name)) for row in value]
        return {row.pop("name"): row for row in rows}
    return [_as_toml(item, None) for item in value]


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
