"""A match in progress."""

from collections.abc import Iterable
from copy import deepcopy
from typing import NamedTuple, Self, cast

from fourheroes.core import engine
from fourheroes.core.errors import IllegalCommand
from fourheroes.core.game import Game, State, View
from fourheroes.core.journal import Journal, MemoryJournal
from fourheroes.events import Bus, Ending, Event, Opening, Step, Subscription
from fourheroes.events.bus import ErrorHandler, Subscriber, log_failure


class _Position(NamedTuple):
    state: State
    opening: Opening
    last: Step


class Match:
    """Plays commands. A step is decided and folded, then kept in the journal, and only then published.

    `Match.start` begins a match; the constructor takes up the one that a journal holds.
    """

    def __init__(self, game: Game, seed: str, journal: Journal, on_error: ErrorHandler = log_failure) -> None:
        self.game = game
        self.seed = seed
        self.journal = journal
        self._bus = Bus(on_error)
        self._known: _Position | None = None

    @classmethod
    def start(
        cls,
        game: Game,
        opening: Opening,
        seed: str | int = 0,
        journal: Journal | None = None,
        on_error: ErrorHandler = log_failure,
    ) -> Self:
        match = cls(game, str(seed), journal or MemoryJournal(), on_error)
        state, step = engine.begin(game, opening, match.seed)
        match.journal.append(step)
        match._known = _Position(state, cast(Opening, step.events[0]), step)
        return match

    @property
    def _position(self) -> _Position:
        """The live state, folded anew from the journal if a step has failed."""
        if self._known is None:
            state = None
            for step in self.journal.steps():
                state = engine.fold_events(self.game, state, step.events)
                if step.number == 0:
                    opening = cast(Opening, step.events[0])
            self._known = _Position(state, opening, step)
        return self._known

    @property
    def opening(self) -> Opening:
        return self._position.opening

    @property
    def last(self) -> Step:
        """The last whole step."""
        return self._position.last

    @property
    def step(self) -> int:
        return self.last.number

    @property
    def outcome(self) -> Ending | None:
        return self.last.ending

    @property
    def state(self) -> State:
        """A copy of the state, made on each access."""
        return deepcopy(self._position.state)

    @property
    def to_move(self) -> int:
        return self.game.seats.to_move(self._position.state)

    @property
    def forced(self) -> str | None:
        return self.game.seats.forced(self._position.state)

    @property
    def secret(self) -> bool:
        return self.game.seats.secret(self._position.state)

    def view(self, seat: int | None = None) -> View:
        """What a seat may know; by default, the seat to move."""
        return self.game.seats.view(self._position.state, seat or self.to_move)

    def subscribe(self, subscriber: Subscriber, *kinds: type[Event], catch_up: bool = False) -> Subscription:
        """Call `subscriber` with each event of these kinds from the next step on; with `catch_up`, from step 0."""
        subscription = self._bus.subscribe(subscriber, *kinds, since=self.last.events[-1].seq + 1)
        if catch_up:
            steps = self.journal.steps() if self.step else [self.last]
            subscription.catch_up(event for step in steps for event in step.events)
        return subscription

    def play(self, text: str) -> Step:
        """Play one command. If it is illegal, or the rules or the journal fail, the match stays as it was."""
        state, opening, last = self._position
        if last.ending:
            raise IllegalCommand("the match is over")
        command = engine.interpret(self.game, state, self.seed, last, text)
        self._known = None
        step = engine.advance(self.game, state, self.seed, last, command)
        self.journal.append(step)
        self._known = _Position(state, opening, step)
        self._bus.publish(step.events)
        return step

    def play_all(self, commands: Iterable[str]) -> Self:
        for command in commands:
            self.play(command)
        return self
