"""The part of a game that says what happens next."""

from collections.abc import Callable, Generator, Mapping, Sequence
from inspect import signature
from typing import Any, Generic

import attrs
from typing_extensions import TypeVar

from fourheroes.core.dice import Dice
from fourheroes.events import DefinitionError, Event
from fourheroes.projections.fold import State

MOST_EVENTS = 1_000_000
"""The maximum number of events in one step."""

Command = TypeVar("Command", default=str)

Flow = Generator[Event, int, None]
"""The generator that a rule returns. Each event is applied to the state before the rule continues.

`yield` returns the event's `seq`, which a later event can use as its `cause`.
"""

Holds = bool | str | None
Invariant = Callable[[State, Sequence[Event]], Holds] | Callable[[State, State, Sequence[Event]], Holds]
"""`name(state, events)` or `name(before, state, events)`. To fail, it asserts, or returns False or a message."""

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


def looks_back(invariant: Callable[..., object]) -> bool:
    """Tell whether an invariant is `name(before, state, events)`. A third parameter with a default does not count."""
    return not accepts(invariant, 2) and accepts(invariant, 3)


def accepts(function: Callable[..., object], count: int) -> bool:
    """Tell whether a function can be called with this many arguments."""
    try:
        signature(function).bind(*range(count))
    except ValueError:
        # Some built-in functions have no signature to inspect.
        return True
    except TypeError:
        return False
    return True


def nothing_happens(state: object, dice: Dice) -> Flow:
    yield from ()


@attrs.frozen(kw_only=True, eq=False)
class Rules(Generic[State, Command]):
    """The rules of a game: functions that decide what happens next. They read the state, and never change it.

    Fields:
        decide: Required. Yields the events that follow from a legal command, at least one, given the state, the
            command and dice.
        begin: Yields the events of step 0 that follow the opening, given the state and dice. By default there are
            none.
        parse: Gives the command that a text stands for, from the state, the text and dice, or raises an IllegalCommand
            that says why there is none. The log stores `str(command)`, which must parse to the same command. By default
            the command is the one of the seat's `legal` that matches the text, in any letter case.
        invariants: What must hold after each step, as functions `name(state, events)`, or `name(before, state,
            events)` with the state before the step. `verify` and `check` run them.
        version: Goes up whenever the same inputs would give other events. It is a label in each log: an older log
            still verifies and resumes if its commands give its events.
        upgrades: Upcasters. For a version whose events had other names or fields, a function from an event's JSON
            object in that version to the object in the next. Older logs are read through them.
    """

    decide: Callable[[State, Command, Dice], Flow]
    begin: Callable[[State, Dice], Flow] = nothing_happens
    parse: Callable[[State, str, Dice], Command] | None = None
    invariants: Sequence[Invariant[State]] = ()
    version: int = 1
    upgrades: Mapping[int, Upgrade] = attrs.Factory(dict)

    def __attrs_post_init__(self) -> None:
        for version in self.upgrades:
            if version >= self.version:
                expected = f"the version that it upgrades from, which is below Rules.version, {self.version}"
                raise DefinitionError(f"Rules.upgrades has the key {version}, expected {expected}")

    def upgrades_from(self, version: int) -> list[Upgrade]:
        """Return the upgrades that lead from a version to this one, in order."""
        return [self.upgrades[each] for each in sorted(self.upgrades) if each >= version]
