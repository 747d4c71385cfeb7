"""Turn parsed TOML into values with cattrs. No type is coerced, and no key is ignored.

cattrs is imported only where it is used, as it is slow to import and most commands read no TOML.
"""

import re
from collections.abc import Callable, Collection
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin

import attrs

from fourheroes.events.errors import FieldError
from fourheroes.events.schema.shapes import Flag, Text, WholeNumber, mismatch

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_SCALARS = {int: WholeNumber(), str: Text(), bool: Flag()}


def structure(data: object, kind: type[T]) -> T:
    """Build a `kind` from `data`, or raise a FieldError that says where and why it does not fit.

    Keys match in any letter case. A tuple of rows that have a `name` may be given as tables under their names, as
    in `[angels.Dracula]`.
    """
    import cattrs

    try:
        return _converter().structure(data, kind)
    except cattrs.BaseValidationError as errors:
        raise _first(errors, ()) from None


def check_table(value: Any) -> dict[str, Any]:
    """Return a table, or raise a FieldError if the value is not a table or has a key twice."""
    if type(value) is not dict:
        raise mismatch(value, "a table")
    seen = set()
    for key in value:
        if key.casefold() in seen:
            raise FieldError(key, problem="is given twice, in different letter case; expected it once")
        seen.add(key.casefold())
    return value


def _check_list(value: Any) -> list[Any]:
    if type(value) is not list:
        raise mismatch(value, "a list in square brackets")
    return value


def _scalar(value: Any, kind: type) -> Any:
    try:
        _SCALARS[kind].check(value)
    except FieldError as error:
        error.problem += _hint(value, kind)
        raise
    return value


def _hint(value: Any, kind: type) -> str:
    if kind is int and isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]+", value.strip()):
        return "; drop the quotes"
    if kind is bool and value in ("true", "false"):
        return "; drop the quotes"
    if kind is str and isinstance(value, int | float):
        return "; put it in quotes"
    if isinstance(value, dict):
        return "; put a name with a dot in quotes"
    return ""


def _named_rows(table: dict[str, Any], fields: Collection[str]) -> list[dict[str, Any]]:
    """Turn tables under their names into rows that have a `name`."""
    rows = []
    for name, row in check_table(table).items():
        if not isinstance(row, dict):
            raise mismatch(row, "a table").inside(name)
        for key, value in row.items():
            if isinstance(value, dict) and key.lower() not in fields and key not in fields:
                problem = f"is an unknown key, expected one of {', '.join(fields)}; put a name with a dot in quotes"
                raise FieldError(name, key, problem=problem)
        rows.append({key: value for key, value in row.items() if key.lower() != "name"} | {"name": name})
    return rows


def _generic(origin: type) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is origin


@cache
def _converter() -> "Converter":
    from cattrs import Converter
    from cattrs.gen import make_dict_structure_fn, make_mapping_structure_fn

    converter = Converter(forbid_extra_keys=True)

    def class_hook(kind: Any) -> Hook:
        build = make_dict_structure_fn(kind, converter)
        fields = attrs.fields_dict(kind)

        def instance(value: Any, _: Any) -> Any:
            table = check_table(value)
            return build({key.lower() if key.lower() in fields else key: table[key] for key in table}, kind)

        return instance

    def tuple_hook(kind: Any) -> Hook:
        parts = get_args(kind)
        if parts[-1] is ...:
            as_list: Any = list[parts[0]]  # type: ignore[valid-type]
            build = converter.get_structure_hook(as_list)
            fields = attrs.fields_dict(parts[0]) if attrs.has(parts[0]) else {}

            def rows(value: Any, _: Any) -> tuple[Any, ...]:
                if isinstance(value, dict) and "name" in fields:
                    value = _named_rows(value, fields)
                return tuple(build(_check_list(value), as_list))

            return rows

        def fixed(value: Any, _: Any) -> tuple[Any, ...]:
            if len(_check_list(value)) != len(parts):
                raise FieldError(problem=f"has a length of {len(value)}, expected {len(parts)}")
            return tuple(map(structure, value, parts))

        return fixed

    def table_hook(kind: Any) -> Hook:
        build = make_mapping_structure_fn(kind, converter)
        return lambda value, _: build(check_table(value), kind)

    for scalar in _SCALARS:
        converter.register_structure_hook(scalar, _scalar)
    converter.register_structure_hook_factory(attrs.has, class_hook)
    converter.register_structure_hook_factory(_generic(tuple), tuple_hook)
    converter.register_structure_hook_factory(_generic(dict), table_hook)
    return converter


def _first(error: BaseException, path: tuple[str | int, ...]) -> FieldError:
    """Return the first problem in the tree that cattrs raises. An unknown key goes first: it explains a missing one."""
    import cattrs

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
