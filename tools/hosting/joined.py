"""The client's side of a hosted match, for one seat. Line mode, the screens and bots use it like any other match."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fourheroes.core import HUMAN, SPECTATOR, IllegalCommand, InputError
from fourheroes.core.bots.next_command import NextCommand
from fourheroes.core.bots.players import Player
from fourheroes.core.dice import NoDice
from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.journal import MemoryJournal
from fourheroes.core.engine.moves import RESIGN, is_resign
from fourheroes.core.engine.position import Position
from fourheroes.core.setup import fresh_seed
from fourheroes.events import Step, seat_name
from fourheroes.events.errors import brief
from fourheroes.replays import Damage
from fourheroes.tools.hosting.client import Answer, Client
from fourheroes.tools.hosting.kept_copy import KeptCopy
from fourheroes.tools.play.local_play import MovedOn, Play, kinds_of

REMOTE = "remote"


class JoinedMatch(BaseMatch[Any, Any]):
    """A match whose rules run on a host. Its state comes from the seat's copy. Only a local bot uses its seed."""

    def __init__(self, client: Client, copy: KeptCopy, seat: int, last_step: int) -> None:
        self.seat = seat
        self._client = client
        self.copy = copy
        self._steps = copy.steps()
        steps = [step for _, step in zip(range(last_step + 1), self._steps, strict=False)]
        if copy.log.seat != (seat if copy.log.game.seat_count else SPECTATOR):
            raise Damage(f"the host sends {copy.log.copy_in_words}, which is not this link's", copy.path)
        with self._reporting_bad_events():
            position = Position.after(copy.log.game, fresh_seed(), steps)
        super().__init__(position, MemoryJournal(steps))
        self._next_command = NextCommand(self.game, self.seed, script=())

    def play(self, text: str, seat: int | None = None) -> Step:
        """Send a command to the host, wait until the host sends its step back, and return that step."""
        if seat not in (None, self.seat):
            raise IllegalCommand(f"this link plays seat {self.seat}")
        stored = self._stored_form(text)
        answer = self.send(text)
        if answer.status == 200:
            return self._receive_own_step(answer.data.get("step"), stored)
        if answer.status == 409:
            last = self._last_step_of_the_host()
            if answer.was_repeated and last > self.step:
                return self._receive_until(last)
            raise MovedOn("the match has gone on meanwhile" if last > self.step else answer.reason)
        if answer.status in (413, 422, 500):
            raise IllegalCommand(answer.reason)
        raise InputError(f"the host has not taken the move: {answer.reason}")

    def send(self, text: str) -> Answer:
        return self._client.ask("play", {"step": self.step, "text": text.encode(errors="replace").decode()})

    def play_next(self, players: Sequence[str] | None = None) -> Step | None:
        """Wait for the next step or let the bot here play it. Return None if the person here must choose."""
        if self.outcome:
            return None
        if self.copy.is_ahead or self.seat not in self.seats_to_move or self.forced:
            return self._receive_step()
        if not self.game.seat_count:
            return None
        with self._lock:
            players = players or self.opening.players
            request = self._next_command.request_for(self.seat, self, self._position, players)
        try:
            return None if request is None else self._play_for_the_bot(self._next_command.answer(request))
        except MovedOn:
            return self._receive_step()
        except IllegalCommand as error:
            raise InputError(f"the host has not taken the bot's move for step {self.step + 1}: {error}") from None

    def _play_for_the_bot(self, text: str) -> Step:
        if is_resign(text) and self._stored_form(text) is None:
            raise IllegalCommand("a bot cannot resign")
        return self.play(text)

    def follow_copy(self, seat: int) -> Callable[[], list[bytes]]:
        """Give a program the very bytes that the host has sent."""
        given = 0

        def take() -> list[bytes]:
            nonlocal given
            first, given = given, self.step + 2
            return self.copy.pieces(first, given)

        return take

    def _last_step_of_the_host(self) -> int:
        last = self._client.ask("turn").data.get("step")
        if isinstance(last, int) and last < self.step:
            raise Damage(f"the host has gone back to step {last}, after it had told step {self.step}", self.copy.path)
        return last if isinstance(last, int) else self.step

    def _receive_step(self) -> Step:
        step = next(self._steps)
        with self._reporting_bad_events():
            self.append_recorded_step(step)
        if step.ending:
            self._next_command.close()
        return step

    def _receive_until(self, number: int) -> Step:
        """Read at least one step, and go on to the step with this number."""
        step = self._receive_step()
        while step.number < number and not step.ending:
            step = self._receive_step()
        return step

    def _receive_own_step(self, number: object, expected: str | None) -> Step:
        """Read on to the step of a move that the host has accepted, and check that it records that same move."""
        step = self._receive_until(number if isinstance(number, int) else 0)
        if expected is not None and step.command != expected:
            problem = f"the host has recorded {brief(step.command)} for step {step.number}, expected {brief(expected)}"
            raise Damage(problem, self.copy.path)
        return step

    def _stored_form(self, text: str) -> str | None:
        """Return a command as the log stores it, or None if only the host can know that, as for a random choice."""
        if not self.game.seat_count:
            return None
        try:
            with self._lock:
                return str(self._position.parse(text, NoDice(""), self.seat))
        except InputError:
            return None

    @contextmanager
    def _reporting_bad_events(self) -> Iterator[None]:
        """Report an error in applying the host's events as a damaged copy."""
        try:
            yield
        except (LookupError, ValueError, TypeError, AttributeError, ArithmeticError) as error:
            raise Damage(f"the host sends events that do not fit together ({error})", self.copy.path) from error


