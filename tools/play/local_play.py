"""A match that people are playing on this machine, with its log. An undo continues the match in a new log."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from fourheroes.core import HUMAN, Dice, IllegalCommand, Match, Seats
from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.moves import is_resign
from fourheroes.core.engine.position import Position
from fourheroes.core.engine.secrets import why_secrets_are_unknown
from fourheroes.events import player_kind, seat_name
from fourheroes.replays import Log, fork, resume
from fourheroes.replays.storage.files import unused
from fourheroes.replays.storage.writer import LogWriter


def branch_name(path: str, step: int) -> str:
    """Return an unused name for a log that branches from a step of another log, such as duel-from-12.jsonl."""
    name = re.sub(r"(-from-[0-9]+(-[0-9]+)?)?(\.jsonl)?(\.gz)?$", "", Path(path).name, count=1, flags=re.IGNORECASE)
    return str(unused(Path(path).with_name(f"{name}-from-{step}.jsonl")))


def kinds_of(players: Sequence[str]) -> tuple[str, ...]:
    return tuple(player_kind(player) for player in players)


class MovedOn(IllegalCommand):
    """The error for a command that is out of turn, or that was meant for an earlier position."""


@runtime_checkable
class Script(Protocol):
    """A script that a person can play along with. It is not stored in the log, so `resume` needs its files."""

    def prompt(self, step: int) -> str:
        """Describe what the script contains for a step."""

    def complete(self, step: int, text: str) -> str:
        """Return a person's command for a step, with the missing parts filled in from the script."""


class Play:
    """A match in progress, with its players and its file. The screens and line mode work with this class."""

    is_remote = False
    """Whether the rules run on a host, where others may move at any time."""

    def __init__(self, match: BaseMatch[Any, Any], players: Sequence[str], path: str) -> None:
        self.match = match
        self.players = kinds_of(players)
        self._path = path
        self.script: Script | None = None
        self.on_news: Callable[[str], object] = lambda news: None
        """A callback for status messages that are not part of the match. It may be called on any thread."""

        self.on_behind: Callable[[], object] = lambda: None
        """A callback for the arrival of other players' moves. It may be called on any thread."""

    @property
    def why_no_undo(self) -> str | None:
        return "a hosted match cannot go back"

    def undo(self) -> str:
        raise IllegalCommand(self.why_no_undo or "")

    def leave(self) -> None:
        """Stop waiting for remote players."""

    @property
    def person_to_move(self) -> int | None:
        """The seat of the person here who is asked next, or None if no person here is to move."""
        players = self.players or [HUMAN]
        return next((seat for seat in self.match.seats_to_move if players[seat - 1] == HUMAN), None)

    @property
    def is_behind(self) -> bool:
        """Whether others have made moves that `match` does not have yet. That only happens in a hosted match."""
        return False

    def seconds_left(self, seat: int) -> float | None:
        """Return the time that a seat has left for its move, or None if no clock is running for it."""
        return None

    def would_resign(self, text: str, seat: int) -> bool:
        """Tell whether a text resigns the match, and is not one of the game's own commands."""
        is_own_command = any(map(is_resign, self.match.legal(seat))) if self.players else False
        return is_resign(text) and len(self.players) > 1 and not is_own_command

    def resign_while_waiting(self, seat: int) -> None:
        """Resign for a seat while another thread waits in `match.play_next`."""
        raise IllegalCommand("a bot is moving; resign when it is your turn")

    def offered_commands(self, seat: int) -> list[str]:
        """Return the commands that a screen offers to a person who is to move."""
        match, seats = self.match, self.match.game.seats
        if isinstance(seats, Seats):
            return match.legal(seat)
        if self.script is not None and seats.propose is not None:
            return [self.complete("")]
        return seats.offered_commands(match.view(), Dice(match.seed, "proposal", match.step + 1))

    def waiting_for(self, seats: Sequence[int]) -> str:
        """Say what the match is waiting for, while only seats are to move that no person here plays."""
        seat = seats[0]
        return f"{seat_name(self.match.opening.players, seat)} ({self.players[seat - 1]}) is thinking..."

    def complete(self, text: str) -> str:
        """Return the whole command that a person's text stands for."""
        return self.script.complete(self.match.step + 1, text) if self.script else text


class LocalPlay(Play):
    """A `Play` whose rules run on this machine. `match` and `path` change when a move is undone."""

    match: Match

    def __init__(
        self, match: Match, players: Sequence[str], path: str, logs: ExitStack, typed: Sequence[str] | None = None
    ) -> None:
        """`logs` closes the logs that undo opens. `typed` is the `--players` for `resume`, if it needs that option."""
        super().__init__(match, players, path)
        self.typed = typed
        self.script_files: Sequence[str] = ()
        self._logs = logs
        self._undone: tuple[str, int] | None = None
        """After an undo: the log that has the steps which were taken back, and the step that play went on from."""

    @property
    def path(self) -> str:
        """The current path of the log. If the log is deleted, its writer continues under a new name."""
        journal = self.match.journal
        return str(journal.path) if isinstance(journal, LogWriter) else self._path

    def close(self) -> None:
        """Close the log of the match that is being played now, and any earlier ones."""
        self.match.close()
        self._logs.close()

    def follow(self, script: Iterable[str], files: Sequence[str]) -> None:
        """Let the person play along with the script from these files, if it is a `Script`."""
        if isinstance(script, Script):
            self.script, self.script_files = script, files

    @property
    def why_no_undo(self) -> str | None:
        if self.players and self.players.count(HUMAN) != 1:
            return "undo is for one person against bots"
        if why_secrets_are_unknown(self.match.game):
            return f"undo could give away secrets: {self.match.game.name} has its own view, but it has no Seats.conceal"
        if self.match.secret:
            return "undo would let you use what you have learnt of hidden things"
        return None

    def undo(self) -> str:
        """Undo the person's last move, and return a message about it. The old log keeps every step."""
        if self.why_no_undo is not None:
            raise IllegalCommand(self.why_no_undo)
        step = self._last_own_step()
        if step is None:
            raise IllegalCommand("there is no move of yours to take back")
        old_match, old_path, path = self.match, self.path, branch_name(self.path, step - 1)
        fork(Log(old_path, old_match.game), step - 1, path)
        self.match = self._logs.enter_context(resume(Log(path, old_match.game)))
        self.match.own_bots.update(old_match.own_bots)
        old_match.close()
        if self._undone is not None and self._undone[1] == old_match.step and Path(self._undone[0]).exists():
            # Nothing was played since the last undo, so its file is only the start of the log before it.
            Path(old_path).unlink()
            old_path = self._undone[0]
        self._undone = old_path, step - 1
        return f"Step {step} is taken back. Saving to {path}; {old_path} stays as it was."

    def _last_own_step(self) -> int | None:
        """Return the number of the last step that the person chose, ignoring bots' moves and forced commands."""
        game, steps = self.match.game, iter(self.match.journal.steps())
        if not isinstance(game.seats, Seats):
            return self.match.step or None
        position, found = Position.after(game, self.match.seed, [next(steps)]), None
        for step in steps:
            if not game.seats.forced(position.state) and self.players[(step.seat or position.to_move()) - 1] == HUMAN:
                found = step.number
            position.apply_step(step)
        return found
