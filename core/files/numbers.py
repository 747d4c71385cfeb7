"""A game's rule numbers (parameters): its `numbers.toml`, overridden by the values in a user's file."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeVar

import attrs

from fourheroes.core.files import toml
from fourheroes.core.files.sources import Source
from fourheroes.core.files.spelling import find_key
from fourheroes.core.files.toml_values import check_table, structure
from fourheroes.events.errors import FieldError
from fourheroes.events.value import written_fields

T = TypeVar("T")
Arguments = ParamSpec("Arguments")
Built = TypeVar("Built")


class RuleFile(Generic[T]):
    """The description of a game's rule numbers (parameters), whose defaults are in a file called `numbers.toml`.

    Fields:
        kind: Required. The subclass of `Value` that holds the numbers.
        package: Required. The name of the package that contains `numbers.toml`.
        extend: The names of the tables to which a user's file may add rows.
        check: A function `check(numbers)` that raises a `FieldError` if the rules cannot work with these numbers.
        complete: A function `complete(data)` that takes the dict that was read from the files, and returns the dict
            from which the numbers are made. It can fill in values that a new row leaves out.
    """

    def __init__(
        self,
        kind: type[T],
        package: str,
        extend: Collection[str] = (),
        check: Callable[[T], object] = lambda _: None,
        complete: Callable[[dict[str, Any]], dict[str, Any]] = lambda data: data,
    ) -> None:
        self.kind = kind
        self.check = check
        self._package = package
        self._extend = extend
        self._complete = complete

    @cached_property
    def source(self) -> Source:
        return Source.packaged(self._package, "numbers.toml")

    @cached_property
    def _defaults(self) -> T:
        with toml.locating(self.source):
            return self._as_numbers(toml.parse(self.source))

    def read(
        self, changes: Source | None = None, over: T | None = None, check: Callable[[T], object] = lambda _: None
    ) -> T:
        """Return the rule numbers, with the values from the file `changes` in place of the defaults.

        If you give `over`, those numbers are used as the defaults. `check` is an additional check of the changed
        numbers, which may raise a `FieldError`. Any mistake in the file is raised as an `InputError` with its line.
        """
        if changes is None:
            return self._defaults if over is None else over
        merged = self._changed(changes, over)
        with toml.locating(changes, merged):
            numbers = self._as_numbers(merged)
            check(numbers)
        return numbers

    def with_defaults(self, changes: Source, check: Callable[[T], object]) -> "RuleFile[T]":
        """Return a rule file whose defaults include these changes.

        :meta private:
        """
        import tomli_w

        changed = RuleFile(self.kind, self._package, self._extend, self.check, self._complete)
        changed._defaults = self.read(changes, check=check)
        changed.source = Source(self.source.name, tomli_w.dumps(self._changed(changes, None)))
        return changed

    def _as_numbers(self, data: dict[str, Any]) -> T:
        numbers = structure(self._complete(data), self.kind)
        self.check(numbers)
        return numbers

    def _changed(self, changes: Source, over: T | None) -> dict[str, Any]:
        """Return the data of the defaults, or of `over`, with a file's changes."""
        defaults, data = toml.parse(self.source), toml.parse(changes)
        if over is not None:
            defaults = _as_toml(over, like=defaults)
        try:
            spellings = {word.casefold(): word for word in (*_words(data), *_words(defaults, texts=True))}
            data = _respelled(data, spellings)
        except RecursionError:
            raise changes.error(1, "tables are nested too deeply, expected a few levels") from None
        with toml.locating(changes):
            merged = self._merge(defaults, data, ())
        return _with_standard_references(merged, defaults)

    def _merge(self, defaults: Any, changes: Any, path: tuple[str, ...]) -> Any:
        if not isinstance(defaults, dict):
            return changes
        try:
            check_table(changes)
        except FieldError as error:
            raise error.inside(*path) from None
        # Outside a table of rows, an unknown key is kept here, and the converter rejects it later.
        of_rows = len(path) == 1 and _has_rows(defaults)
        takes_new_rows = of_rows and path[0] in self._extend
        merged = dict(defaults)
        changed = set()
        for name, change in changes.items():
            key = find_key(defaults, name)
            is_only_alike = key is not None and key.casefold() != name.casefold()
            # A whole row under a name that is only similar to a known one is a new row.
            if is_only_alike and (not of_rows or (takes_new_rows and _is_whole_row(change, defaults))):
                key = None
            if key in changed:
                raise FieldError(*path, name, problem="is given twice, in different spellings; expected it once")
            if key is not None:
                merged[key] = self._merge(defaults[key], change, (*path, key))
                changed.add(key)
            elif of_rows and not takes_new_rows:
                raise FieldError(*path, name, problem=f"is unknown, expected one of {', '.join(defaults)}")
            else:
                merged[name] = change
        return merged


def keep_latest(build: Callable[Arguments, Built]) -> Callable[Arguments, Built]:
    """Cache a function's result for its latest positional arguments. The first is a large frozen value.

    `lru_cache` is too slow here, as hashing a large value takes longer than a step.
    """
    latest: list[tuple[tuple[object, ...], Built]] = []

    def built_for(*values: Arguments.args, **keywords: Arguments.kwargs) -> Built:
        for known, built in latest:
            if known[0] is values[0] and known[1:] == values[1:]:
                return built
        built = build(*values, **keywords)
        latest[:] = [(values, built)]
        return built

    return built_for


def _as_toml(value: Any, like: Any) -> Any:
    """Turn numbers back into what a file would hold. Named rows become tables where `like` has them so."""
    if attrs.has(type(value)):
        fields = {name: field for name, field in written_fields(value).items() if field is not None}
        return {name: _as_toml(field, toml.child(like, name)) for name, field in fields.items()}
    if not isinstance(value, tuple):
        return value
    if isinstance(like, dict):
        rows = [_as_toml(row, toml.child(like, row.name)) for row in value]
        return {row.pop("name"): row for row in rows}
    return [_as_toml(item, None) for item in value]


def _has_rows(table: Any) -> bool:
    """Tell whether a value is a table whose every entry is a table."""
    return isinstance(table, dict) and all(isinstance(row, dict) for row in table.values())


def _is_whole_row(row: Any, others: dict[str, Any]) -> bool:
    """Tell whether a row has every key that all the others have."""
    shared_keys = set.intersection(*(set(other) for other in others.values()))
    return isinstance(row, dict) and shared_keys <= {key.lower() for key in row}


def _with_standard_references(numbers: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """Spell each reference to a row, as in `commands = "Foot Soldier"`, as that row does. Leave other texts alone."""
    tables = [name for name in defaults if _has_rows(defaults[name]) and _has_rows(numbers[name])]
    row_names = [name for table in tables for name in numbers[table]]
    standard = dict(numbers)
    for table in tables:
        references = {key for row in defaults[table].values() for key, value in row.items() if value in row_names}
        standard[table] = {name: dict(row) for name, row in numbers[table].items()}
        for row in standard[table].values():
            for key, value in row.items():
                if key.lower() in references and isinstance(value, str):
                    row[key] = find_key(row_names, value) or value
    return standard


def _words(data: Any, texts: bool = False) -> Iterator[str]:
    """Yield the keys of nested tables and, with `texts`, their string values of more than two characters."""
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
