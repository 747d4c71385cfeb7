"""The schema of an event class, worked out from its annotations. Writing and reading both follow from it."""

from collections.abc import Iterator
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from fourheroes.events.errors import DefinitionError, FieldError
from fourheroes.events.schema.shapes import (
    MISSING,
    Flag,
    OneOf,
    OrNone,
    SeatNumber,
    Shape,
    Text,
    Tuple,
    UnitId,
    WholeNumber,
    mismatch,
)
from fourheroes.events.value import Value

Unit = Annotated[int, "unit"]
"""The type of a field that holds the id of a unit, such as a hero, a soldier or a player.

It is an `int`. Ids count from 0, in the order in which the units arrive. A phrase shows the name of the unit in place
of its id.
"""

Seat = Annotated[int, "seat"]
"""The type of a field that holds the number of a seat. It is an `int`, and seats count from 1.

If a phrase has the word "Player" before such a field, the name of the player replaces both. An `int` field that is
called `seat` is treated as a `Seat` too.
"""

_SCALARS: dict[type, Shape] = {int: WholeNumber(), str: Text(), bool: Flag()}
_ALLOWED = "int, Unit, Seat, str, bool, a Literal, a Value, a tuple of these, or one of these | None"
_ADVICE: dict[object, str] = {
    float: "floats differ between machines, so use an int of smaller units",
    list: "a list can change, so use a tuple",
    set: "a set can change and has no order, so use a tuple",
    dict: "a dict can change, so use a Value or a tuple of pairs",
}

_new = object.__new__
_set_attribute = object.__setattr__

_known: dict[type, "Schema"] = {}

Fields = dict[str, Any]
V = TypeVar("V", bound=Value)


def from_fields(kind: type[V], fields: Fields) -> V:
    """Return a value that has these fields, and keeps this dict as its own."""
    # Skip the class's __init__: it is slower, and would run converters on values that are already converted.
    value = _new(kind)
    _set_attribute(value, "__dict__", fields)
    return value


class Schema(Shape):
    """The shape of one class of event or value: its fields, in the order in which they are written."""

    is_scalar = False

    def __init__(self, kind: type[Value], fields: dict[str, Shape]) -> None:
        self.kind = kind
        self.name = kind.__name__
        self.fields = fields
        self.unit_fields = {name: shape for name, shape in fields.items() if shape.holds_units}
        self.holds_seats = any(shape.holds_seats for shape in fields.values())
        self.holds_units = bool(self.unit_fields)
        self.field_count = len(fields)
        self._nested = [(name, shape) for name, shape in fields.items() if not shape.is_scalar]
        self._defaults = {field.name: _default(field) for field in attrs.fields(kind)}
        self._post_init = getattr(kind, "__attrs_post_init__", None)
        self._checks_itself = bool(self._post_init) or any(field.validator for field in attrs.fields(kind))
        self.is_flat = not self._nested and not self._checks_itself
        """Whether `read_fields` has nothing to do for a JSON object that has all the fields."""

    def check(self, value: Any) -> None:
        if type(value) is not self.kind:
            raise mismatch(value, f"a {self.name}")
        fields = vars(value)
        if unknown := fields.keys() - self.fields.keys():
            raise FieldError(min(unknown)[:60], problem=f"is an unknown key, expected one of {', '.join(self.fields)}")
        for name, shape in self.fields.items():
            try:
                shape.check(fields.get(name, MISSING))
            except FieldError as error:
                raise error.inside(name) from None

    def read(self, data: Any) -> Any:
        return from_fields(self.kind, self.read_fields(data)) if type(data) is dict else data

    def read_fields(self, data: Fields) -> Fields:
        """Turn a JSON object into the fields of a value: add the defaults, and rebuild the tuples and inner values."""
        fields = data if len(data) == self.field_count else self._defaults | data
        for name, shape in self._nested:
            try:
                fields[name] = shape.read(fields.get(name, MISSING))
            except FieldError as error:
                raise error.inside(name) from None
        if self._checks_itself:
            self._run_own_checks(from_fields(self.kind, fields))
        return fields

    def units(self, value: Any) -> Iterator[int]:
        for name, shape in self.unit_fields.items():
            yield from shape.units(getattr(value, name))

    def _run_own_checks(self, value: Value) -> None:
        """Run the class's validators, once the types that they rely on are known to be right."""
        self.check(value)
        try:
            attrs.validate(value)
            if self._post_init:
                self._post_init(value)
        except FieldError:
            raise
        except Exception as error:
            raise FieldError(problem=f"is refused by its class: {type(error).__name__}: {error}") from None


