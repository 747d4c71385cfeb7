"""States and values as plain data, and how two of them differ."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import Any

import attrs


@cache
def _shown(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in attrs.fields(kind) if field.repr)


def snapshot(thing: Any) -> Any:
    """A state as dicts, lists and scalars. Fields declared with `repr=False` are bookkeeping, and left out."""
    if thing is None or isinstance(thing, int | str):
        return thing
    if isinstance(thing, list | tuple | deque):
        return [snapshot(item) for item in thing]
    if isinstance(thing, dict):
        return {str(key): snapshot(value) for key, value in thing.items()}
    return {name: snapshot(getattr(thing, name)) for name in _shown(type(thing))}  # type: ignore[arg-type]


def differences(left: Any, right: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The path and both values of each place where two snapshots differ. What one side lacks is None there."""
    if left == right:
        return
    pairs: list[tuple[object, Any, Any]]
    if isinstance(left, dict) and isinstance(right, dict):
        pairs = [(key, left.get(key), right.get(key)) for key in left | right]
    elif isinstance(left, list) and isinstance(right, list):
        pairs = [(_label(at, a, b), a, b) for at, (a, b) in enumerate(zip_longest(left, right))]
    else:
        yield path, left, right
        return
    for key, a, b in pairs:
        yield from differences(a, b, f"{path}.{key}" if path else str(key))


def _label(position: int, *items: Any) -> object:
    """A list's item goes by its name, where both sides agree on one."""
    names = {item.get("name") if isinstance(item, dict) else None for item in items if item is not None}
    return (len(names) == 1 and names.pop()) or position
