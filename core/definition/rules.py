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
"""The return type of a rule, which is a generator that yields events.

Each event is applied to the state before the rule continues. The `yield` expression returns the `seq` of the event,
which a later event can use as its `cause`.
"""

Decide = Callable[[State, Command, Dice], Flow] | Callable[Concatenate[State, Command, Dice, ...], Flow]
Parse = Callable[[State, str, Dice], Command] | Callable[Concatenate[State, str, Dice, ...], Command]
"""These two may have one more parameter, `seat`."""

Holds = bool | str | None
Invariant = Callable[[State, Sequence[Event]], Holds] | Callable[[State, State, Sequence[Event]], Holds]
"""The type of an invariant, which is a function that checks a condition after each step.

It has the form `name(state, events)` or `name(before, state, events)`. It receives the state after the step and the
events of the step, and `before` is the state before the step. To report a violation, it fails an `assert`, or returns
False or a message.
"""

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
    """The part of a game that decides what happens next. Its functions read the state, and must never change it.

    Fields:
        decide: Required. A generator `decide(state, command, dice)` that yields the events that a legal command causes.
            It must yield at least one. To learn who gave the command, add a parameter `seat`.
        begin: A generator `begin(state, dice)` that yields the events that follow the opening event in step 0. By
            default there are none.
        parse: A function `parse(state, text, dice)` that returns the command that a text stands for, or raises an
            `IllegalCommand` that says why there is none. It may also have a parameter `seat`. The log stores
            `str(command)`, which must parse to the same command. By default the text must match one of the commands
            from `Seats.legal`, in any letter case. The function can return `NotImplemented` to use that default for a
            text.
        invariants: The conditions that must be true after each step, each as an `Invariant`. `verify` and `check` run
            them.
        version: The version of the rules. Increase it whenever the same inputs would give different events. Each log
            records it, but only as a label: an older log can still be verified and resumed if its commands still give
            the same events.
        upgrades: The upcasters, which convert the events in older logs as they are read. This is a dict with an entry
            for each version whose events had other names or fields. The entry is a function that takes the JSON object
            of an event in that version, and returns the object for the next version.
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
        """Call `parse`, which the game must have.

        :meta private:
        """
        assert self.parse is not None
        parse: Callable[..., Command] = self.parse
        return parse(state, text, dice, seat=seat) if self._ask_for_seat[0] else parse(state, text, dice)

    def events_of(self, state: State, command: Command, dice: Dice, seat: int) -> Flow:
        """Call `decide`.

        :meta private:
        """
        decide: Callable[..., Flow] = self.decide
        return decide(state, command, dice, seat=seat) if self._ask_for_seat[1] else decide(state, command, dice)

    def upgrades_from(self, version: int) -> list[Upgrade]:
        """Return the upgrades that lead from a version to this one, in order.

        :meta private:
        """
        return [self.upgrades[each] for each in sorted(self.upgrades) if each >= version]
