"""The client's side of a hosted match, for one seat. Line mode, the screens and bots use it like any other match."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fourheroes.core import HUMAN, SPECTATOR, IllegalCommand, InputError
from fourheroes.core.bots.next_command import BotRequest, NextCommand
from fourheroes.core.bots.players import Player
from fourheroes.core.definition.seats import Bot
from fourheroes.core.dice import NoDice
from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.journal import MemoryJournal
from fourheroes.core.engine.position import Position
from fourheroes.core.setup import fresh_seed
from fourheroes.events import Step, seat_name
from fourheroes.events.errors import brief
from fourheroes.replays import Damage
from fourheroes.tools.hosting.client import Client
from fourheroes.tools.hosting.kept_copy import KeptCopy
from fourheroes.tools.play.local_play import MovedOn, Play, kinds_of

REMOTE = "remote"


class JoinedMatch(BaseMatch[Any, Any]):
    """A match whose rules run on a host. Its state comes from the seat's copy. Only a local bot uses its seed."""

    def __init__(self, client: Client, copy: KeptCopy, seat: int, last_step: int) -> None:
        self.seat = seat
        self._client = client
        self._copy = copy
        self._steps = copy.steps()
        steps = [step for _, step in zip(range(last_step + 1), self._steps, strict=False)]
        if copy.log.seat != (seat if copy.log.game.seat_count else SPECTATOR):
            raise Damage(f"the host sends {copy.log.copy_in_words}, which is not this link's", copy.path)
        with self._reporting_bad_events():
            position = Position.after(copy.log.game, fresh_seed(), steps)
        super().__init__(position, MemoryJournal(steps))
        self.own_bots: dict[int, Bot[Any]] = {}
        self._next_command = NextCommand(self.game, self.seed, script=())

    def play(self, text: str) -> Step:
        """Send a command to the host, wait until the host sends its step back, and return that step."""
        if self._copy.is_ahead:
            raise MovedOn("the match has gone on meanwhile")
        answer = self._client.ask("play", {"step": self.step, "text": text.encode(errors="replace").decode()})
        if answer.status == 200:
            return self._receive_own_step(text)
        if answer.status == 409:
            self._check_no_step_is_lost()
            if answer.was_repeated:
                return self._receive_step()
            raise MovedOn(answer.reason)
        if answer.status in (413, 422, 500):
            raise IllegalCommand(answer.reason)
        raise InputError(f"the host has not taken the move: {answer.reason}")

    def play_next(self, players: Sequence[str] | None = None) -> Step | None:
        """Wait for the next step or let the bot here play it. Return None if the person here must choose."""
        if self.outcome:
            return None
        if self._copy.is_ahead or self.to_move != self.seat or self.forced:
            return self._receive_step()
        with self._lock:
            move = self._next_command.next_move(self._position, players or self.opening.players, self.own_bots)
        command = self._next_command.answer(move) if isinstance(move, BotRequest) else move
        try:
            return None if command is None else self.play(command)
        except MovedOn:
            return self._receive_step()
        except IllegalCommand as error:
            raise InputError(f"the host has not taken the bot's move for step {self.step + 1}: {error}") from None

    def _check_no_step_is_lost(self) -> None:
        last = self._client.ask("turn").data.get("step")
        if isinstance(last, int) and last < self.step:
            raise Damage(f"the host has gone back to step {last}, after it had told step {self.step}", self._copy.path)

    def _receive_step(self) -> Step:
        step = next(self._steps)
        with self._reporting_bad_events():
            self.append_recorded_step(step)
        return step

    def _receive_own_step(self, text: str) -> Step:
        """Read the step of a move that the host has accepted, and check that it records that same move."""
        expected, step = self._stored_form(text), self._receive_step()
        if expected is not None and step.command != expected:
            problem = f"the host has recorded {brief(step.command)} for step {step.number}, expected {brief(expected)}"
            raise Damage(problem, self._copy.path)
        return step

    def _stored_form(self, text: str) -> str | None:
        """Return a command as the log stores it, or None if only the host can know that, as for a random choice."""
        if not self.game.seat_count:
            return None
        try:
            with self._lock:
                return str(self._position.parse(text, NoDice("")))
        except InputError:
            return None

    @contextmanager
    def _reporting_bad_events(self) -> Iterator[None]:
        """Report an error in applying the host's events as a damaged copy."""
        try:
            yield
        except (LookupError, ValueError, TypeError, AttributeError, ArithmeticError) as error:
            raise Damage(f"the host sends events that do not fit together ({error})", self._copy.path) from error


class JoinedPlay(Play):
    """The `Play` of a joined match. People in the other seats count as remote players."""

    def __init__(self, match: JoinedMatch, player: Player, client: Client, path: str, has_script: bool) -> None:
        players = [REMOTE if kind == HUMAN else kind for kind in kinds_of(match.opening.players)]
        if match.seat != SPECTATOR and players:
            players[match.seat - 1] = player.kind
        if player.own_bot is not None:
            match.own_bots[match.seat] = player.own_bot
        super().__init__(match, players, path)
        self.script = _HostsScript() if has_script else None
        self._client = client
        client.on_news = lambda news: self.on_news(news)

    def offered_commands(self) -> list[str]:
        """In a game without seats, ask the host. Only it has the script and the dice."""
        if self.match.game.seat_count:
            return super().offered_commands()
        legal = self._client.ask("turn").data.get("legal")
        return [str(command) for command in legal] if isinstance(legal, list) else []

    def waiting_for(self, seat: int) -> str:
        if self.players[seat - 1] != REMOTE:
            return super().waiting_for(seat)
        away = self._client.ask("about").data.get("away")
        is_away = isinstance(away, list) and seat in away
        return f"Waiting for {seat_name(self.match.opening.players, seat)}{', who is not connected' * is_away}."

    def leave(self) -> None:
        self._client.close()


class _HostsScript:
    """A `Script` that leaves commands unchanged, because the host has the script and completes them."""

    def prompt(self, step: int) -> str:
        return "The host plays along with a file, which gives whatever you leave out."

    def complete(self, step: int, text: str) -> str:
        return text
