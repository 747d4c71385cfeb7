"""The commands that no person gives: those of a script, forced ones, and those of bots."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from fourheroes.core.bots.asking import BotRequest, FailureElsewhere, Late, ask, illegal_command_of
from fourheroes.core.bots.own_bots import BotFile, BotProgram, OwnBot, SeparateBot
from fourheroes.core.bots.players import find_bot
from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.rules import takes_seat
from fourheroes.core.definition.seats import HUMAN, Bot, Seats
from fourheroes.core.dice import Dice
from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.position import AnyPosition
from fourheroes.core.errors import CodeError, IllegalCommand, InputError
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.events import player_kind

if TYPE_CHECKING:
    from fourheroes.core.bots.sessions import Session

AnyMatch = BaseMatch[Any, Any]

BotsMove = tuple[int, str, Callable[..., object], int, Sequence[str]]
"""A bot's move: its step and command, and (for error messages) the bot's function, its seat and the players."""


class NextCommand:
    """The source of a match's next command, whenever a person does not have to give it."""

    def __init__(self, game: AnyGame, seed: str, script: Iterable[str]) -> None:
        self._game = game
        self._seed = seed
        self._script = iter(script)
        self._drawn: list[str] = []
        self._bots: dict[str, Bot[Any] | None] = {}
        self._takes_seat: dict[int, tuple[object, bool]] = {}
        """By seat, the last bot there and whether it asks for its seat."""

        self._sessions: dict[int, Session] = {}
        self._last_move: BotsMove | None = None

    def branch(self) -> Self:
        """Return a copy for a branch of the match. The two share the script, and no bot's process."""
        clone = copy(self)
        clone._sessions, clone._last_move = {}, None
        return clone

    def close(self) -> None:
        """Give up the processes of the bots. They are taken again if the match goes on."""
        for session in self._sessions.values():
            session.close()

    def next_move(self, match: AnyMatch, position: AnyPosition, players: Sequence[str]) -> str | BotRequest | None:
        """Return the next command, or a request for a bot. Return None at the end, or if a person must move."""
        if position.ending:
            return None
        seats, step = self._game.seats, position.last.number + 1
        if not isinstance(seats, Seats):
            return self._scripted(step)
        try:
            if forced := seats.forced(position.state):
                return forced
            seats_to_move = position.seats_to_move()
            if len(seats_to_move) > 1 and any(self._bot_in(each, match, players) is None for each in seats_to_move):
                return None
            seat = seats_to_move[0]
            if seats.sample is not None or self._bot_in(seat, match, players) != seats.random_command:
                return self.request_for(seat, match, position, players)
            # Picking from the list needs no view, and `parse` may use the same list.
            legal = position.choices(seats, seat)
            command = legal[0 if len(legal) == 1 else Dice(f"{self._seed}/seat/{seat}/{step}").below(len(legal))]
            self._last_move = step, command, seats.legal, seat, players
            return command
        except InputError:
            raise
        except FAILURES as error:
            raise position.failure(error, step) from error

    def request_for(
        self, seat: int, match: AnyMatch, position: AnyPosition, players: Sequence[str]
    ) -> BotRequest | None:
        """Return the request for one seat that is to move, whoever else is. Return None if a person plays it."""
        found, step = self._bot_in(seat, match, players), position.last.number + 1
        if found is None:
            return None
        bot = self._session_of(found, seat, match) if isinstance(found, SeparateBot) else found
        if seat not in self._takes_seat or self._takes_seat[seat][0] is not bot:
            self._takes_seat[seat] = bot, takes_seat(bot)
        view, dice = self._game.seats.view(position.state, seat), Dice(f"{self._seed}/seat/{seat}/{step}")
        return BotRequest(bot, view, dice, step, seat, players, self._takes_seat[seat][1])

    def answer(self, request: BotRequest) -> str:
        """Call the bot of a request, and return its command."""
        try:
            command = ask(request.bot, request.view, request.dice, request.seat if request.takes_seat else None)
        except FAILURES as error:
            if isinstance(error, InputError) and request.bot is self._sessions.get(request.seat):
                # The program cannot be started at all, which is no fault of the bot's play.
                raise
            raise self._failure(error, request.step, request.seat, request.players) from error
        self._last_move = request.step, command, request.bot, request.seat, request.players
        return command

    def fault_of_bot(self, step: int, text: str, seat: int | None, error: IllegalCommand) -> CodeError | None:
        """Describe an illegal command as the fault of the bot that chose it, or return None if no bot did."""
        if self._last_move is None or self._last_move[:2] != (step, text) or seat not in (None, self._last_move[3]):
            return None
        _, _, bot, seat, players = self._last_move
        if seat in self._sessions:
            self._sessions[seat].close(has_failed=True)
        return self._failure(illegal_command_of(bot, text, error), step, seat, players)

    def _failure(self, error: BaseException, step: int, seat: int, players: Sequence[str]) -> CodeError:
        when = f"in step {step} of {self._game.name}, as {players[seat - 1]} in seat {seat}"
        if not (self._game.has_secrets and HUMAN in map(player_kind, players)):
            when += f", with the seed {self._seed}"
        if isinstance(error, FailureElsewhere):
            described = error.described(when)
            failure = CodeError(described.problem, described.file, described.line)
        else:
            failure = code_error(error, when)
        failure.seed, failure.seat, failure.is_late = self._seed, seat, isinstance(error, Late)
        return failure

    def _bot_in(self, seat: int, match: AnyMatch, players: Sequence[str]) -> OwnBot | None:
        """Return the bot that plays a seat, or None if a person does."""
        if seat in match.own_bots:
            bot: OwnBot = match.own_bots[seat]
            return bot
        player = players[seat - 1]
        if player not in self._bots:
            kind = player_kind(player)
            self._bots[player] = None if kind == HUMAN else find_bot(self._game, kind, seat)
        return self._bots[player]

    def _session_of(self, bot: SeparateBot, seat: int, match: AnyMatch) -> "Session":
        # These are imported here, so that a command without such a bot starts without them.
        from fourheroes.core.bots.file_session import FileSession
        from fourheroes.core.bots.program_session import ProgramSession

        if seat not in self._sessions or self._sessions[seat].bot is not bot:
            if isinstance(bot, BotProgram):
                self._sessions[seat] = ProgramSession(bot, self._game, match.follow_copy(seat))
            else:
                assert isinstance(bot, BotFile)
                self._sessions[seat] = FileSession(bot, self._game)
        return self._sessions[seat]

    def _scripted(self, step: int) -> str | None:
        """Return a step's command in a game without seats. The script is read only as far as it is needed."""
        if step > len(self._drawn):
            self._drawn += islice(self._script, step - len(self._drawn))
        return self._drawn[step - 1] if step <= len(self._drawn) else None
