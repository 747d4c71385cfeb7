"""Turn parsed TOML into values with cattrs, converting nothing and dropping nothing."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_mapping_structure_fn

from fourheroes.events.errors import FieldError
from fourheroes.events.shapes import Flag, Text, WholeNumber, mismatch

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_SCALARS = {int: WholeNumber(), str: Text(), bool: Flag()}


def structure(data: object, kind: type[T]) -> T:
    """Build a `kind` from `data`, or raise a FieldError that says where and why it does not fit."""
    try:
        return _converter().structure(data, kind)
    except cattrs.BaseValidationError as errors:
        raise _first(errors, ()) from None


def _scalar(value: Any, kind: type) -> Any:
    _SCALARS[kind].check(value)
    return value


def _require(value: Any, kind: type[list[Any]] | type[dict[str, Any]]) -> Any:
    if type(value) is not kind:
        raise mismatch(value, "a list" if kind is list else "a table")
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
        parts = get_args(kind)
        if parts[-1] is ...:
            as_list: Any = list[parts[0]]  # type: ignore[valid-type]
            build = converter.get_structure_hook(as_list)
            return lambda value, _: tuple(build(_require(value, list), as_list))

        def fixed(value: Any, _: Any) -> tuple[Any, ...]:
            if len(_require(value, list)) != len(parts):
                raise FieldError(problem=f"has a length of {len(value)}, expected {len(parts)}")
            return tuple(map(structure, value, parts))

        return fixed

    def table_hook(kind: Any) -> Hook:
        build = make_mapping_structure_fn(kind, converter)
        return lambda value, _: build(_require(value, dict), kind)

    for scalar in _SCALARS:
        converter.register_structure_hook(scalar, _scalar)
    converter.register_structure_hook_factory(attrs.has, class_hook)
    converter.register_structure_hook_factory(_generic(tuple), tuple_hook)
    converter.register_structure_hook_factory(_generic(dict), table_hook)
    return converter


def _first(error: BaseException, path: tuple[str | int, ...]) -> FieldError:
    """Return the first problem in the tree that cattrs raises. An unknown key goes first: it explains a missing one."""
    if isinstance(error, cattrs.BaseValidationError):
        unknown_keys = [each for each in error.exceptions if isinstance(each, cattrs.ForbiddenExtraKeysError)]
        inner = unknown_keys[0] if unknown_keys else error.exceptions[0]
        for note in getattr(inner, "__notes__", ()):
            path += (note.name if isinstance(note, cattrs.AttributeValidationNote) else note.index,)
        return _first(inner, path)
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        known = ", ".join(attrs.fields_dict(error.cl))
        return FieldError(*path, min(error.extra_fields), problem=f"is an unknown key, expected one of {known}")
    if isinstance(error, FieldError):
        return error.inside(*path)
    if isinstance(error, KeyError):
        return FieldError(*path, problem="is missing, expected a value")
    return FieldError(*path, problem=str(error))
