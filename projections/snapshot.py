"""States and values as plain data, and how two of them differ."""

import dataclasses
from collections import deque
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache
from itertools import zip_longest
from typing import Any

import attrs


def snapshot(thing: Any) -> Any:
    """Return a state as dicts, lists and scalars. Fields declared with `repr=False` are bookkeeping, and left out."""
    if thing is None or isinstance(thing, int | str | float):
        return thing
    if isinstance(thing, list | tuple | deque):
        return [snapshot(item) for item in thing]
    kind: type = type(thing)
    names = _shown_fields(kind)
    if names is not None:
        return {name: snapshot(getattr(thing, name)) for name in names}
    if isinstance(thing, Mapping):
        return {str(key): snapshot(value) for key, value in thing.items()}
    if isinstance(thing, set | frozenset):
        return sorted((snapshot(item) for item in thing), key=repr)
    if isinstance(thing, Enum):
        return thing.name
    if hasattr(thing, "__dict__"):
        return snapshot(vars(thing))
    # Python's default text holds a memory address, which says nothing about a state.
    return kind.__name__ if str(thing) == object.__repr__(thing) else str(thing)


@cache
def _shown_fields(kind: type) -> list[str] | None:
    if attrs.has(kind):
        return [field.name for field in attrs.fields(kind) if field.repr]
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if field.repr]
    return None


def as_lines(thing: Any) -> Iterator[str]:
    """Yield a state or a view as text, with one field a line. This serves a game that has no way of its own."""
    return _lines(snapshot(thing), "")


def _lines(data: Any, path: str) -> Iterator[str]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _lines(value, _joined(path, key))
    elif isinstance(data, list) and any(isinstance(item, dict | list) for item in data):
        for place, item in enumerate(data):
            yield from _lines(item, _joined(path, place))
    else:
        yield f"{path}: {data}" if path else str(data)


def differences(left: Any, right: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Yield the path and both values of each place where two snapshots differ. What one side lacks is None there."""
    if left == right:
        return
    if isinstance(left, dict) and isinstance(right, dict):
        for key in left | right:
            yield from differences(left.get(key), right.get(key), _joined(path, key))
    elif isinstance(left, list) and isinstance(right, list):
        for place, (one, other) in enumerate(zip_longest(left, right)):
            yield from differences(one, other, _joined(path, _shared_name(one, other) or place))
    else:
        yield path, left, right


def _joined(path: str, key: object) -> str:
    return f"{path}.{key}" if path else str(key)


def _shared_name(*items: Any) -> object:
    """Return the name of a list's item, if both sides agree on one."""
    names = [item.get("name") if isinstance(item, dict) else None for item in items if item is not None]
    if names and names[0] == names[-1]:
        return names[0]
    return None
