"""Asking a bot for its command, and reporting a bad command as the bot's fault."""

from collections.abc import Callable
from typing import Any

from fourheroes.core.definition.seats import Bot
from fourheroes.core.dice import Dice
from fourheroes.core.errors import IllegalCommand
from fourheroes.core.failures import ContractViolation
from fourheroes.events.errors import brief


def ask(bot: Bot[Any], view: Any, dice: Dice) -> str:
    dice.forget_seed()
    command = bot(view, dice)
    if not isinstance(command, str):
        raise ContractViolation(f"gives {brief(command)}, expected the text of a command", bot)
    return command


def illegal_command_of(bot: Callable[..., object], text: str, error: IllegalCommand) -> ContractViolation:
    return ContractViolation(f"gives the illegal command {brief(text)}: {error}", bot)
