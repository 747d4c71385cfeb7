"""The commands that no person gives: those of a script, forced ones, and those of bots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import islice
from typing import Any, Self

import attrs

from fourheroes.core.bots.own_bots import BotFile
from fourheroes.core.bots.players import find_bot
from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.seats import HUMAN, Bot, Seats
from fourheroes.core.dice import Dice
from fourheroes.core.engine.position import AnyPosition
from fourheroes.core.errors import CodeError, IllegalCommand, InputError
from fourheroes.core.failures import FAILURES, ContractViolation, code_error
from fourheroes.events import player_kind
from fourheroes.events.errors import brief


@attrs.define
class BotRequest:
    """A request for a bot's command. It holds no live state, so the bot can run without the match's lock."""

    bot: Bot[Any]
    view: Any
    dice: Dice
    step: int
    seat: int
    players: Sequence[str]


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
        self._last_move: BotsMove | None = None

    def branch(self) -> Self:
        """Return a copy for a branch of the match. The two share the script."""
        clone = copy(self)
        clone._last_move = None
        return clone

    def next_move(
        self, position: AnyPosition, players: Sequence[str], own_bots: Mapping[int, Bot[Any]]
    ) -> str | BotRequest | None:
        """Return the next command, or a request for a bot. Return None at the end, or if a person must move."""
        if position.ending:
            return None
        seats, step = self._game.seats, position.last.number + 1
        if not isinstance(seats, Seats):
            return self._scripted(step)
        try:
            if forced := seats.forced(position.state):
                return forced
            seat = seats.checked_seat_to_move(position.state, position.seat_count)
            bot = self._bot_in(seat, players, own_bots)
            if bot is None:
                return None
            dice = Dice(f"{self._seed}/seat/{seat}/{step}")
            if seats.sample is not None or bot != seats.random_command:
                return BotRequest(bot, seats.view(position.state, seat), dice, step, seat, players)
            # Picking from the list needs no view, and `parse` may use the same list.
            legal = position.choices(seats)
            command = legal[0] if len(legal) == 1 else legal[dice.below(len(legal))]
            self._last_move = step, command, seats.legal, seat, players
            return command
        except InputError:
            raise
        except FAILURES as error:
            raise position.failure(error, step) from error

    def answer(self, request: BotRequest) -> str:
        """Call the bot of a request, and return its command."""
        try:
            command = ask(request.bot, request.view, request.dice)
        except FAILURES as error:
            raise self._failure(error, request.step, request.seat, request.players) from error
        self._last_move = request.step, command, request.bot, request.seat, request.players
        return command

    def fault_of_bot(self, step: int, text: str, error: IllegalCommand) -> CodeError | None:
        """Describe an illegal command as the fault of the bot that chose it, or return None if no bot did."""
        if self._last_move is None or self._last_move[:2] != (step, text):
            return None
        _, _, bot, seat, players = self._last_move
        return self._failure(illegal_command_of(bot, text, error), step, seat, players)

    def _failure(self, error: BaseException, step: int, seat: int, players: Sequence[str]) -> CodeError:
        when = f"in step {step} of {self._game.name}, as {players[seat - 1]} in seat {seat}"
        if not (self._game.has_secrets and HUMAN in map(player_kind, players)):
            when += f", with the seed {self._seed}"
        failure = code_error(error, when)
        failure.seed, failure.seat = self._seed, seat
        return failure

    def _bot_in(self, seat: int, players: Sequence[str], own_bots: Mapping[int, Bot[Any]]) -> Bot[Any] | None:
        """Return the bot that plays a seat, or None if a person does."""
        if seat in own_bots:
            bot = own_bots[seat]
            return bot.load() if isinstance(bot, BotFile) else bot
        player = players[seat - 1]
        if player not in self._bots:
            kind = player_kind(player)
            self._bots[player] = None if kind == HUMAN else find_bot(self._game, kind, seat)
        return self._bots[player]

    def _scripted(self, step: int) -> str | None:
        """Return a step's command in a game without seats. The script is read only as far as it is needed."""
        if step > len(self._drawn):
            self._drawn += islice(self._script, step - len(self._drawn))
        return self._drawn[step - 1] if step <= len(self._drawn) else None


def ask(bot: Bot[Any], view: Any, dice: Dice) -> str:
    dice.forget_seed()
    command = bot(view, dice)
    if not isinstance(command, str):
        raise ContractViolation(f"gives {brief(command)}, expected the text of a command", bot)
    return command


def illegal_command_of(bot: Callable[..., object], text: str, error: IllegalCommand) -> ContractViolation:
    return ContractViolation(f"gives the illegal command {brief(text)}: {error}", bot)