class JoinedPlay(Play):
    """The `Play` of a joined match. People in the other seats count as remote players."""

    match: JoinedMatch
    is_remote = True

    def __init__(self, match: JoinedMatch, player: Player, client: Client, path: str, has_script: bool) -> None:
        players = [REMOTE if kind == HUMAN else kind for kind in kinds_of(match.opening.players)]
        if match.seat != SPECTATOR and players:
            players[match.seat - 1] = player.kind
        if player.own_bot is not None:
            match.own_bots[match.seat] = player.own_bot
        super().__init__(match, players, path)
        self.script = _HostsScript() if has_script else None
        self._may_have_clock = True
        self._deadlines: tuple[object, dict[str, float]] = None, {}
        """When the host was last asked, and when the time of each seat runs out."""

        self._client = client
        client.on_news = lambda news: self.on_news(news)
        match.copy.on_growth = lambda: self.on_behind()

    @property
    def is_behind(self) -> bool:
        return self.match.copy.is_ahead

    def seconds_left(self, seat: int) -> float | None:
        """Ask the host once for each step and each time that it has been away, and count down from there."""
        moment = self.match.step, self._client.returns
        if self._may_have_clock and self._deadlines[0] != moment:
            clocks, now = self._client.ask("turn").data.get("clocks"), time.monotonic()
            self._may_have_clock = isinstance(clocks, dict)
            pairs = clocks.items() if isinstance(clocks, dict) else ()
            self._deadlines = moment, {key: now + left for key, left in pairs if isinstance(left, int | float)}
        deadline = self._deadlines[1].get(str(seat))
        return None if deadline is None else max(0, deadline - time.monotonic())

    def resign_while_waiting(self, seat: int) -> None:
        if (answer := self.match.send(RESIGN)).status != 200:
            raise IllegalCommand(answer.reason)

    def offered_commands(self, seat: int) -> list[str]:
        """In a game without seats, ask the host. Only it has the script and the dice."""
        if self.match.game.seat_count:
            return super().offered_commands(seat)
        legal = self._client.ask("turn").data.get("legal")
        return [str(command) for command in legal] if isinstance(legal, list) else []

    def waiting_for(self, seats: Sequence[int]) -> str:
        people = [seat for seat in sorted(seats) if self.players[seat - 1] == REMOTE]
        if not people:
            return super().waiting_for(seats)
        away = self._client.ask("about").data.get("away")
        names = [seat_name(self.match.opening.players, seat) for seat in people]
        notes = [", who is not connected" * (isinstance(away, list) and seat in away) for seat in people]
        return f"Waiting for {' and '.join(map(str.__add__, names, notes))}."

    def leave(self) -> None:
        self._client.close()


class _HostsScript:
    """A `Script` that leaves commands unchanged, because the host has the script and completes them."""

    def prompt(self, step: int) -> str:
        return "The host plays along with a file, which gives whatever you leave out."

    def complete(self, step: int, text: str) -> str:
        return text
