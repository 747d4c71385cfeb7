"""The commands that no person gives: those of a script, forced ones, and those of bots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import islice
from typing import Any, Self

import attrs

from fourheroes.core.bots.own_bots import BotFile
from fourheroes.core.bots.players import find_bot
from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.rules import takes_seat
from fourheroes.core.definition.seats import HUMAN, Bot, Seats
from fourheroes.core.dice import Dice
from fourheroes.core.engine.moves import Move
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
    takes_seat: bool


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
        self._takes_seat: dict[int, tuple[Bot[Any], bool]] = {}
        """By seat, the last bot there and whether it asks for its seat."""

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
            seats_to_move = position.seats_to_move()
            if len(seats_to_move) > 1 and any(_is_person(seat, players, own_bots) for seat in seats_to_move):
                return None
            seat = seats_to_move[0]
            bot = self._bot_in(seat, players, own_bots)
            if bot is None:
                return None
            dice = Dice(f"{self._seed}/seat/{seat}/{step}")
            if seats.sample is not None or bot != seats.random_command:
                return self._request(bot, position, seat, players, dice)
            # Picking from the list needs no view, and `parse` may use the same list.
            legal = position.choices(seats)
            command = legal[0] if len(legal) == 1 else legal[dice.below(len(legal))]
            self._last_move = step, command, seats.legal, seat, players
            return command
        except InputError:
            raise
        except FAILURES as error:
            raise position.failure(error, step) from error

    def request_for(
        self, seat: int, position: AnyPosition, players: Sequence[str], own_bots: Mapping[int, Bot[Any]]
    ) -> BotRequest | None:
        """Return the request for one seat that is to move, whoever else is. Return None if a person plays it."""
        bot, dice = self._bot_in(seat, players, own_bots), Dice(self._seed, "seat", seat, position.last.number + 1)
        return None if bot is None else self._request(bot, position, seat, players, dice)

    def _request(
        self, bot: Bot[Any], position: AnyPosition, seat: int, players: Sequence[str], dice: Dice
    ) -> BotRequest:
        if seat not in self._takes_seat or self._takes_seat[seat][0] is not bot:
            self._takes_seat[seat] = bot, takes_seat(bot)
        view = self._game.seats.view(position.state, seat)
        return BotRequest(bot, view, dice, position.last.number + 1, seat, players, self._takes_seat[seat][1])

    def answer(self, request: BotRequest) -> str:
        """Call the bot of a request, and return its command."""
        try:
            command = ask(request.bot, request.view, request.dice, request.seat if request.takes_seat else None)
        except FAILURES as error:
            raise self._failure(error, request.step, request.seat, request.players) from error
        self._last_move = request.step, command, request.bot, request.seat, request.players
        return command

    def has_chosen(self, step: int, move: Move) -> bool:
        """Tell whether a move for this step is the one that a bot has just chosen."""
        last = self._last_move
        if last is None or last[0] != step or move.reason is not None:
            return False
        return last[1] == move.text and move.seat in (None, last[3])

    def fault_of_bot(self, error: IllegalCommand) -> CodeError:
        """Describe the refusal of the command that a bot has just chosen as that bot's fault."""
        assert self._last_move is not None
        step, text, bot, seat, players = self._last_move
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


def _is_person(seat: int, players: Sequence[str], own_bots: Mapping[int, Bot[Any]]) -> bool:
    return seat not in own_bots and player_kind(players[seat - 1]) == HUMAN


def ask(bot: Callable[..., object], view: Any, dice: Dice, seat: int | None) -> str:
    """Call a bot. `seat` is None if it does not ask for its seat."""
    dice.forget_seed()
    command = bot(view, dice) if seat is None else bot(view, dice, seat=seat)
    if not isinstance(command, str):
        raise ContractViolation(f"gives {brief(command)}, expected the text of a command", bot)
    return command


def illegal_command_of(bot: Callable[..., object], text: str, error: IllegalCommand) -> ContractViolation:
    return ContractViolation(f"gives the illegal command {brief(text)}: {error}", bot)
