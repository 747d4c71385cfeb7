"""A hosted match: it plays moves one at a time, runs the bots, and sends each link only what that link may know."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, cast

from fourheroes.core import HUMAN, SPECTATOR
from fourheroes.events import Step, seat_name
from fourheroes.projections import printable
from fourheroes.replays import Log
from fourheroes.replays.storage.writer import LogWriter
from fourheroes.tools.background import in_the_background
from fourheroes.tools.hosting.seat_stream import SeatStream, Turn
from fourheroes.tools.play.local_play import LocalPlay, MovedOn

BOTS_PAUSE = 0.05
"""A bot waits this many seconds before it thinks, so that the last move reaches everyone first."""


class _Update(NamedTuple):
    """What is published to the clients after a step."""

    step: int
    full_log: bytes | None
    """The whole log, or None until the match is over."""

    to_move: int
    turns: dict[int, Turn]


class HostedMatch:
    """A match with a stream for each link. Clients' data changes only on the event loop, after the step is logged."""

    def __init__(self, local_play: LocalPlay) -> None:
        self.local_play = local_play
        self.match = local_play.match
        people = [seat for seat, player in enumerate(local_play.players or [HUMAN], 1) if player == HUMAN]
        self.seat_streams = {seat: SeatStream(self.match.game, seat) for seat in [*people, SPECTATOR]}
        self._changed = asyncio.Event()
        self._moving = asyncio.Lock()
        self._earlier_hashes = [frame.end.hash for frame in self.log.reader.frames()]
        self.match.subscribe(self._encode, Step, catch_up=True, on_error=self._on_encoding_error)
        self._publish(self._prepare())

    @property
    def log(self) -> Log:
        return Log(self.local_play.path, self.match.game)

    def changes(self) -> asyncio.Event:
        """Return an event that is set at the next step, or when a client connects or disconnects."""
        return self._changed

    def announce(self) -> None:
        """Wake every task that is waiting on `changes`."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def play(self, seat: int, step: int, text: str) -> int:
        """Play a seat's command if `step` is the last step. Return the new step's number once it is on disk."""
        async with self._moving:
            if self.is_over:
                raise MovedOn("the match is over")
            if step != self.step:
                raise MovedOn(f"the last step is {self.step}, not {step}")
            if not self.seat_streams[seat].turn.is_mine:
                raise MovedOn("a spectator has no moves" if seat == SPECTATOR else "it is not your turn")
            await self._play(lambda: self.local_play.complete(text))
            return self.step

    async def let_bots_play(self) -> None:
        """Play each step that no person chooses, until the match is over."""
        while not self.is_over:
            if any(seat_stream.turn.is_mine for seat_stream in self.seat_streams.values()):
                await self.changes().wait()
            else:
                await self._play_for_a_bot()

    async def _play_for_a_bot(self) -> None:
        await asyncio.sleep(BOTS_PAUSE)
        command = await in_the_background(lambda: self.match.next_command(self.local_play.players))
        assert command is not None
        async with self._moving:
            await self._play(lambda: command)

    async def _play(self, command: Callable[[], str]) -> None:
        await asyncio.to_thread(lambda: self.match.play(command()))
        try:
            update = await asyncio.to_thread(self._prepare)
        except Exception as error:
            raise PublishError from error
        self._publish(update)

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
        match = self.match
        turns = dict.fromkeys(self.seat_streams, Turn())
        if match.outcome:
            # Read the log now. A finished match's log is not locked, so a new match may replace the file.
            return _Update(match.step, Path(self.local_play.path).read_bytes(), SPECTATOR, turns)
        if match.to_move in self.seat_streams and not match.forced:
            has_script = self.local_play.script is not None
            legal = self.local_play.offered_commands()
            turns[match.to_move] = self.seat_streams[match.to_move].offer(legal, has_script)
        return _Update(match.step, None, match.to_move, turns)

    def _publish(self, update: _Update) -> None:
        self.step, self.to_move, self.full_log = update.step, update.to_move, update.full_log
        self.is_over = update.full_log is not None
        for seat, seat_stream in self.seat_streams.items():
            seat_stream.publish(update.turns[seat])
        self.announce()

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
        return {
            "step": self.step,
            "isOver": self.is_over,
            "seat": seat_stream.seat,
            "toMove": self.to_move,
            "isMine": seat_stream.turn.is_mine,
            "choices": seat_stream.turn.choices,
            "seats": seats,
            "spectators": self.seat_streams[SPECTATOR].connections,
        }


class PublishError(Exception):
    """A fatal error: a step is in the log, but cannot be sent to the clients. `__cause__` says why."""
