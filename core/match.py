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
    """A match in progress, whose rules and bots run in this process.

    Do not call the constructor. Use `fourheroes.replays.start` to begin a match from the name of a game, or
    `Match.start` to begin one from a `Plan`.

    Several threads may use one match, and their commands then run one at a time. In a `with` statement, the match
    closes its log at the end of the block.

    Fields:
        game: The `Game` that is being played.
        opening: The opening event.
        seed: The seed, as a string.
        journal: The storage of the steps, in memory or in a log. `journal.steps()` returns all the steps so far.
        own_bots: A dict from seats to bots, which play in place of the bots that the opening event names.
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
        """Start a match, and return it after step 0 has been played.

        `opening` is a `Plan` or an opening event. A plan supplies the seed, the script and the bots, but `seed`
        overrides its seed. With an opening event, the default seed is 0.

        By default the steps are kept in memory. To write them to a log, use `fourheroes.replays.record`. `on_error` is
        called if a subscriber raises an exception.
        """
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
        """Return a new match that continues from a step of this one. By default that is the last step.

        The new match is kept in memory and has no subscribers, and playing it does not change this match. It has the
        same seed, so the same commands give the same steps. A step that does not exist raises an `InputError`.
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
        """Play one command, and return the new `Step`.

        `seat` is the seat that gives the command, and by default it is `to_move`. In a match of two or more seats, any
        seat can give the command "resign" at any time.

        This raises an `IllegalCommand` if the rules refuse the command, a `CodeError` if the code of the game fails,
        and a `LogError` if the log cannot be written. The match then stays as it was.
        """
        with self._lock:
            step = self._play(self._position, text, seat)
        self._deliver()
        return step

    def time_out(self, seat: int) -> Step:
        """Record that a seat has run out of time, and return the new `Step`.

        The command from `Seats.default` is played for the seat. If there is no such legal command, the seat forfeits.
        """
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
        """Play the next command if it is forced or a bot chooses it, and return the new `Step`.

        This returns None if a person must give the command, if the match is over, or if the game has no seats.
        `players` is the same as for `next_command`.
        """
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
        """Play each of the commands in order, as `play` does, and return this match."""
        for command in commands:
            self.play(command)
        return self

    def play_out(self) -> Self:
        """Let the bots or the script play until the match ends or a person is to move, and return this match."""
        with self._playing_out:
            while self._play_unattended() is not None:
                pass
        return self

    def next_command(self, players: Sequence[str] | None = None) -> str | None:
        """Return the next command without playing it, if it is forced or comes from a bot or the script.

        The command is for the seat `to_move`. The result is None if a person must give the command, or if the match is
        over. If several seats are to move and one of them is a person, the bots wait for that person.

        `players` says who sits in each seat. By default these are the players that the match began with.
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
    """Yield the commands for a match, one at a time. You must play each command before you take the next.

    Each command is the result of `match.next_command(players)`. Where a person would have to move, the next item of
    `script` is used. The iteration stops when the match ends or the script runs out.
    """
    rest = iter(script)
    while True:
        command = match.next_command(players)
        if command is None and not match.outcome:
            command = next(rest, None)
        if command is None:
            return
        yield command
