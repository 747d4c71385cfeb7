"""What a field of an event may hold. Each shape checks a value, and rebuilds one from its JSON form."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from fourheroes.events.errors import FieldError, OutOfBounds, brief

LARGEST_INTEGER = 2**53 - 1
"""Readers that hold numbers as doubles, such as jq and browsers, would round anything larger."""

MISSING = object()
"""Stands for a field that a line of a log lacks, until the check reports it."""


class Shape:
    """The type of a field, which can check a value and rebuild it from JSON."""

    name = ""
    """What the docs call it."""

    is_scalar = True
    """Whether JSON holds such a value as it is, so that `read` has nothing to do."""

    holds_units = False
    holds_seats = False

    def check(self, value: Any) -> None:
        """Raise a FieldError unless the value can be written, and would be read back equal."""
        raise NotImplementedError

    def quick_test(self, x: str) -> str:
        """Return a Python expression about the variable `x`, which is true only if `check` would pass.

        It is true for the usual values. It may use `units`, the number of units so far, to test an id.
        """
        return "False"

    def read(self, data: Any) -> Any:
        """Turn JSON's lists and objects into tuples and values. What does not fit is left for `check` to refuse."""
        return data

    def units(self, value: Any) -> Iterator[int]:
        """Yield the unit ids that a value holds."""
        yield from ()


def mismatch(value: object, expected: str) -> FieldError:
    if value is MISSING:
        return FieldError(problem="is missing, expected a value")
    return FieldError(problem=f"is {brief(value)}, expected {expected}")


class WholeNumber(Shape):
    name = "int"

    def check(self, value: Any) -> None:
        if not isinstance(value, int) or isinstance(value, bool):
            raise mismatch(value, "a whole number")
        if abs(value) > LARGEST_INTEGER:
            raise OutOfBounds(problem=f"is {brief(value)}, expected a number within 53 bits")

    def quick_test(self, x: str) -> str:
        # Python compares numbers below 2**30 fastest. Larger ones are left to `check`.
        return f"type({x}) is int and -999_999_999 < {x} < 999_999_999"


class UnitId(WholeNumber):
    name = "unit"
    holds_units = True

    def quick_test(self, x: str) -> str:
        return f"type({x}) is int and 0 <= {x} < units"

    def units(self, value: Any) -> Iterator[int]:
        yield value


class SeatNumber(WholeNumber):
    name = "seat"
    holds_seats = True


class Text(Shape):
    name = "str"

    def check(self, value: Any) -> None:
        if not isinstance(value, str):
            raise mismatch(value, "text")
        try:
            value.encode()
        except UnicodeEncodeError:
            raise mismatch(value, "text that can be written as UTF-8") from None

    def quick_test(self, x: str) -> str:
        return f"type({x}) is str and {x}.isascii()"


class Flag(Shape):
    name = "bool"

    def check(self, value: Any) -> None:
        if not isinstance(value, bool):
            raise mismatch(value, "true or false")

    def quick_test(self, x: str) -> str:
        return f"type({x}) is bool"


class OneOf(Shape):
    """One of the texts or numbers of a `Literal`."""

    def __init__(self, choices: Sequence[object]) -> None:
        self.choices = choices
        self.name = " or ".join(map(repr, choices))

    def check(self, value: Any) -> None:
        if not any(type(value) is type(choice) and value == choice for choice in self.choices):
            raise mismatch(value, self.name)


class OrNone(Shape):
    def __init__(self, shape: Shape) -> None:
        self.inner = shape
        self.name = f"{shape.name} or null"
        self.is_scalar = shape.is_scalar
        self.holds_units = shape.holds_units
        self.holds_seats = shape.holds_seats

    def check(self, value: Any) -> None:
        if value is not None:
            self.inner.check(value)

    def quick_test(self, x: str) -> str:
        return f"{x} is None or ({self.inner.quick_test(x)})"

    def read(self, data: Any) -> Any:
        return self.inner.read(data)

    def units(self, value: Any) -> Iterator[int]:
        if value is not None:
            yield from self.inner.units(value)


class Tuple(Shape):
    """A tuple with one shape for each place or, with `any_length`, one shape for all its items."""

    is_scalar = False

    def __init__(self, items: Sequence[Shape], any_length: bool) -> None:
        self.items = items
        self._any_length = any_length
        self._last_passed: tuple[Any, ...] | None = None
        self._of_scalars = all(item.is_scalar for item in items)
        self.holds_units = any(item.holds_units for item in items)
        self.holds_seats = any(item.holds_seats for item in items)
        names = ", ".join(item.name for item in items)
        self.name = f"list of {names}" if any_length else f"[{names}]"

    def pairs(self, values: Sequence[Any]) -> Iterator[tuple[Shape, Any]]:
        shapes = repeat(self.items[0]) if self._any_length else self.items
        return zip(shapes, values, strict=False)

    def _has_right_length(self, values: Sequence[Any]) -> bool:
        return self._any_length or len(values) == len(self.items)

    def check(self, value: Any) -> None:
        if type(value) is not tuple:
            # A log's lists have become tuples by now, so a list or a named tuple here is from a rule.
            raise mismatch(value, "a plain tuple" if isinstance(value, list | tuple) else "a list")
        if value is self._last_passed:
            # Many matches start with the same deck or table, and a tuple that has passed the check is immutable.
            return
        if not self._has_right_length(value):
            raise FieldError(problem=f"has a length of {len(value)}, expected {len(self.items)}")
        for place, (shape, item) in enumerate(self.pairs(value)):
            try:
                shape.check(item)
            except FieldError as error:
                raise error.inside(place) from None
        self._last_passed = value

    def quick_test(self, x: str) -> str:
        if not self._any_length:
            tests = [f"({shape.quick_test(f'{x}[{place}]')})" for place, shape in enumerate(self.items)]
            return " and ".join([f"type({x}) is tuple", f"len({x}) == {len(self.items)}", *tests])
        if isinstance(self.items[0], Text):
            # Joining is the fastest test that all are text. The TypeError that it may raise counts as false.
            return f"type({x}) is tuple and ''.join({x}).isascii()"
        return f"type({x}) is tuple and all({self.items[0].quick_test('item')} for item in {x})"

    def read(self, data: Any) -> Any:
        if type(data) is not list:
            return data
        if self._of_scalars or not self._has_right_length(data):
            return tuple(data)
        items = []
        for place, (shape, item) in enumerate(self.pairs(data)):
            try:
                items.append(shape.read(item))
            except FieldError as error:
                raise error.inside(place) from None
        return tuple(items)

    def units(self, value: Any) -> Iterator[int]:
        for shape, item in self.pairs(value):
            yield from shape.units(item)
