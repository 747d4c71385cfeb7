"""A request for a bot's command, and the call of a bot that is a function."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from fourheroes.core.dice import Dice
from fourheroes.core.errors import IllegalCommand, InputError
from fourheroes.core.failures import ContractViolation
from fourheroes.events.errors import brief


@attrs.define
class BotRequest:
    """A request for a bot's command. It holds no live state, so the bot can run without the match's lock."""

    bot: Callable[..., object]
    view: Any
    dice: Dice
    step: int
    seat: int
    players: Sequence[str]
    takes_seat: bool


WHEN = "\0"
"""This stands for the step and the seed in an error message from a bot's own process, which knows neither."""


class Late(ContractViolation):
    """The failure of a bot that has not answered in time."""


class FailureElsewhere(Exception):
    """The failure of a bot, as its own process has described it."""

    def __init__(self, error: InputError) -> None:
        super().__init__(error)
        self._error = error

    def described(self, when: str) -> InputError:
        self._error.problem = self._error.problem.replace(WHEN, when)
        return self._error


def ask(bot: Callable[..., object], view: Any, dice: Dice, seat: int | None) -> str:
    """Call a bot. `seat` is None if it does not ask for its seat."""
    dice.forget_seed()
    command = bot(view, dice) if seat is None else bot(view, dice, seat=seat)
    if not isinstance(command, str):
        raise ContractViolation(f"gives {brief(command)}, expected the text of a command", bot)
    return command


def illegal_command_of(bot: Callable[..., object], text: str, error: IllegalCommand) -> ContractViolation:
    return ContractViolation(f"gives the illegal command {brief(text)}: {error}", bot)
