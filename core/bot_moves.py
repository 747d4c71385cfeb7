"""Asking a bot for its command, and blaming it for a bad one."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from fourheroes.core.dice import Dice
from fourheroes.core.errors import CodeError, IllegalCommand
from fourheroes.core.failures import BrokenPromise, code_error
from fourheroes.core.game import AnyGame
from fourheroes.core.seats import HUMAN, Bot
from fourheroes.events import player_kind
from fourheroes.events.errors import brief


def ask(bot: Bot[Any], view: Any, dice: Dice) -> str:
    dice.forget_seed()
    command = bot(view, dice)
    if not isinstance(command, str):
        raise BrokenPromise(f"gives {brief(command)}, expected the text of a command", bot)
    return command


def illegal_command_of(bot: Callable[..., object], text: str, error: IllegalCommand) -> BrokenPromise:
    return BrokenPromise(f"gives the illegal command {brief(text)}: {error}", bot)


@attrs.define
class BotsMove:
    """A command that a bot has chosen. If it turns out to be illegal, the fault is the bot's."""

    step: int
    text: str
    bot: Callable[..., Any]
    seat: int
    players: Sequence[str]

    def failure(self, error: BaseException, game: AnyGame, seed: str) -> CodeError:
        when = f"in step {self.step} of {game.name}, as {self.players[self.seat - 1]} in seat {self.seat}"
        if not (game.has_secrets and HUMAN in map(player_kind, self.players)):
            when += f", with the seed {seed}"
        failure = code_error(error, when)
        failure.seed, failure.seat = seed, self.seat
        return failure
