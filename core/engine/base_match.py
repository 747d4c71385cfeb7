"""The base class of all matches, local or remote. It holds the position, the journal and the event bus."""

import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Generic

from fourheroes.core.definition.seats import Seats, View
from fourheroes.core.engine.journal import Journal
from fourheroes.core.engine.position import Position
from fourheroes.core.engine.scores import scores_of
from fourheroes.core.errors import InputError
from fourheroes.events import Bus, Ending, Step, Subscription
from fourheroes.events.bus import ErrorHandler, Kind, Subscriber, log_failure
from fourheroes.events.errors import brief
from fourheroes.projections import Projection, Projector, copy_state
from fourheroes.projections.fold import State
from fourheroes.projections.projection import Result


class BaseMatch(ABC, Generic[State, View]):
    """A match that can be read and subscribed to. A step is first stored in the journal, and only then published.

    A subclass supplies `play` and `play_next`, which are all that the screens and line mode need to advance a match.
    `Match` runs the rules for that, and a joined match asks its host.
    """

    def __init__(
        self, position: Position[State, Any, View], journal: Journal, on_error: ErrorHandler = log_failure
    ) -> None:
        """Continue from a position, whose steps the journal must already hold."""
        self.game = position.game
        self.opening = position.opening
        self.seed = position.seed
        self.journal = journal
        self.own_bots: dict[int, Any] = {}
        """By seat, the bots that play in place of those that the opening names."""

        self._position = position
        self._lock = threading.RLock()
        self._on_error = on_error
        self._projectors: list[Projector[Any]] = []
        self._followers: list[deque[Step]] = []
        self._bus: Bus | None = None
        """It is made for the first subscriber, as most matches between bots have none."""

    @abstractmethod
    def play(self, text: str, seat: int | None = None) -> Step:
        """Play one command of a seat, or raise IllegalCommand. By default it is the seat `to_move`."""

    @abstractmethod
    def play_next(self, players: Sequence[str] | None = None) -> Step | None:
        """Return the next step that needs no person here, or None if a person must move or the match is over."""

    @cached_property
    def _position(self) -> Position[State, Any, View]:
        """The live position, which needs the lock. A failed step deletes it, and this rebuilds it from the journal."""
        return Position.after(self.game, self.seed, self.journal.steps())

    @property
    def last(self) -> Step:
        """The last complete `Step`."""
        with self._lock:
            return self._position.last

    @property
    def step(self) -> int:
        """The number of the last complete step. It is 0 before the first command."""
        return self.last.number

    @property
    def outcome(self) -> Ending | None:
        """The event that ended the match, or None if the match is not over."""
        with self._lock:
            return self._position.ending

    @property
    def scores(self) -> tuple[int, ...] | None:
        """The score of each seat, starting with seat 1, or None if the match is not over."""
        with self._lock:
            return scores_of(self.game, self.opening, self._position.state, self.outcome)

    @property
    def state(self) -> State:
        """A copy of the current state, including all secrets. Each access makes a new copy."""
        with self._lock:
            return copy_state(self._position.state)

    @property
    def to_move(self) -> int:
        """The seat whose turn it is. If several are to move, it is the first of `seats_to_move`."""
        with self._lock:
            return self._position.to_move()

    @property
    def seats_to_move(self) -> tuple[int, ...]:
        """The seats that may give the next command, in an order that depends on the seed. It is empty after the end."""
        with self._lock:
            return () if self._position.ending else self._position.seats_to_move()

    @property
    def forced(self) -> str | None:
        """The next command if nobody chooses it, such as a skipped turn. Otherwise it is None."""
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
        """Return the part of the state that a seat may know. By default the seat is `to_move`.

        A seat that does not exist raises an `InputError`.
        """
        self._check_seat(seat)
        with self._lock:
            return self.game.seats.view(self._position.state, seat or self.to_move)

    def legal(self, seat: int | None = None) -> list[str]:
        """Return the commands that a seat can choose from. By default the seat is `to_move`.

        The list is empty if the seat is not to move, or if the match is over. An `InputError` is raised if the seat
        does not exist, or if the game has no seats.
        """
        self._check_seat(seat)
        with self._lock:
            position = self._position
            if position.ending or (seat is not None and seat not in position.seats_to_move()):
                return []
            return list(position.legal(seat))

    def _check_seat(self, seat: int | None) -> None:
        last_seat = max(1, len(self.opening.players))
        if seat is not None and seat not in range(1, last_seat + 1):
            raise InputError(f"there is no seat {brief(seat)}, expected 1 to {last_seat}")

    def subscribe(
        self, subscriber: Subscriber, *kinds: Kind, catch_up: bool = False, on_error: ErrorHandler | None = None
    ) -> Subscription:
        """Call `subscriber` with each event of the match, and return the `Subscription`.

        If you give `kinds`, it receives only the events of those classes. With the kind `Step`, it receives each step
        after the events of that step. A class of events from another game raises an `InputError`.

        If you subscribe before the first command, or with `catch_up`, the subscriber receives the match from step 0 on.
        Otherwise it begins with the next step.

        If the subscriber raises an exception, the error is logged and the match continues. To handle the exception in
        another way, pass an `ErrorHandler` as `on_error`.
        """
        self.game.check_kinds(kinds)
        with self._lock:
            past = self._steps_so_far() if catch_up or self.step == 0 else ()
            self._bus = self._bus or Bus(self._on_error)
            subscription = self._bus.subscribe(subscriber, *kinds, past=past, on_error=on_error)
        self._deliver()
        return subscription

    def project(self, projection: Projection[Result]) -> Projector[Result]:
        """Run a projection on this match, and return a `Projector`.

        Its `value` covers the match from step 0 on, and is updated after each later step.
        """
        projector = Projector(projection, self.game.state_after)
        self.game.check_kinds(projector.kinds)
        with self._lock:
            # This does not wait in the bus's queue, so the value is complete even if a subscriber asks for it.
            projector.catch_up(self._steps_so_far())
            if self.outcome is None:
                self._bus = self._bus or Bus(self._on_error)
                self._bus.subscribe(projector, *projector.kinds)
                self._projectors.append(projector)
        return projector

    def follow_copy(self, seat: int) -> Callable[[], list[bytes]]:
        """Return a function that gives the new pieces of a seat's copy at each call: the header, and then each step.

        This is for a bot. It does not use the bus, whose delivery may be behind while a subscriber plays a command.

        :meta private:
        """
        # This is imported here, because most commands write no copy.
        from fourheroes.core.engine.copier import copy_pieces

        with self._lock:
            waiting = deque(self._steps_so_far())
            self._followers.append(waiting)
        return copy_pieces(self.game, seat, self.seed, waiting)

    def append_recorded_step(self, step: Step) -> None:
        """Add a step that was played elsewhere. Its events are checked and applied, but the rules are not run.

        :meta private:
        """
        with self._lock:
            position = self._position
            if step.number != position.last.number + 1:
                raise InputError(f"this is step {brief(step.number)}, expected step {position.last.number + 1}")
            if not step.events:
                raise InputError(f"step {step.number} has no events, expected at least one")
            self._commit(position.apply_step, step)
        self._deliver()

    def _steps_so_far(self) -> Iterable[Step]:
        return self.journal.steps() if self.step else [self.last]

    def _commit(self, take_step: Callable[..., Step], *arguments: object) -> Step:
        """Advance the position by a step, store the step in the journal, and queue it for the bus. Hold the lock."""
        try:
            step = take_step(*arguments)
            self.journal.append(step)
        except BaseException:
            del self._position
            raise
        for waiting in self._followers:
            waiting.append(step)
        if self._bus is not None:
            self._bus.enqueue(step)
        return step

    def _deliver(self) -> None:
        """Call the subscribers. This is outside the lock, so that they may wait for a thread that uses the match."""
        try:
            if self._bus is not None:
                self._bus.deliver()
        except (KeyboardInterrupt, SystemExit):
            for projector in self._projectors:
                projector.failure = RuntimeError("an interrupt made this projection miss events; call project again")
            raise
