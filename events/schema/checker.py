"""The check that every event must pass, whether a rule yields it or it is read from a log."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from fourheroes.events.base import Arrival, Ending, Event, Opening
from fourheroes.events.errors import FieldError, brief
from fourheroes.events.schema.fields import Schema, schema_of
from fourheroes.events.schema.shapes import LARGEST_INTEGER

QuickTest = Callable[[dict[str, Any], int, int], bool]
"""A fast test of an event. It takes the event's fields, the `seq` that the event must have, and the number of units."""


class EventChecker:
    """A checker for one match's events. It checks each against its schema, and against the events before it.

    To begin in the middle of a match, turn `count_units` off. Any unit id then passes. With `sides`, an ending's
    winner must be one of that many seats.
    """

    def __init__(self, kinds: Iterable[type[Event]], count_units: bool = True, sides: int | None = None) -> None:
        self.units = 0 if count_units else LARGEST_INTEGER
        self.ended = False
        self._kinds = frozenset(kinds)
        self._counts_units = count_units
        self._sides = sides
        self.quick_tests: dict[type[Event], QuickTest] = {}
        """An event that passes the test for its class needs no further check.

        There are tests only between the opening and the ending.
        """

    def check(self, event: Event, seq: int) -> None:
        """Accept the next event, which must have this `seq`, or raise a FieldError."""
        quick_test = self.quick_tests.get(type(event))
        if quick_test is None or not quick_test(event.__dict__, seq, self.units):
            self._check_unusual(event, seq)

    def _check_unusual(self, event: Event, seq: int) -> None:
        kind = type(event)
        try:
            if kind not in self._kinds:
                raise FieldError(problem="is not among the events of this game")
            self._check_in_full(event, schema_of(kind), seq)
        except FieldError as error:
            raise error.inside(kind.__name__) from None
        self.ended = isinstance(event, Ending)
        self.quick_tests = {} if self.ended else _known_quick_tests(self._kinds)
        if not isinstance(event, (Opening, Arrival, Ending)):
            self.quick_tests[kind] = _quick_test(schema_of(kind))

    def _check_in_full(self, event: Event, schema: Schema, seq: int) -> None:
        # An arrival may name the unit that it introduces.
        units = min(self.units + 1, LARGEST_INTEGER) if isinstance(event, Arrival) else self.units
        is_usual = _quick_test(schema)(vars(event), seq, units)
        if not is_usual:
            schema.check(event)
        self._check_place(event, seq)
        if isinstance(event, Arrival):
            self._check_arrival(event)
        elif isinstance(event, Ending) and event.winner is not None and self._sides is not None:
            self._check_winner(event.winner, self._sides)
        if not is_usual:
            self._check_ids(event, schema)

    def _check_place(self, event: Event, seq: int) -> None:
        if self.ended:
            raise FieldError(problem="follows the end of the match, expected no further event")
        if event.seq != seq:
            raise FieldError("seq", problem=f"is {event.seq}, expected {seq}")
        if event.cause is not None and not 0 <= event.cause < seq:
            raise FieldError("cause", problem=f"is {event.cause}, expected the seq of an earlier event")
        if isinstance(event, Opening) != (seq == 0):
            raise FieldError(problem="is out of place, expected the match's inputs first, and only there")

    def _check_arrival(self, event: Arrival) -> None:
        unit, name = event.newcomer()
        if not isinstance(name, str):
            raise FieldError(problem=f"brings the name {brief(name)}, expected text")
        if self._counts_units:
            if unit != self.units:
                raise FieldError(problem=f"brings id {brief(unit)}, expected the next free one, {self.units}")
            self.units += 1

    def _check_winner(self, winner: int, sides: int) -> None:
        if not 1 <= winner <= sides:
            expected = f"a seat from 1 to {sides}, or None" if sides else "None, as nobody can win"
            raise FieldError("winner", problem=f"is {winner}, expected {expected}")

    def _check_ids(self, event: Event, schema: Schema) -> None:
        if isinstance(event, Opening):
            # No unit has arrived yet, so an opening can only refer to units that arrive later.
            return
        for name, shape in schema.unit_fields.items():
            for unit in shape.units(getattr(event, name)):
                if not 0 <= unit < self.units:
                    verb = "is" if shape.is_scalar else "holds"
                    raise FieldError(name, problem=f"{verb} {unit}, but no unit with that id exists")


@cache
def _known_quick_tests(kinds: frozenset[type[Event]]) -> dict[type[Event], QuickTest]:
    """Return the quick tests that have been compiled so far for a game's events. All its matches share them."""
    return {}


@cache
def _quick_test(schema: Schema) -> QuickTest:
    """Compile a function that accepts the usual, valid events of a kind, ten times as fast as the full check.

    It rejects nothing: if it returns False, the event gets the full check. Its source code is generated from the class,
    as attrs does for `__init__`, and never from a log.
    """
    tests = {name: shape.quick_test("x") for name, shape in schema.fields.items()}
    tests["seq"] = "type(x) is int and x == seq"
    tests["cause"] = "x is None or (type(x) is int and 0 <= x < seq)"
    lines = ["def quick_test(fields, seq, units):", "    try:"]
    for name, test in tests.items():
        lines += [f"        x = fields[{name!r}]", f"        if not ({test}): return False"]
    lines += ["    except (KeyError, TypeError):", "        return False", f"    return len(fields) == {len(tests)}"]
    scope: dict[str, Any] = {}
    # Compile first: after Ctrl-C during `exec` of a string, Python dies of that signal, whatever exit code it is given.
    exec(compile("\n".join(lines), f"<quick test of {schema.name}>", "exec"), scope)
    quick_test: QuickTest = scope["quick_test"]
    return quick_test
