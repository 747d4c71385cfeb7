"""The part of a game that says what happens next."""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import cached_property
from inspect import signature
from typing import Any, Concatenate, Generic

import attrs
from typing_extensions import TypeVar

from fourheroes.core.dice import Dice
from fourheroes.events import DefinitionError, Event
from fourheroes.projections.fold import State

MOST_EVENTS = 1_000_000
"""The maximum number of events in one step."""

Command = TypeVar("Command", default=str)
Result = TypeVar("Result")

Flow = Generator[Event, int, None]
"""The generator that a rule returns. Each event is applied to the state before the rule continues.

`yield` returns the event's `seq`, which a later event can use as its `cause`.
"""

Decide = Callable[[State, Command, Dice], Flow] | Callable[Concatenate[State, Command, Dice, ...], Flow]
Parse = Callable[[State, str, Dice], Command] | Callable[Concatenate[State, str, Dice, ...], Command]
"""These two may have one more parameter, `seat`."""

Holds = bool | str | None
Invariant = Callable[[State, Sequence[Event]], Holds] | Callable[[State, State, Sequence[Event]], Holds]
"""`name(state, events)` or `name(before, state, events)`. To fail, it asserts, or returns False or a message."""

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


def looks_back(invariant: Callable[..., object]) -> bool:
    """Tell whether an invariant is `name(before, state, events)`. A third parameter with a default does not count."""
    return not accepts(invariant, 2) and accepts(invariant, 3)


def takes_seat(function: Callable[..., object] | None) -> bool:
    """Tell whether a function asks for the seat, by a parameter of that name."""
    try:
        return function is not None and "seat" in signature(function).parameters
    except ValueError:
        return False


def call_for_seat(function: Callable[..., Result], seat: int, *arguments: object) -> Result:
    """Call a function, and also give it the seat if it asks for that. Finding that out is too slow for every step."""
    return function(*arguments, seat=seat) if takes_seat(function) else function(*arguments)


def accepts(function: Callable[..., object], count: int, or_seat: bool = False) -> bool:
    """Tell whether a function can be called with this many arguments. With `or_seat`, it may also ask for the seat."""
    try:
        signature(function).bind(*range(count), **({"seat": 1} if or_seat and takes_seat(function) else {}))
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
            command and dice. To learn who gave the command, add a parameter `seat`.
        begin: Yields the events of step 0 that follow the opening, given the state and dice. By default there are
            none.
        parse: Gives the command that a text stands for, from the state, the text and dice, or raises an IllegalCommand
            that says why there is none. The log stores `str(command)`, which must parse to the same command. By default
            the command is the one of the seat's `legal` that matches the text, in any letter case. It can ask for
            the `seat` too, and can return NotImplemented to leave a text to that default.
        invariants: What must hold after each step, as functions `name(state, events)`, or `name(before, state,
            events)` with the state before the step. `verify` and `check` run them.
        version: Goes up whenever the same inputs would give other events. It is a label in each log: an older log
            still verifies and resumes if its commands give its events.
        upgrades: Upcasters. For a version whose events had other names or fields, a function from an event's JSON
            object in that version to the object in the next. Older logs are read through them.
    """

    decide: Decide[State, Command]
    begin: Callable[[State, Dice], Flow] = nothing_happens
    parse: Parse[State, Command] | None = None
    invariants: Sequence[Invariant[State]] = ()
    version: int = 1
    upgrades: Mapping[int, Upgrade] = attrs.Factory(dict)

    def __attrs_post_init__(self) -> None:
        for version in self.upgrades:
            if version >= self.version:
                expected = f"the version that it upgrades from, which is below Rules.version, {self.version}"
                raise DefinitionError(f"Rules.upgrades has the key {version}, expected {expected}")

    @cached_property
    def _ask_for_seat(self) -> tuple[bool, bool]:
        return takes_seat(self.parse), takes_seat(self.decide)

    def command_of(self, state: State, text: str, dice: Dice, seat: int) -> Command:
        """Call `parse`, which the game must have."""
        assert self.parse is not None
        parse: Callable[..., Command] = self.parse
        return parse(state, text, dice, seat=seat) if self._ask_for_seat[0] else parse(state, text, dice)

    def events_of(self, state: State, command: Command, dice: Dice, seat: int) -> Flow:
        """Call `decide`."""
        decide: Callable[..., Flow] = self.decide
        return decide(state, command, dice, seat=seat) if self._ask_for_seat[1] else decide(state, command, dice)

    def upgrades_from(self, version: int) -> list[Upgrade]:
        """Return the upgrades that lead from a version to this one, in order."""
        return [self.upgrades[each] for each in sorted(self.upgrades) if each >= version]
