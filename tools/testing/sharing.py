"""Finding a mutable object that two data structures share."""

from collections import deque
from collections.abc import Iterator, Mapping
from enum import Enum
from inspect import isclass, ismodule, isroutine
from typing import Any

import attrs

from fourheroes.core import Behaviours
from fourheroes.events import Value
from fourheroes.projections import copy_state

_PLAIN = (int, float, str, bytes, Enum, type(None))


def shared_part(thing: object, other: object, name: str) -> str | None:
    """Return the path of something mutable in `thing` that is in `other` too, such as "view.hands[0]"."""
    others = {id(part) for _, part in _parts(other, "")}
    for path, part in _parts(thing, name):
        if id(part) in others and _is_mutable(part):
            return path
    return None


def _parts(whole: object, name: str) -> Iterator[tuple[str, object]]:
    """Yield an object and all that it holds, each with its path, and the outermost first."""
    waiting, seen = deque([(name, whole)]), set()
    while waiting:
        path, part = waiting.popleft()
        if id(part) in seen or _never_changes(part):
            continue
        seen.add(id(part))
        yield path, part
        waiting.extend((path + step, child) for step, child in _children(part) if not isinstance(child, _PLAIN))


def _never_changes(thing: object) -> bool:
    if isinstance(thing, Value):
        return copy_state(thing) is thing
    return isinstance(thing, (*_PLAIN, Behaviours)) or isclass(thing) or ismodule(thing) or isroutine(thing)


def _children(thing: Any) -> list[tuple[str, object]]:
    if isinstance(thing, Mapping):
        return [(f"[{key!r}]", value) for key, value in thing.items()]
    if isinstance(thing, tuple) and hasattr(thing, "_asdict"):
        return [(f".{name}", value) for name, value in thing._asdict().items()]
    if isinstance(thing, list | tuple | set | frozenset | deque):
        return [(f"[{place}]", item) for place, item in enumerate(thing)]
    names = [*getattr(thing, "__dict__", ()), *getattr(type(thing), "__slots__", ())]
    if attrs.has(type(thing)):
        names += attrs.fields_dict(type(thing))
    return [(f".{name}", getattr(thing, name, None)) for name in dict.fromkeys(names) if name != "__weakref__"]


def _is_mutable(thing: object) -> bool:
    """Tell whether an object is mutable: it is unhashable like a list, or is a plain object with settable fields."""
    kind = type(thing)
    if kind.__hash__ is None:
        return True
    return kind.__hash__ is object.__hash__ and kind.__setattr__ is object.__setattr__ and bool(_children(thing))
