"""Given, when, then: a rule's test states earlier events and one command, and the events to expect."""

from collections.abc import Iterable, Sequence
from typing import Self, TypeVar

from fourheroes.core import Dice, Game, IllegalCommand
from fourheroes.core.engine import begin, fold_events, interpret, unfold
from fourheroes.events import Event, Opening, Step

E = TypeVar("E", bound=Event)


class LoadedDice(Dice):
    """Dice whose first calls of `between` give set results."""

    def __init__(self, rolls: Iterable[int], seed: str) -> None:
        super().__init__(seed)
        self._rolls = iter(rolls)

    def between(self, lowest: int, highest: int) -> int:
        roll = next(self._rolls, None)
        assert roll is None or lowest <= roll <= highest, f"{roll} is no roll from {lowest} to {highest}"
        return super().between(lowest, highest) if roll is None else roll


class Specification:
    """Each method returns the specification, so that a test reads as one sentence."""

    def __init__(self, game: Game, opening: Opening, seed: str) -> None:
        self._game, self._seed = game, seed
        self.state, self._last = begin(game, opening, seed)

    def after(self, *events: Event) -> Self:
        """Fold events as if they had happened, with no rules asked."""
        fold_events(self._game, self.state, events)
        return self

    def when(self, *commands: str, rolls: Sequence[int] = ()) -> Self:
        """Play commands. `then` and `events` speak of the last, and `rolls` load its dice."""
        for place, text in enumerate(commands, 1):
            assert not self._last.ending, "the match is over"
            command = interpret(self._game, self.state, self._seed, self._last, text)
            dice = LoadedDice(rolls if place == len(commands) else (), f"{self._seed}/{self._last.number}")
            flow = self._game.rules.decide(self.state, command, dice)
            events = unfold(flow, self._game.fold, self.state, self._last.events[-1].seq + 1)
            self._last = Step(self._last.number + 1, str(command), tuple(events))
        return self

    def events(self, *kinds: type[E]) -> list[E]:
        """The last step's events of these kinds."""
        return [event for event in self._last.events if isinstance(event, kinds)]

    def then(self, first: Event, *others: Event) -> Self:
        """Of their kinds, the last step holds exactly these events, in this order. `seq` and `cause` do not count."""
        expected = [first, *others]
        kinds = {type(event) for event in expected}
        found = [event.replace(seq=-1, cause=None) for event in self._last.events if type(event) in kinds]
        assert found == expected, "\n".join(["expected:", *map(repr, expected), "found:", *map(repr, found)])
        return self

    def then_no(self, *kinds: type[Event]) -> Self:
        assert not self.events(*kinds), f"expected none of these: {self.events(*kinds)}"
        return self

    def refuses(self, command: str, because: str) -> Self:
        """The command is illegal, with a reason that holds these words."""
        try:
            interpret(self._game, self.state, self._seed, self._last, command)
        except IllegalCommand as error:
            assert because in str(error), f"expected {because!r} in the reason, which is {str(error)!r}"
            return self
        raise AssertionError(f"{command!r} is legal")


def given(game: Game, opening: Opening, *events: Event, seed: str | int = 0) -> Specification:
    """A match after its setup and these further events."""
    return Specification(game, opening, str(seed)).after(*events)
