"""The commands that no person gives: those of a script, forced ones, and those of bots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from itertools import islice
from typing import Any, Self

from fourheroes.core.bot_moves import BotsMove, ask, illegal_command_of
from fourheroes.core.dice import Dice, first_roll
from fourheroes.core.engine import AnyPosition
from fourheroes.core.errors import CodeError, IllegalCommand, InputError
from fourheroes.core.failures import FAILURES
from fourheroes.core.own_bots import BotFile
from fourheroes.core.players import find_bot
from fourheroes.core.seats import HUMAN, Bot, Seats
from fourheroes.events import player_kind

Thinking = Callable[[], str]
"""Lets a bot think, and returns its command. It reads no live state, so it needs no lock."""


class Movers:
    """Finds one match's next command, wherever that is not up to a person."""

    def __init__(self, script: Iterable[str]) -> None:
        self._script = iter(script)
        self._drawn: list[str] = []
        self._bots: dict[str, Bot[Any] | None] = {}
        self._last_move: BotsMove | None = None

    def branch(self) -> Self:
        """Return the movers for a branch of the match. The two share the script."""
        twin = copy(self)
        twin._last_move = None
        return twin

    def next_move(
        self, position: AnyPosition, players: Sequence[str], own_bots: Mapping[int, Bot[Any]]
    ) -> str | Thinking | None:
        """Return the next command, or a bot's thinking about it. Return None at the end, or if a person must move."""
        if position.ending:
            return None
        seats, step = position.game.seats, position.last.number + 1
        if not isinstance(seats, Seats):
            return self._scripted(step)
        try:
            if forced := seats.forced(position.state):
                return forced
            seat = position.to_move()
            if seat in own_bots:
                bot = _loaded(own_bots[seat])
            else:
                player = players[seat - 1]
                if player not in self._bots:
                    kind = player_kind(player)
                    self._bots[player] = None if kind == HUMAN else find_bot(position.game, kind, seat)
                bot = self._bots[player]
            if bot is None:
                return None
            stream = f"{position.seed}/seat/{seat}/{step}"
            if seats.sample is None and bot == seats.random_command:
                # Picking from the list needs no view, and `parse` may use the same list.
                legal = position.choices(seats)
                command = legal[0] if len(legal) == 1 else legal[first_roll(stream, len(legal))]
                if position.game.rules.parse is not None:
                    self._last_move = BotsMove(step, command, seats.legal, seat, players)
                return command
            view = seats.view(position.state, seat)
        except InputError:
            raise
        except FAILURES as error:
            raise position.failure(error, step) from error
        return partial(self._think, position, BotsMove(step, "", bot, seat, players), view, Dice(stream))

    def fault_of_bot(self, position: AnyPosition, text: str, error: IllegalCommand) -> CodeError | None:
        """Describe an illegal command as the fault of the bot that chose it, or return None if no bot did."""
        move = self._last_move
        if move is None or (move.step, move.text) != (position.last.number + 1, text):
            return None
        return move.failure(illegal_command_of(move.bot, text, error), position.game, position.seed)

    def _think(self, position: AnyPosition, move: BotsMove, view: object, dice: Dice) -> str:
        try:
            move.text = ask(move.bot, view, dice)
        except FAILURES as error:
            raise move.failure(error, position.game, position.seed) from error
        self._last_move = move
        return move.text

    def _scripted(self, step: int) -> str | None:
        """Return a step's command in a game without seats. The script is drawn only as far as it is needed."""
        if step > len(self._drawn):
            self._drawn += islice(self._script, step - len(self._drawn))
        return self._drawn[step - 1] if step <= len(self._drawn) else None


def _loaded(bot: Bot[Any]) -> Bot[Any] | None:
    return bot.load() if isinstance(bot, BotFile) else bot