def schema_of(kind: type[Value], outer: tuple[type, ...] = ()) -> Schema:
    """Return a class's schema, or raise a DefinitionError that names the field that a log could not hold.

    `outer` holds the classes that contain this one, to detect a class that contains itself.
    """
    if kind not in _known:
        _check_class(kind)
        try:
            hints = get_type_hints(kind, include_extras=True)
        except NameError as error:
            missing = [field.name for field in attrs.fields(kind) if str(error.name) in str(field.type)]
            place = ".".join([kind.__name__, *missing[:1]])
            raise DefinitionError(f"{place}: {error}, expected it at the top level of the module, above") from None
        fields = {}
        for name in attrs.fields_dict(kind):
            try:
                fields[name] = _shape_of(_hint_of(name, hints), (*outer, kind))
            except DefinitionError as error:
                raise DefinitionError(f"{kind.__name__}.{name}: {error}") from None
        _known[kind] = Schema(kind, fields)
    return _known[kind]


def forget_schema(kind: type[Value]) -> None:
    """Remove a cached schema, because attrs has rebuilt its class."""
    _known.pop(kind, None)


def _check_class(kind: type[Value]) -> None:
    for name in attrs.fields_dict(kind):
        if name.startswith("_") or name == "replace":
            raise DefinitionError(f"{kind.__name__}.{name}: a field cannot be called replace, or begin with _")
    for base in kind.__mro__:
        for name, member in vars(base).items():
            if isinstance(member, cached_property):
                problem = "a cached_property would be written to the log as a field, expected a property"
                raise DefinitionError(f"{kind.__name__}.{name}: {problem}")


def _default(field: "attrs.Attribute[Any]") -> object:
    """Return the value of a field that is missing from a log's line."""
    default: Any = field.default
    if hasattr(default, "factory"):
        return MISSING if default.takes_self else default.factory()
    return MISSING if default is attrs.NOTHING else default


def _hint_of(field: str, hints: dict[str, Any]) -> Any:
    hint = hints.get(field)
    if field == "seat" and hint in (int, int | None):
        return Seat if hint is int else Seat | None
    return hint


def _shape_of(hint: Any, outer: tuple[type, ...]) -> Shape:
    origin, parts = get_origin(hint), get_args(hint)
    if hint == Unit:
        return UnitId()
    if hint == Seat:
        return SeatNumber()
    if origin is Annotated:
        return _shape_of(parts[0], outer)
    if hasattr(hint, "__supertype__"):
        # A NewType is only a name for the type checker.
        return _shape_of(hint.__supertype__, outer)
    if origin is Literal and all(type(part) in (str, int, bool, NoneType) for part in parts):
        return OneOf(parts)
    if origin in (Union, UnionType) and len(parts) == 2 and NoneType in parts:
        (other,) = [part for part in parts if part is not NoneType]
        return OrNone(_shape_of(other, outer))
    if origin is tuple and parts:
        items = [_shape_of(part, outer) for part in parts if part is not ...]
        return Tuple(items, any_length=parts[-1] is ...)
    if isinstance(hint, type) and hint in _SCALARS:
        return _SCALARS[hint]
    if isinstance(hint, type) and issubclass(hint, Value):
        if hint in outer:
            raise DefinitionError(f"a {hint.__name__} cannot hold a {hint.__name__}, as nesting must have a limit")
        return schema_of(hint, outer)
    spelled = hint.__name__ if isinstance(hint, type) else repr(hint)
    advice = _ADVICE.get(origin or hint, f"expected {_ALLOWED}")
    raise DefinitionError(f"an event cannot hold {spelled}; {advice}")
