"""A match in progress. This is where the engine and the bots meet."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Self

from fourheroes.core.bots.asking import BotRequest
from fourheroes.core.bots.next_command import NextCommand
from fourheroes.core.definition.game import Game
from fourheroes.core.definition.inputs import Plan
from fourheroes.core.definition.seats import View
from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.journal import Journal, MemoryJournal
from fourheroes.core.engine.moves import Move
from fourheroes.core.engine.position import Position
from fourheroes.core.errors import IllegalCommand, InputError
from fourheroes.core.notebooks import notebook_html
from fourheroes.events import Opening, Step
from fourheroes.events.bus import ErrorHandler, log_failure
from fourheroes.events.errors import brief
from fourheroes.projections.fold import State


class Match(BaseMatch[State, View]):
    """A match whose rules and bots run in this process.

    `fourheroes.replays.start` begins a match from a game's name, and `Match.start` from a plan. Several threads may use
    one match: their commands run one at a time. As a context manager, it closes its log at the end.
    """

    def __init__(
        self,
        position: Position[State, Any, View],
        journal: Journal,
        on_error: ErrorHandler = log_failure,
        script: Iterable[str] = (),
    ) -> None:
        super().__init__(position, journal, on_error)
        self._next_command = NextCommand(self.game, self.seed, script)
        self._playing_out = threading.RLock()

    @classmethod
    def start(
        cls,
        game: Game[State, Any, View],
        opening: Plan | Opening,
        seed: str | int | None = None,
        journal: Journal | None = None,
        on_error: ErrorHandler = log_failure,
    ) -> Self:
        """Play step 0. A plan supplies its seed, script and bots. With an opening event, the default seed is 0."""
        plan = as_plan(opening, seed)
        position = Position.start(game, plan.opening, plan.seed)
        if journal is None:
            journal = MemoryJournal()
        journal.append(position.last)
        match = cls(position, journal, on_error, plan.script)
        match.own_bots.update(plan.own_bots)
        return match

    def __repr__(self) -> str:
        last = self.last
        if last.ending is None:
            return f"<Match of {self.game.name}, seed {self.seed}, after step {last.number}>"
        return f"<Match of {self.game.name}, seed {self.seed}, ended in step {last.number}: {last.ending.reason}>"

    _repr_html_ = notebook_html

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __deepcopy__(self, _: object) -> "Match[State, View]":
        return self.branch()

    def branch(self, step: int | None = None) -> "Match[State, View]":
        """Return a match that goes on from a step of this one; by default, from the last.

        It is in memory, has no subscribers, and does not change this match. It has the same seed, so the same commands
        give the same steps.
        """
        with self._lock:
            last, recorded = self.step, self.journal.steps()
        if step is not None and step not in range(last + 1):
            raise InputError(f"there is no step {brief(step)}, expected 0 to {last}")
        steps = list(recorded if step is None else islice(recorded, step + 1))
        branch = Match(Position.after(self.game, self.seed, steps), MemoryJournal(steps))
        branch.own_bots.update(self.own_bots)
        branch._next_command = self._next_command.branch()
        return branch

    def close(self) -> None:
        """Close the log, so that another writer can resume it. A match that ends does this by itself."""
        with self._lock:
            self._next_command.close()
            self.journal.close()

    def play(self, text: str, seat: int | None = None) -> Step:
        """Play one command. If it is illegal, or the rules or the journal fail, the match stays as it was.

        By default the command is that of the seat `to_move`. Any seat can give "resign" at any time.
        """
        with self._lock:
            step = self._play(self._position, text, seat)
        self._deliver()
        return step

    def time_out(self, seat: int) -> Step:
        """Record that a seat has run out of time. It plays the game's default move, or else forfeits."""
        with self._lock:
            move = self._position.move_after_timeout(seat)
        return self.play_move(move)

    def play_move(self, move: Move) -> Step:
        with self._lock:
            step = self._play(self._position, *move)
        self._deliver()
        return step

    def _play(
        self, position: Position[State, Any, View], text: str, seat: int | None = None, reason: str | None = None
    ) -> Step:
        try:
            command = position.parse(text, None, seat) if reason is None else None
        except IllegalCommand as error:
            # This comes before `parse_move`, because a bot cannot resign.
            if fault := self._next_command.fault_of_bot(position.last.number + 1, text, seat, error):
                raise fault from error
            command = None
        if command is None:
            command = position.parse_move(Move(text, seat, reason))
        step = self._commit(position.advance, command, None, seat, reason)
        if position.ending:
            self._next_command.close()
        return step

    def play_next(self, players: Sequence[str] | None = None) -> Step | None:
        """Play the next command if it is forced or a bot's, and return None if a person must give it."""
        return self._play_unattended(players) if self.game.seat_count else None

    def _play_unattended(self, players: Sequence[str] | None = None) -> Step | None:
        """Play the next command if it is forced, a bot's or the script's."""
        with self._lock:
            position = self._position
            move = self._next_command.next_move(self, position, players or self.opening.players)
            step = None if move is None or isinstance(move, BotRequest) else self._play(position, move)
        if isinstance(move, BotRequest):
            return self.play(self._next_command.answer(move), move.seat)
        self._deliver()
        return step

    def play_all(self, commands: Iterable[str]) -> Self:
        for command in commands:
            self.play(command)
        return self

    def play_out(self) -> Self:
        """Let the bots or the scenario play, until the match ends or a person is to move."""
        with self._playing_out:
            while self._play_unattended() is not None:
                pass
        return self

    def next_command(self, players: Sequence[str] | None = None) -> str | None:
        """Return the next command if it is forced, a bot's or the scenario's, and None if a person must give it.

        It is the command of the seat `to_move`. While a person is among several seats to move, the bots wait.
        By default the players are those that the match began with.
        """
        with self._lock:
            move = self._next_command.next_move(self, self._position, players or self.opening.players)
        # A bot thinks outside the lock, so that others can read the match meanwhile.
        return self._next_command.answer(move) if isinstance(move, BotRequest) else move


def as_plan(opening: Plan | Opening, seed: str | int | None) -> Plan:
    """Return a plan, or the plan of a bare opening event, with this seed if one is given."""
    plan = opening if isinstance(opening, Plan) else Plan(opening)
    return plan if seed is None else plan._replace(seed=str(seed))


def commands(match: Match[Any, Any], script: Iterable[str] = (), players: Sequence[str] | None = None) -> Iterator[str]:
    """Yield a match's commands: its own next command, or else one from `script`. Play each before taking the next.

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
