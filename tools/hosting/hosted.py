"""A hosted match: it plays moves one at a time, runs the bots, and sends each link only what that link may know."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn, cast

from fourheroes.core import HUMAN, SPECTATOR, Seats
from fourheroes.core.definition.rules import call_for_seat
from fourheroes.core.engine.log_format import LogMoved
from fourheroes.core.engine.moves import is_resign
from fourheroes.events import Step, seat_name
from fourheroes.projections import printable
from fourheroes.replays import Log
from fourheroes.replays.storage.scanner import open_log
from fourheroes.replays.storage.writer import LogWriter
from fourheroes.tools.background import in_the_background
from fourheroes.tools.hosting.decisions import Decisions
from fourheroes.tools.hosting.seat_stream import SeatStream, Turn
from fourheroes.tools.play.local_play import LocalPlay, MovedOn

BOTS_PAUSE = 0.05
"""A bot waits this many seconds before it thinks, so that the last move reaches everyone first."""


class _Update(NamedTuple):
    """What is published to the clients after a step."""

    step: Step
    full_log: bytes | None
    """The whole log, or None until the match is over."""

    seats_to_move: list[int]
    turns: dict[int, Turn]
    """What each person who is to move can do."""

    questions: dict[int, object]


class HostedMatch:
    """A match with a stream for each link. Clients' data changes only on the event loop, after the step is logged."""

    def __init__(self, local_play: LocalPlay, move_time: float | None = None) -> None:
        self.local_play = local_play
        self.match = match = local_play.match
        people = [seat for seat, player in enumerate(local_play.players or [HUMAN], 1) if player == HUMAN]
        self.seat_streams = {seat: SeatStream(match.game, seat, match.seed) for seat in [*people, SPECTATOR]}
        self._decision_of = match.game.seats.decision if isinstance(match.game.seats, Seats) else None
        self.decisions = Decisions(move_time, are_named=self._decision_of is not None)
        self.offers_rematch = False
        self.rematch: dict[int, str] = {}
        """Once there is a rematch, the token there for each link of this match."""

        self._changed = asyncio.Event()
        self._moving = asyncio.Lock()
        self._earlier_hashes = [frame.end.hash for frame in self.log.reader.frames()]
        self._subscription = match.subscribe(self._encode, Step, catch_up=True, on_error=self._on_encoding_error)
        self._publish(self._prepare())

    @property
    def log(self) -> Log:
        return Log(self.local_play.path, self.match.game)

    def close(self) -> None:
        """Close the log, and let go of the match so that its memory is freed at once."""
        self._subscription.leave()
        self.local_play.close()

    def changes(self) -> asyncio.Event:
        """Return an event that is set at the next step, or when a client connects or disconnects."""
        return self._changed

    def announce(self) -> None:
        """Wake every task that is waiting on `changes`."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def play(self, seat: int, step: int, text: str) -> int:
        """Play a command that a seat has chosen after `step`. Return the new step's number once it is on disk."""
        async with self._moving:
            if self.is_over:
                raise MovedOn("the match is over")
            if not self._is_resignation(seat, step, text):
                self._require_decision(seat, step)
            await self._play(lambda: self.match.play(self.local_play.complete(text), seat))
            return self.step

    def _require_decision(self, seat: int, step: int) -> None:
        decision = self.decisions.open.get(seat)
        if not (decision.since if decision else self.step) <= step <= self.step:
            if step < self.decisions.last_own_step.get(seat, 0):
                raise MovedOn("this seat has already made that move, perhaps in another tab or program")
            if step > self.step:
                raise MovedOn(f"there is no step {step} yet, expected the last step, which is {self.step}")
            raise MovedOn("the match has moved on since that move was chosen")
        if decision is None:
            raise MovedOn("a spectator has no moves" if seat == SPECTATOR else "it is not your turn")

    def _is_resignation(self, seat: int, step: int, text: str) -> bool:
        """Tell whether a move resigns, which a seat may do whatever the others have done meanwhile.

        A request that is sent again is no resignation, as it may have played a game's own command of that name.
        """
        is_new = step <= self.step and not self.decisions.has_moved_since(seat, step)
        return is_resign(text) and self._can_resign(seat) and is_new

    def _can_resign(self, seat: int) -> bool:
        return seat != SPECTATOR and len(self.match.opening.players) > 1 and not self.is_over

    @property
    def is_waiting(self) -> bool:
        """Whether nothing will happen until a person moves."""
        is_waiting = self.is_over or (bool(self.decisions.open) and not self.decisions.seconds_left())
        return is_waiting and not self._moving.locked()

    async def keep_playing(self, on_new_file: Callable[[LogMoved], object]) -> None:
        """Play each step that no person chooses, until the match is over. Bots wait while a person is to move."""
        while not self.is_over:
            try:
                await (self._wait_for_people() if self.decisions.open else self._play_for_a_bot())
            except LogMoved as error:
                on_new_file(error)

    async def _wait_for_people(self) -> None:
        try:
            async with asyncio.timeout(min(self.decisions.seconds_left().values(), default=None)):
                await self.changes().wait()
        except TimeoutError:
            await self._play_for_a_late_seat()

    async def _play_for_a_bot(self) -> None:
        await asyncio.sleep(BOTS_PAUSE)
        command = await in_the_background(lambda: self.match.next_command(self.local_play.players))
        async with self._moving:
            # A person may have resigned while the bot was thinking.
            if command is not None and not self.is_over:
                await self._play(lambda: self.match.play(command))

    async def _play_for_a_late_seat(self) -> None:
        async with self._moving:
            seconds = self.decisions.seconds_left()
            # Among seats that are late at the same moment, the seed decides whose time ran out first.
            late = [seat for seat in self.match.seats_to_move if seconds.get(seat) == 0]
            if late:
                await self._play(lambda: self.match.time_out(late[0]))

    async def _play(self, play: Callable[[], Step]) -> None:
        def play_and_prepare() -> _Update:
            play()
            try:
                return self._prepare()
            except Exception as error:
                raise PublishError from error

        self._publish(await asyncio.to_thread(play_and_prepare))

    def _encode(self, step: Step) -> None:
        # The host plays one step at a time, so a new step is the last one that the writer has written.
        is_new = step.number >= len(self._earlier_hashes)
        step_hash = cast(LogWriter, self.match.journal).head if is_new else self._earlier_hashes[step.number]
        for seat_stream in self.seat_streams.values():
            seat_stream.add(step, step_hash)

    def _on_encoding_error(self, subscriber: object, step: Step, error: Exception) -> NoReturn:
        if step.number < len(self._earlier_hashes):
            raise error
        raise PublishError from error

    def _prepare(self) -> _Update:
        """Compute whose turn it is after the last step, and what that seat can do."""
        match, play = self.match, self.local_play
        if match.outcome:
            # Read the log now. A finished match's log is not locked, so a new match may replace the file.
            with open_log(play.path) as file:
                return _Update(match.last, file.read(), [], {}, {})
        choosing = [] if match.forced else [seat for seat in match.seats_to_move if seat in self.seat_streams]
        has_script = play.script is not None
        turns = {seat: self.seat_streams[seat].offer(play.offered_commands(seat), has_script) for seat in choosing}
        questions: dict[int, object] = {
            seat: (turn.legal, self._decision_of and call_for_seat(self._decision_of, seat, match.view(seat)))
            for seat, turn in turns.items()
        }
        # The order of the seats follows from the seed, which must stay secret.
        return _Update(match.last, None, sorted(match.seats_to_move), turns, questions)

    def _publish(self, update: _Update) -> None:
        self.step, self.full_log, self.is_over = update.step.number, update.full_log, update.full_log is not None
        self.decisions.update(update.step, update.seats_to_move, update.questions)
        for seat, seat_stream in self.seat_streams.items():
            seat_stream.publish(update.turns.get(seat, Turn()))
        self.announce()

    def clocks(self) -> dict[str, float]:
        """Return the seconds that each seat has left, for JSON."""
        return {str(seat): round(seconds, 1) for seat, seconds in sorted(self.decisions.seconds_left().items())}

    def status(self, seat_stream: SeatStream) -> dict[str, Any]:
        """Return whose turn it is, who is connected, and what this link can do."""
        seats = [
            {
                "name": printable(seat_name(self.match.opening.players, seat)),
                "bot": None if player == HUMAN else printable(player),
                "isConnected": seat in self.seat_streams and self.seat_streams[seat].connections > 0,
            }
            for seat, player in enumerate(self.local_play.players or [HUMAN], 1)
        ]
        decision = self.decisions.open.get(seat_stream.seat)
        return {
            "step": self.step,
            "isOver": self.is_over,
            "seat": seat_stream.seat,
            "toMove": self.decisions.seats_to_move,
            "since": self.step if decision is None else decision.since,
            "canResign": self._can_resign(seat_stream.seat),
            "canRematch": self.offers_rematch and self.is_over and seat_stream.seat != SPECTATOR,
            "rematch": self.rematch.get(seat_stream.seat),
            "isMine": seat_stream.turn.is_mine,
            "choices": seat_stream.turn.choices,
            "seats": seats,
            "spectators": self.seat_streams[SPECTATOR].connections,
        }


class PublishError(Exception):
    """A fatal error: a step is in the log, but cannot be sent to the clients. `__cause__` says why."""
