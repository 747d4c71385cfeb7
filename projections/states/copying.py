"""The one way in which a state is copied: for `Match.state`, views, checkpoints, invariants and searches."""

from collections import deque
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from operator import attrgetter, is_
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import attrs

from fourheroes.events import Event, Value

T = TypeVar("T")
Copies = dict[int, Any]
"""The copy of each object seen so far, by its id. An object that a state holds twice is copied once."""

_unchanging: set[type] = {int, str, bool, float, type(None)}
"""The types whose objects need no copy: the scalars, and each class of events seen so far."""

_unchanging_values: WeakValueDictionary[int, Value] = WeakValueDictionary()
"""By id, the nested values that have been found to hold nothing mutable, such as a game's rule numbers."""


def copy_state(state: T) -> T:
    """Return a deep copy of a state, which shares nothing mutable with the original.

    The result is the same as that of `copy.deepcopy`, but this function is several times as fast for attrs classes and
    the built-in containers.
    """
    copy: T = _copy(state, {})
    return copy


def _copy(thing: Any, copies: Copies) -> Any:
    kind: type = type(thing)
    if kind in _unchanging:
        return thing
    if id(thing) in copies:
        return copies[id(thing)]
    return _copier(kind)(thing, copies)


@cache
def _copier(kind: type) -> Callable[[Any, Copies], Any]:
    if kind is tuple:
        return _copy_tuple
    if kind is list or kind is deque:
        return _copy_list
    if kind is dict:
        return _copy_dict
    if issubclass(kind, Event):
        _unchanging.add(kind)
        return _keep
    if issubclass(kind, Value):
        return _copy_value
    if _is_plain_attrs_class(kind):
        return _attrs_copier(kind)
    return deepcopy


def _keep(event: Event, _: Copies) -> Event:
    return event


def _copy_value(value: Value, copies: Copies) -> Value:
    """Copy a value only if it holds something mutable. Its annotations cannot tell, as only an event is checked."""
    if id(value) in _unchanging_values:
        return value
    fields = tuple(vars(value).values())
    if _unchanging.issuperset(map(type, fields)):
        return value
    copy = copies[id(value)] = object.__new__(type(value))
    copied = _copy_tuple(fields, copies)
    if copied is fields:
        copies[id(value)] = _unchanging_values[id(value)] = value
        return value
    vars(copy).update(zip(vars(value), copied, strict=True))
    return copy


def _copy_tuple(items: tuple[Any, ...], copies: Copies) -> tuple[Any, ...]:
    if _unchanging.issuperset(map(type, items)):
        return items
    copied = tuple([_copy(item, copies) for item in items])
    return items if all(map(is_, copied, items)) else copied


def _copy_list(items: list[Any] | deque[Any], copies: Copies) -> list[Any] | deque[Any]:
    copy = copies[id(items)] = items.copy()
    if not _unchanging.issuperset(map(type, items)):
        copy.clear()
        copy.extend([_copy(item, copies) for item in items])
    return copy


def _copy_dict(table: dict[Any, Any], copies: Copies) -> dict[Any, Any]:
    copy = copies[id(table)] = {}
    for key, value in table.items():
        copy[_copy(key, copies)] = _copy(value, copies)
    return copy


def _is_plain_attrs_class(kind: type) -> bool:
    """Tell whether a class's objects consist of their fields alone, as with `@attrs.define`."""
    if not attrs.has(kind) or hasattr(kind, "__deepcopy__"):
        return False
    fields = attrs.fields(kind)
    # A class without slots has a __dict__, which may hold more than its fields.
    slots = {name for base in kind.__mro__[:-1] for name in vars(base).get("__slots__", ["__dict__"])}
    only_fields = slots - {"__weakref__"} == {field.name for field in fields}
    return only_fields and len(fields) > 1 and all(field.init for field in fields)


def _attrs_copier(kind: type) -> Callable[[Any, Copies], Any]:
    get_all = attrgetter(*attrs.fields_dict(kind))
    set_all = _setter_of_fields(kind)

    def copy_object(thing: Any, copies: Copies) -> Any:
        copy: object = object.__new__(kind)
        copies[id(thing)] = copy
        set_all(copy, *[value if type(value) in _unchanging else _copy(value, copies) for value in get_all(thing)])
        return copy

    return copy_object


def _setter_of_fields(kind: Any) -> Callable[..., None]:
    """Return a function that takes an empty object and a value for each field, and does nothing but store them."""
    if _init_only_stores(kind):
        init: Callable[..., None] = kind.__init__
        return init
    # The slots are set directly, so that frozen classes work, and converters do not run a second time.
    setters = [getattr(kind, name).__set__ for name in attrs.fields_dict(kind)]

    def set_slots(thing: object, *values: Any) -> None:
        for set_slot, value in zip(setters, values, strict=True):
            set_slot(thing, value)

    return set_slots


def _init_only_stores(kind: type) -> bool:
    """Tell whether attrs wrote a class's `__init__`, which takes the fields in order and runs no code of the user's."""
    if "__attrs_attrs__" not in vars(kind):
        return False
    if any(hasattr(kind, hook) for hook in ("__attrs_init__", "__attrs_pre_init__", "__attrs_post_init__")):
        return False
    return not any(field.converter or field.validator or field.kw_only for field in attrs.fields(kind))
