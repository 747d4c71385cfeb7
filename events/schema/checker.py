"""The one check that an event passes before it counts, whether a rule yields it or a log holds it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from fourheroes.events.base import Arrival, Ending, Event, Opening
from fourheroes.events.errors import FieldError, brief
from fourheroes.events.schema.fields import Schema, schema_of
from fourheroes.events.schema.shapes import LARGEST_INTEGER

QuickTest = Callable[[dict[str, Any], int, int, int], bool]
"""It takes an event's fields, the `seq` that they must hold, the event's place in the match, and the number of units.

The `seq` differs from the place only for the engine, which tests an event before it numbers it.
"""

_ready: dict[type[Event], QuickTest] = {}
"""The quick tests that earlier matches have compiled. A match may use them once its opening has passed."""


class EventChecker:
    """Checks a match's events in order: each against its schema, and against those before it.

    To begin in the middle of a match, turn `count_units` off. Any unit id then passes.

    `check` alone is enough. A loop over many events saves time by asking `quick_tests` first:

        quick_test = checker.quick_tests.get(type(event))
        if quick_test is None or not quick_test(vars(event), seq, seq, checker.units):
            checker.check(event, seq)
    """

    def __init__(self, kinds: Iterable[type[Event]], count_units: bool = True) -> None:
        self.units = 0 if count_units else LARGEST_INTEGER
        self.ended = False
        self.quick_tests: dict[type[Event], QuickTest] = {}
        """For each kind of event that has passed `check` and may come again, a test for its usual, sound events."""

        self._kinds = frozenset(kinds)
        self._counts_units = count_units

    def copy(self) -> "EventChecker":
        twin = EventChecker(self._kinds, self._counts_units)
        twin.units, twin.ended, twin.quick_tests = self.units, self.ended, dict(self.quick_tests)
        return twin

    def check(self, event: Event, seq: int) -> None:
        """Accept the next event, which must have this `seq`, or raise a FieldError."""
        kind = type(event)
        try:
            if kind not in self._kinds:
                raise FieldError(problem="is not among the events of this game")
            schema = schema_of(kind)
            if isinstance(event, Arrival):
                self._check_arrival(event, schema, seq)
            elif _quick_test(schema)(vars(event), seq, seq, self.units):
                self._check_place(event, seq)
            else:
                schema.check(event)
                self._check_place(event, seq)
                self._check_ids(event, schema)
        except FieldError as error:
            raise error.inside(kind.__name__) from None
        if isinstance(event, Ending):
            self.ended = True
            self.quick_tests.clear()
        elif isinstance(event, Opening):
            self.quick_tests.update({kind: _ready[kind] for kind in self._kinds if kind in _ready})
        elif not isinstance(event, Arrival):
            self.quick_tests[kind] = _ready[kind] = _quick_test(schema)

    def _check_place(self, event: Event, seq: int) -> None:
        if self.ended:
            raise FieldError(problem="follows the end of the match, expected no further event")
        if event.seq != seq:
            raise FieldError("seq", problem=f"is {event.seq}, expected {seq}")
        if event.cause is not None and not 0 <= event.cause < seq:
            raise FieldError("cause", problem=f"is {event.cause}, expected the seq of an earlier event")
        if isinstance(event, Opening) != (seq == 0):
            raise FieldError(problem="is out of place, expected the match's inputs first, and only there")

    def _check_arrival(self, event: Arrival, schema: Schema, seq: int) -> None:
        # An arrival may name the unit that it brings.
        is_usual = _quick_test(schema)(vars(event), seq, seq, min(self.units + 1, LARGEST_INTEGER))
        if not is_usual:
            schema.check(event)
        self._check_place(event, seq)
        unit, name = event.newcomer()
        if not isinstance(name, str):
            raise FieldError(problem=f"brings the name {brief(name)}, expected text")
        if self._counts_units:
            if unit != self.units:
                raise FieldError(problem=f"brings id {brief(unit)}, expected the next free one, {self.units}")
            self.units += 1
        if not is_usual:
            self._check_ids(event, schema)

    def _check_ids(self, event: Event, schema: Schema) -> None:
        if isinstance(event, Opening):
            # No unit has arrived yet, so an opening can only speak of those to come.
            return
        for name, shape in schema.unit_fields.items():
            for unit in shape.units(getattr(event, name)):
                if not 0 <= unit < self.units:
                    verb = "is" if shape.is_scalar else "holds"
                    raise FieldError(name, problem=f"{verb} {unit}, but no unit with that id exists")


@cache
def _quick_test(schema: Schema) -> QuickTest:
    """Compile a function that says yes to the usual, sound events of a kind, ten times as fast as the full check.

    It refuses nothing: an event that it is unsure of gets the full check. As attrs does for `__init__`, it is compiled
    from the class, and never from a log.
    """
    tests = {name: shape.quick_test("x") for name, shape in schema.fields.items()}
    tests["seq"] = "type(x) is int and x == seq"
    tests["cause"] = "x is None or (type(x) is int and 0 <= x < place)"
    lines = ["def quick_test(fields, seq, place, units):", "    try:"]
    for name, test in tests.items():
        lines += [f"        x = fields[{name!r}]", f"        if not ({test}): return False"]
    lines += ["    except (KeyError, TypeError):", "        return False", f"    return len(fields) == {len(tests)}"]
    scope: dict[str, Any] = {}
    # If Ctrl-C comes within `exec` of a text, Python later dies of that signal, whatever exit code it is given.
    exec(compile("\n".join(lines), f"<quick test of {schema.name}>", "exec"), scope)
    quick_test: QuickTest = scope["quick_test"]
    return quick_test
