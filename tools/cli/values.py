"""Printing the value of a projection, which may be any Python object."""

from collections import Counter
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

from fourheroes.core import InputError
from fourheroes.events import Event
from fourheroes.projections import snapshot
from fourheroes.tools.cli.console import as_json
from fourheroes.tools.text_tables import aligned

Row = dict[int | str, Any]
"""The cells of a row. A record's fields are under their names, and the other cells under their places."""


def value_lines(value: object) -> list[str]:
    """Return a value as a table. A dict gives a row for each key, and a list gives a row for each item."""
    rows = list(_rows(value, []))
    columns = sorted({key: None for row in rows for key in row}, key=lambda key: isinstance(key, str))
    cells = [[snapshot(row.get(key, "")) for key in columns] for row in rows]
    numeric = {place for place in range(len(columns)) if all(_is_a_number_or_blank(row[place]) for row in cells)}
    texts = [[as_json(cell) if isinstance(cell, list | dict) else str(cell) for cell in row] for row in cells]
    if any(isinstance(key, str) for key in columns):
        texts.insert(0, [key if isinstance(key, str) else "" for key in columns])
    return list(aligned(texts, numeric))


def value_as_data(value: object) -> Any:
    """Return a value as JSON can hold it. Raise if that would lose an entry, as a key of JSON is only a text."""
    _refuse_keys_with_one_text(value)
    return snapshot(value)


def _refuse_keys_with_one_text(value: object) -> None:
    if isinstance(value, Mapping):
        for text, count in Counter(map(str, value)).most_common(1):
            if count > 1:
                raise InputError(f"the value has {count} keys that JSON would write as {text!r:.60}, expected one")
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            _refuse_keys_with_one_text(item)


def _is_a_number_or_blank(cell: object) -> bool:
    return isinstance(cell, int | float | None) or cell == ""


def _rows(value: Any, keys: list[Any]) -> Iterator[Row]:
    """Yield the rows of a value. Each begins with the keys under which the value stands in dicts."""
    if not isinstance(value, Mapping | list | tuple | Event):
        value = snapshot(value)
    if isinstance(value, Mapping):
        items = list(value.items())
        if isinstance(value, Counter) and all(isinstance(count, Real) for count in value.values()):
            items = value.most_common()
        for key, item in items:
            more_keys = [*keys, *key] if isinstance(key, tuple) else [*keys, key]
            yield from list(_rows(item, more_keys)) or [dict(enumerate(more_keys))]
    else:
        for item in value if isinstance(value, list) else [value]:
            yield _row(item, keys)


def _row(item: Any, keys: list[Any]) -> Row:
    plain = repr(item) if isinstance(item, Event) else snapshot(item._asdict() if hasattr(item, "_asdict") else item)
    if isinstance(plain, dict):
        return {**dict(enumerate(keys)), **plain}
    return dict(enumerate([*keys, *plain] if isinstance(plain, list) else [*keys, plain]))
