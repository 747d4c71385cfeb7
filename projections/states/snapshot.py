"""States and values as plain data, and how two of them differ."""

import dataclasses
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import cache
from inspect import isclass, ismodule, isroutine
from itertools import zip_longest
from typing import Any

import attrs

from fourheroes.events import Event


def snapshot(thing: Any) -> Any:
    """Return a state as plain data, which consists of dicts, lists, strings, numbers and None.

    Fields that are declared with `repr=False` count as internal, and are left out.
    """
    return _plain(thing, snapshot, with_hidden_fields=False)


def whole_snapshot(thing: Any) -> Any:
    """Return all of a state as plain data, for comparing it with another. Unlike `snapshot`, this leaves no field out.

    Events stay as they are. A reference from an object back to itself, direct or not, becomes the name of its class.
    """
    met: dict[int, tuple[Any, Any]] = {}

    def convert(part: Any) -> Any:
        if part is None or isinstance(part, int | str | float | Event):
            return part
        if id(part) not in met:
            # Keeping the object itself keeps its id from being used again.
            met[id(part)] = part, type(part).__name__
            met[id(part)] = part, _plain(part, convert, with_hidden_fields=True)
        return met[id(part)][1]

    return convert(thing)


def _plain(thing: Any, convert: Callable[[Any], Any], with_hidden_fields: bool) -> Any:
    """Return one object as plain data, with `convert` applied to each of its parts."""
    if thing is None or isinstance(thing, int | str | float):
        return thing
    if isinstance(thing, list | tuple | deque):
        return [convert(item) for item in thing]
    kind: type = type(thing)
    names = _field_names(kind, with_hidden_fields)
    if names is not None:
        return {name: convert(getattr(thing, name, None)) for name in names}
    if isinstance(thing, Mapping):
        return {str(key): convert(value) for key, value in thing.items()}
    if isinstance(thing, set | frozenset):
        return sorted((convert(item) for item in thing), key=repr)
    if isinstance(thing, Enum):
        return thing.name
    if isroutine(thing) or isclass(thing) or ismodule(thing):
        return getattr(thing, "__name__", kind.__name__)
    if hasattr(thing, "tolist"):
        # This is an array or a number of NumPy, whose text would leave items out.
        return convert(thing.tolist())
    if with_hidden_fields and (stored := _as_pickled(thing)) is not None:
        return convert(stored)
    if hasattr(thing, "__dict__"):
        return convert(vars(thing))
    # Many of Python's default string forms hold a memory address, which says nothing about a state.
    return kind.__name__ if " at 0x" in str(thing) else str(thing)


@cache
def _field_names(kind: type, with_hidden_fields: bool) -> list[str] | None:
    if attrs.has(kind):
        return [field.name for field in attrs.fields(kind) if field.repr or with_hidden_fields]
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if field.repr or with_hidden_fields]
    return None


def _as_pickled(thing: object) -> object:
    """Return what pickle would store of an object, such as its slots or the state of a `random.Random`; or None."""
    try:
        stored = thing.__getstate__()
    except TypeError:
        return None
    # For a class with slots, that is its dict and then its slots.
    if isinstance(stored, tuple) and len(stored) == 2 and isinstance(stored[1], dict):
        return {**(stored[0] or {}), **stored[1]}
    return stored


def equality_ignores_fields(state: object) -> bool:
    """Tell whether a state's own `==` leaves out one of its fields."""
    kind: type = type(state)
    if attrs.has(kind):
        return not all(field.eq for field in attrs.fields(kind))
    return dataclasses.is_dataclass(state) and not all(field.compare for field in dataclasses.fields(state))


def state_differences(left: Any, right: Any) -> Iterator[tuple[str, Any, Any]]:
    """Yield the path and both values of each place where two states or views differ, in any of their fields."""
    one, other = whole_snapshot(left), whole_snapshot(right)
    # `differences` treats a missing item as None, so it finds nothing between [None] and [].
    return iter(list(differences(one, other)) or ([("the state", one, other)] if one != other else []))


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
