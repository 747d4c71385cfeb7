"""Given, when, then: a rule's test states earlier events and one command, and the events to expect."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self, TypeVar

from fourheroes.core import Dice, Game, IllegalCommand, Plan
from fourheroes.core.engine.position import Position
from fourheroes.core.match import as_plan
from fourheroes.events import Event, Opening
from fourheroes.events.base import UNNUMBERED
from fourheroes.projections.fold import State
from fourheroes.tools.testing.properties import require

E = TypeVar("E", bound=Event)


class LoadedDice(Dice):
    """A step's usual dice, but with fixed results for the first calls of `between`."""

    def __init__(self, rolls: Iterable[int], seed: str, step: int) -> None:
        super().__init__(seed, "rules", step)
        self._rolls = iter(rolls)

    def between(self, lowest: int, highest: int) -> int:
        roll = next(self._rolls, None)
        if roll is None:
            return super().between(lowest, highest)
        require(lowest <= roll <= highest, f"{roll} is no roll from {lowest} to {highest}")
        return roll


class Specification(Generic[State]):
    """A test of a game's rules in the given-when-then style. `given` returns it.

    It plays steps as a match does. All its methods but `events` return the object itself, so you can chain them.
    """

    def __init__(self, game: Game[State, Any, Any], opening: Opening, seed: str) -> None:
        self._position = Position.start(game, opening, seed)
        self._history = list(self._position.last.events)

    @property
    def state(self) -> State:
        """The current state. This is not a copy, so later steps change it."""
        return self._position.state

    def after(self, *events: Event) -> Self:
        """Apply events as if they had happened, without running the rules."""
        for event in events:
            numbered = event.replace(seq=self._position.next_seq)
            self._position.apply_events([numbered])
            self._history.append(numbered)
        return self

    def when(self, *commands: str, rolls: Sequence[int] = (), seat: int | None = None) -> Self:
        """Play one or more commands. The methods `then`, `then_no` and `events` then refer to the last of them.

        `rolls` fixes the results of the first calls of `Dice.between` in the last command. `seat` says who gives the
        commands, if several seats are to move. A command that is not legal raises an `IllegalCommand`.
        """
        position = self._position
        for place, text in enumerate(commands, 1):
            require(not position.last.ending, "the match is over")
            loaded = rolls if place == len(commands) else ()
            dice = LoadedDice(loaded, position.seed, position.last.number + 1)
            position.advance(position.parse(text, seat=seat), dice, seat)
            self._history += position.last.events
        return self

    def events(self, *kinds: type[E]) -> list[E]:
        """Return the events of the last step that belong to one of these classes."""
        return [event for event in self._position.last.events if isinstance(event, kinds)]

    def then(self, first: Event, *others: Event) -> Self:
        """Assert that the last step has exactly these events, in this order. Events of other classes are ignored.

        The `seq` of an event is not compared. Its `cause` is compared only if you give one, which may be a class of
        events, an event, or the `seq` of an event.
        """
        expected = [first, *others]
        kinds = {type(event) for event in expected}
        events = [event for event in self._position.last.events if type(event) in kinds]
        wanted, found = [_bare(event) for event in expected], [_bare(event) for event in events]
        require(found == wanted, "\n".join(["expected:", *map(repr, wanted), "found:", *map(repr, found)]))
        for event, model in zip(events, expected, strict=True):
            if model.cause is not None:
                cause = None if event.cause is None else self._history[event.cause]
                complaint = f"{_bare(event)!r} has the cause {cause!r}, expected {model.cause!r}"
                require(cause is not None and _fits(cause, model.cause), complaint)
        return self

    def then_no(self, *kinds: type[Event]) -> Self:
        """Assert that the last step has no event of any of these classes."""
        require(not self.events(*kinds), f"expected none of these: {self.events(*kinds)}")
        return self

    def refuses(self, command: str, because: str, seat: int | None = None) -> Self:
        """Assert that the command is illegal, and that the reason contains the text `because`."""
        try:
            self._position.parse(command, seat=seat)
        except IllegalCommand as error:
            require(because in str(error), f"expected {because!r} in the reason, which is {str(error)!r}")
            return self
        raise AssertionError(f"{command!r} is legal")


def _bare(event: Event) -> Event:
    return event.replace(seq=UNNUMBERED, cause=None)


def _fits(cause: Event, wanted: object) -> bool:
    if isinstance(wanted, type):
        return isinstance(cause, wanted)
    if isinstance(wanted, Event):
        return _bare(cause) == _bare(wanted)
    return cause.seq == wanted


def given(
    game: Game[State, Any, Any], opening: Plan | Opening, *events: Event, seed: str | int | None = None
) -> Specification[State]:
    """Begin a test of a rule, and return its `Specification`.

    This sets a match up from a plan or an opening event. It then applies the `events` as if they had happened, without
    running the rules. `seed` is the same as for `Match.start`.
    """
    plan = as_plan(opening, seed)
    return Specification(game, plan.opening, plan.seed).after(*events)
