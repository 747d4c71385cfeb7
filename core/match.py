"""A match in progress."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Generic, Self

from fourheroes.core.bots.next_command import BotRequest, NextCommand
from fourheroes.core.definition.game import Game
from fourheroes.core.definition.inputs import DEFAULT_SEED
from fourheroes.core.definition.seats import Bot, Seats, View
from fourheroes.core.engine.journal import Journal, MemoryJournal
from fourheroes.core.engine.position import Position
from fourheroes.core.engine.scores import scores_of
from fourheroes.core.errors import IllegalCommand, InputError
from fourheroes.events import Bus, Ending, Event, Opening, Step, Subscription
from fourheroes.events.bus import ErrorHandler, Subscriber, log_failure
from fourheroes.events.errors import brief
from fourheroes.projections import copy_state
from fourheroes.projections.fold import State


class Match(Generic[State, View]):
    """Plays commands. A step is decided and folded, then kept in the journal, and only then published.

    `fourheroes.replays.start` begins a match from a game's name, and `Match.start` from an opening event. Several
    threads may use one match: their commands take turns. As a context manager, it closes its log at the end.
    """

    def __init__(
        self,
        position: Position[State, Any, View],
        journal: Journal,
        on_error: ErrorHandler = log_failure,
        script: Iterable[str] = (),
    ) -> None:
        """Take up a position, whose steps the journal must already hold."""
        self.game = position.game
        self.seed = position.seed
        self.opening = position.opening
        self.journal = journal
        self.own_bots: dict[int, Bot[View]] = {}
        """By seat, the bots that play in place of those that the opening names."""

        self._known: Position[State, Any, View] | None = position
        self._next_command = NextCommand(self.game, self.seed, script)
        self._lock = threading.RLock()
        self._playing_out = threading.RLock()
        self._on_error = on_error
        self._bus: Bus | None = None
        """It is made for the first subscriber, as most matches between bots have none."""

    @classmethod
    def start(
        cls,
        game: Game[State, Any, View],
        opening: Opening,
        seed: str | int | None = None,
        journal: Journal | None = None,
        on_error: ErrorHandler = log_failure,
        script: Iterable[str] = (),
    ) -> Self:
        """Play step 0. With no seed, the match has the one that `prepare` was given."""
        position = Position.start(game, opening, seed_for(opening, seed))
        if journal is None:
            journal = MemoryJournal()
        journal.append(position.last)
        return cls(position, journal, on_error, script)

    def __repr__(self) -> str:
        last = self.last
        if last.ending is None:
            return f"<Match of {self.game.name}, seed {self.seed}, after step {last.number}>"
        return f"<Match of {self.game.name}, seed {self.seed}, ended in step {last.number}: {last.ending.reason}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __deepcopy__(self, _: object) -> "Match[State, View]":
        return self.branch()

    def branch(self, step: int | None = None) -> "Match[State, View]":
        """Return a match that goes on from a step of this one; by default, from the last.

        It is in memory, has no subscribers, and leaves this one alone. It has the same seed, so the same commands
        give the same steps.
        """
        with self._lock:
            last, recorded = self.step, self.journal.steps()
        if step is not None and step not in range(last + 1):
            raise InputError(f"there is no step {brief(step)}, expected 0 to {last}")
        steps = list(recorded if step is None else islice(recorded, step + 1))
        branch = Match(Position.after(self.game, self.seed, steps), MemoryJournal(steps))
        branch._next_command, branch.own_bots = self._next_command.branch(), dict(self.own_bots)
        return branch

    def close(self) -> None:
        """Let go of the log, so that another writer can resume it. A match that ends does this by itself."""
        with self._lock:
            self.journal.close()

    @property
    def _position(self) -> Position[State, Any, View]:
        """The live position, which is folded anew from the journal if a step has failed. It needs the lock."""
        if self._known is None:
            self._known = Position.after(self.game, self.seed, self.journal.steps())
        return self._known

    @property
    def last(self) -> Step:
        """The last whole step."""
        with self._lock:
            return self._position.last

    @property
    def step(self) -> int:
        return self.last.number

    @property
    def outcome(self) -> Ending | None:
        with self._lock:
            return self._position.ending

    @property
    def scores(self) -> tuple[int, ...] | None:
        """A score for each seat, from seat 1 on; or None while the match goes on."""
        with self._lock:
            return scores_of(self.game, self.opening, self._position.state, self.outcome)

    @property
    def state(self) -> State:
        """A copy of the state, made on each access."""
        with self._lock:
            return copy_state(self._position.state)

    @property
    def to_move(self) -> int:
        with self._lock:
            return self._position.to_move()

    @property
    def forced(self) -> str | None:
        """The next command, if nobody chooses it."""
        seats = self.game.seats
        with self._lock:
            return seats.forced(self._position.state) if isinstance(seats, Seats) else None

    @property
    def secret(self) -> bool:
        """Whether people at one keyboard must not see each other's views."""
        seats = self.game.seats
        with self._lock:
            return isinstance(seats, Seats) and seats.secret(self._position.state)

    def view(self, seat: int | None = None) -> View:
        """Return what a seat may know; by default, the seat to move."""
        self._check_seat(seat)
        with self._lock:
            return self.game.seats.view(self._position.state, seat or self.to_move)

    def legal(self, seat: int | None = None) -> list[str]:
        """Return the commands that a seat can choose from; by default, the seat to move. One that waits has none."""
        self._check_seat(seat)
        with self._lock:
            position = self._position
            if position.ending or (seat is not None and seat != position.to_move()):
                return []
            return list(position.legal())

    def _check_seat(self, seat: int | None) -> None:
        last_seat = max(1, len(self.opening.players))
        if seat is not None and seat not in range(1, last_seat + 1):
            raise InputError(f"there is no seat {brief(seat)}, expected 1 to {last_seat}")

    def subscribe(
        self, subscriber: Subscriber, *kinds: type[Event], catch_up: bool = False, on_error: ErrorHandler | None = None
    ) -> Subscription:
        """Call `subscriber` with each event of these kinds from the next step on, or with `catch_up` from step 0.

        If it raises, that is logged and the match goes on, unless `on_error` does otherwise.
        """
        with self._lock:
            position = self._position
            past: Iterable[Step] = ()
            if catch_up:
                past = self.journal.steps() if position.last.number else [position.last]
            if self._bus is None:
                self._bus = Bus(self._on_error)
            subscription = self._bus.subscribe(subscriber, *kinds, since=position.next_seq, on_error=on_error)
            self._bus.queue_past(subscription, (event for step in past for event in step.events))
        self._bus.deliver()
        return subscription

    def play(self, text: str) -> Step:
        """Play one command. If it is illegal, or the rules or the journal fail, the match stays as it was."""
        with self._lock:
            step = self._play(self._position, text)
        # Subscribers run outside the lock, so that they may wait for another thread that uses this match.
        if self._bus is not None:
            self._bus.deliver()
        return step

    def _play(self, position: Position[State, Any, View], text: str) -> Step:
        """Play a command on the live position, and queue its events. It needs the lock."""
        try:
            command = position.parse(text)
        except IllegalCommand as error:
            if fault := self._next_command.fault_of_bot(position.last.number + 1, text, error):
                raise fault from error
            raise
        self._known = None
        step = position.advance(command)
        self.journal.append(step)
        self._known = position
        if self._bus is not None:
            self._bus.queue(step.events)
        return step

    def append_recorded_step(self, step: Step) -> None:
        """Add a step that was played elsewhere. Its events are checked and folded, but the rules are not asked."""
        with self._lock:
            position = self._position
            if step.number != position.last.number + 1:
                raise InputError(f"this is step {brief(step.number)}, expected step {position.last.number + 1}")
            if not step.events:
                raise InputError(f"step {step.number} has no events, expected at least one")
            self._known = None
            position.apply_events(step.events)
            position.last = step
            self.journal.append(step)
            self._known = position
            if self._bus is not None:
                self._bus.queue(step.events)
        if self._bus is not None:
            self._bus.deliver()

    def play_next(self, players: Sequence[str] | None = None) -> Step | None:
        """Play the next command if it is forced or a bot's, and return None if a person must give it."""
        command = self.next_command(players) if self.game.seat_count else None
        return None if command is None else self.play(command)

    def play_all(self, commands: Iterable[str]) -> Self:
        for command in commands:
            self.play(command)
        return self

    def play_out(self) -> Self:
        """Let the bots or the scenario play, until the match ends or a person is to move."""
        with self._playing_out:
            while (question := self._play_ready_commands()) is not None:
                self.play(self._next_command.answer(question))
        return self

    def _play_ready_commands(self) -> BotRequest | None:
        """Play on until a bot has to think, and return the question for it. Each step takes the lock only once."""
        players = self.opening.players
        while True:
            with self._lock:
                position = self._position
                move = self._next_command.next_move(position, players, self.own_bots)
                if move is None or isinstance(move, BotRequest):
                    return move
                self._play(position, move)
            if self._bus is not None:
                self._bus.deliver()

    def next_command(self, players: Sequence[str] | None = None) -> str | None:
        """Return the next command if it is forced, a bot's or the scenario's, and None if a person must give it.

        By default the players are those that the match began with.
        """
        with self._lock:
            move = self._next_command.next_move(self._position, players or self.opening.players, self.own_bots)
        # A bot thinks outside the lock, so that others can read the match meanwhile.
        return self._next_command.answer(move) if isinstance(move, BotRequest) else move


def seed_for(opening: Opening, seed: str | int | None) -> str:
    """Return the seed that was given, or else the one that the opening was prepared with."""
    if seed is not None:
        return str(seed)
    return getattr(opening, "prepared_seed", None) or DEFAULT_SEED


def commands(match: Match[Any, Any], script: Iterable[str] = (), players: Sequence[str] | None = None) -> Iterator[str]:
    """Yield a match's commands, each once the last is played: its own next command, or else one from `script`.

    It stops at the match's end, or where the script runs out.
    """
    rest = iter(script)
    while True:
        command = match.next_command(players)
        if command is None and not match.outcome:
            command = next(rest, None)
        if command is None:
            return
        yield command
