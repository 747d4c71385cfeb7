"""Printing the value of a projection, which may be any Python object."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from fourheroes.events import Event
from fourheroes.projections import snapshot
from fourheroes.tools.cli.console import as_json
from fourheroes.tools.text_tables import aligned


def value_lines(value: object) -> list[str]:
    """Return a value as a table. A dict gives a row for each key, and a list gives a row for each item."""
    rows = list(_rows(value))
    if not rows:
        return []
    columns = max(map(len, rows))
    rows = [[*row, *[""] * (columns - len(row))] for row in rows]
    numeric = {place for place in range(columns) if all(isinstance(row[place], int | float | None) for row in rows)}
    texts = [[_text(cell) for cell in row] for row in rows]
    if header := _shared_field_names(value):
        texts.insert(0, header)
    return list(aligned(texts, numeric))


def _rows(value: Any) -> Iterator[list[Any]]:
    if isinstance(value, Mapping):
        # A counter begins with its largest count.
        is_counter = isinstance(value, Counter) and all(isinstance(count, int | float) for count in value.values())
        for key, item in value.most_common() if isinstance(value, Counter) and is_counter else value.items():
            keys = list(key) if isinstance(key, tuple) else [key]
            yield from ([*keys, *rest] for rest in list(_rows(item)) or [[]])
    elif isinstance(value, list | set | frozenset):
        yield from map(_cells, value if isinstance(value, list) else sorted(value, key=repr))
    elif isinstance(plain := snapshot(value), dict) and not isinstance(value, Event):
        yield from _rows(plain)
    else:
        yield _cells(value)


def _cells(item: object) -> list[Any]:
    if isinstance(item, Event):
        return [repr(item)]
    plain = snapshot(item)
    if isinstance(plain, dict):
        return list(plain.values())
    return plain if isinstance(plain, list) else [plain]


def _shared_field_names(value: object) -> list[str] | None:
    """Return the heading for a list of records, such as dicts or named tuples, if all have the same fields."""
    if not isinstance(value, list):
        return None
    names = set(map(_field_names, value))
    return list(names.pop()) if len(names) == 1 else None


def _field_names(item: object) -> tuple[str, ...]:
    if isinstance(item, tuple):
        return tuple(getattr(item, "_fields", ()))
    plain = None if isinstance(item, Event) else snapshot(item)
    return tuple(plain) if isinstance(plain, dict) else ()


def _text(cell: object) -> str:
    plain = snapshot(cell)
    return as_json(plain) if isinstance(plain, list | dict) else str(plain)
