"""Turn parsed JSON or TOML into values, converting nothing and dropping nothing."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_mapping_structure_fn

from fourheroes.events.base import FieldError

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

LARGEST_INTEGER = 2**53 - 1
"""Readers that hold numbers as doubles, such as jq and browsers, would round anything larger."""

_EXPECTED = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "a table"}


def brief(value: object) -> str:
    """A value as an error message quotes it."""
    text = _EXPECTED[type(value)] if isinstance(value, list | dict) else repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def structure(data: object, kind: type[T]) -> T:
    """Build a `kind` from `data`, or raise a FieldError that says where and why it does not fit."""
    try:
        return _converter().structure(data, kind)
    except cattrs.BaseValidationError as errors:
        raise _first(errors, ()) from None


def _require(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise FieldError(problem=f"is {brief(value)}, expected {_EXPECTED[kind]}")
    if isinstance(value, int) and abs(value) > LARGEST_INTEGER:
        raise FieldError(problem=f"is {brief(value)}, expected a number within 53 bits")
    return value


def _generic(origin: type) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is origin


@cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True)

    def class_hook(kind: Any) -> Hook:
        build = make_dict_structure_fn(kind, converter)
        return lambda value, _: build(_require(value, dict), kind)

    def tuple_hook(kind: Any) -> Hook:
        item = get_args(kind)[0]
        build = converter.get_structure_hook(list[item])  # type: ignore[valid-type]
        return lambda value, _: tuple(build(_require(value, list), list[item]))  # type: ignore[valid-type]

    def table_hook(kind: Any) -> Hook:
        build = make_mapping_structure_fn(kind, converter)
        return lambda value, _: build(_require(value, dict), kind)

    for scalar in int, str, bool:
        converter.register_structure_hook(scalar, _require)
    converter.register_structure_hook_factory(attrs.has, class_hook)
    converter.register_structure_hook_factory(_generic(tuple), tuple_hook)
    converter.register_structure_hook_factory(_generic(dict), table_hook)
    return converter


def _first(error: BaseException, path: tuple[str | int, ...]) -> FieldError:
    """The first problem in the tree that cattrs raises. An unknown key goes first: it explains a missing one."""
    if isinstance(error, cattrs.BaseValidationError):
        inner = min(error.exceptions, key=lambda each: not isinstance(each, cattrs.ForbiddenExtraKeysError))
        for note in getattr(inner, "__notes__", ()):
            path += (note.name if isinstance(note, cattrs.AttributeValidationNote) else note.index,)
        return _first(inner, path)
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        known = ", ".join(attrs.fields_dict(error.cl))
        return FieldError(*path, min(error.extra_fields), problem=f"is an unknown key, expected one of {known}")
    if isinstance(error, FieldError):
        return FieldError(*path, *error.path, problem=error.problem)
    return FieldError(*path, problem="is missing, expected a value" if isinstance(error, KeyError) else str(error))
