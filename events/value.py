"""The base class of events, and of the values inside them."""

from functools import cache
from inspect import get_annotations
from typing import Any, ClassVar, Self, dataclass_transform

import attrs

from fourheroes.events.errors import OutOfBounds, brief

_OPTIONAL = "fourheroes.optional"


def within(lowest: int, highest: int, **options: Any) -> Any:
    """Declare a field of a `Value` or an event that holds a number from `lowest` to `highest`, both included.

    Write it in place of the default, as in `sides: int = within(2, 20, default=6)`. Further keywords are passed to
    `attrs.field`. A number outside the bounds raises a `FieldError`. None is accepted if the type of the field allows
    it.
    """

    def check(value: object, field: "attrs.Attribute[Any]", number: int | None) -> None:
        if number is not None and not lowest <= number <= highest:
            error = OutOfBounds(field.name, problem=f"is {brief(number)}, expected {lowest:,} to {highest:,}")
            error.owner = type(value).__name__
            raise error

    return attrs.field(validator=check, **options)


def optional(*, default: Any) -> Any:
    """Declare a field of a Value that a log leaves out while it has its default.

    Such a field can be added to a game's rule numbers without changing a byte of the matches that do not use it.
    """
    return attrs.field(default=default, metadata={_OPTIONAL: True})


def written_fields(value: "Value") -> dict[str, Any]:
    """Return the fields of a value that its JSON object in a log has."""
    kind: type = type(value)
    fields = vars(value)
    if defaults := _optional_defaults(kind):
        return {name: field for name, field in fields.items() if name not in defaults or field != defaults[name]}
    return fields


@cache
def _optional_defaults(kind: type) -> dict[str, Any]:
    return {field.name: field.default for field in attrs.fields(kind) if _OPTIONAL in field.metadata}


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field, within, optional))
@attrs.frozen(slots=False, eq=False, repr=False)
class Value:
    """The base class of immutable values, such as events, rule numbers and groups of fields inside an event.

    Write a subclass and annotate its fields. It becomes a frozen attrs class, whether or not you add `@attrs.frozen`.
    Two values are equal if they have the same class and equal fields. An instance keeps its fields in its `__dict__`,
    which is written to a log as a JSON object.
    """

    __attrs_attrs__: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        if "__attrs_attrs__" in vars(cls):
            # This is the copy of the class that the user's decorator makes.
            return
        defaults = {name: vars(cls)[name] for name in get_annotations(cls) if name in vars(cls)}
        # All subclasses share Value's __eq__ and __repr__. Otherwise attrs would compile them for each at start-up.
        try:
            attrs.frozen(cls, slots=False, eq=False, repr=False)
        except ValueError:
            # A required field follows one with a default, as `@attrs.frozen(kw_only=True)` allows.
            attrs.frozen(cls, slots=False, eq=False, repr=False, kw_only=True)
        # The user's decorator runs next, and must find the class as it was written. It stays frozen, as Value is.
        del cls.__setattr__, cls.__delattr__
        for name, default in defaults.items():
            setattr(cls, name, default)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        """Accept the class as the user's decorator has rebuilt it, but keep the fields out of slots."""
        own = vars(cls)
        if "__attrs_init__" in own and own["__init__"].__code__.co_filename.startswith("<attrs"):
            # attrs mistook the __init__ from our first pass for the user's, and stored the new one under this name.
            cls.__init__ = own["__attrs_init__"]  # type: ignore[method-assign]
        in_slots = [name for name in attrs.fields_dict(cls) if name in own.get("__slots__", ())]
        if in_slots:
            for name in *in_slots, "__slots__":
                delattr(cls, name)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def replace(self, **changes: Any) -> Self:
        """Return a copy in which the fields that you give as keywords have new values."""
        return type(self)(**vars(self) | changes)
