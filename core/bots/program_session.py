"""The session of a bot that is a program, in any language."""

import os
from collections.abc import Callable
from copy import copy
from typing import Any, ClassVar, cast

import orjson

from fourheroes.core.bots.asking import Late
from fourheroes.core.bots.own_bots import BotProgram, SeparateBot
from fourheroes.core.bots.sessions import Session
from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.seats import Seats
from fourheroes.core.dice import Dice
from fourheroes.core.errors import InputError
from fourheroes.core.failures import ContractViolation, Place
from fourheroes.core.workers.children import why_it_cannot_start
from fourheroes.core.workers.line_process import LineProcess, NoAnswer, TooLate
from fourheroes.events.errors import brief
from fourheroes.projections import snapshot

SECONDS_TO_START_A_PROGRAM = 15
"""A program has started when it reads its input. That may take this long, or as long as a move if that is more."""


class ProgramSession(Session):
    """The session of a program. Its process is sent the seat's copy of the log, and a `Turn` line for each move."""

    _never_reading: ClassVar[set[SeparateBot]] = set()
    """The programs that have failed to start in time. They are not waited for again, except for a move's time."""

    def __init__(self, bot: BotProgram, game: AnyGame, new_lines: Callable[[], list[bytes]]) -> None:
        """`new_lines` gives the pieces of the seat's copy that it has not given before. The first is the header."""
        super().__init__(bot, (bot, os.getcwd()), Place(bot.as_typed.partition(":")[2], None, "the program", ""))
        self._path, self._game, self._new_lines = bot.path, game, new_lines
        self._copy: list[bytes] = []
        self._sent = 0
        """How many pieces of the copy the current process has been sent."""

        self._extra_seconds = 0.0
        self._has_answered = False
        self._has_worked = False
        """Whether the current process was started for this match, or has answered in it."""

    def _start(self) -> None:
        try:
            process = self._use(LineProcess([self._path]))
        except OSError as error:
            raise InputError(f"this cannot be run: {why_it_cannot_start(self._path, error)}", self._path) from None
        self._sent, self._has_worked = 1, True
        seconds = max(SECONDS_TO_START_A_PROGRAM * (self.bot not in self._never_reading), self.bot.move_time)
        try:
            self._extra_seconds = 0 if process.wait_until_it_reads(self._copy[0], seconds) else seconds
        except TooLate:
            self._never_reading.add(self.bot)
            raise
        self._never_reading.discard(self.bot)

    def __call__(self, view: Any, dice: Dice, seat: int) -> str:
        self._copy += self._new_lines()
        try:
            return super().__call__(view, copy(dice), seat)
        except ContractViolation as error:
            if self._has_worked or isinstance(error, Late):
                raise
        # A program may end after each match. Then the process from its last match is gone, and a new one is needed.
        self._takes_idle = False
        return super().__call__(view, dice, seat)

    def _ask(self, process: LineProcess, view: Any, dice: Dice, seat: int) -> str:
        if self._has_answered and not process.is_quiet:
            raise NoAnswer(f"has written {brief(_as_text(process.answer(None)))} out of turn, expected one line a move")
        legal = list(cast(Seats, self._game.seats).legal_commands(view, seat))
        turn = {"type": "Turn", "step": len(self._copy) - 2, "seat": seat, "legal": legal, "view": _as_data(view)}
        line = orjson.dumps({**turn, "seed": dice.below(2**31)}, option=orjson.OPT_NON_STR_KEYS) + b"\n"
        process.send(b"".join([*self._copy[self._sent :], line]))
        self._sent = len(self._copy)
        try:
            answer = _as_text(self._answer(process, self._extra_seconds))
        except TooLate as error:
            raise error if self._has_answered else TooLate(f"{error}; does it flush its output?") from None
        self._extra_seconds, self._has_worked, self._has_answered = 0, True, True
        return answer

    def close(self, has_failed: bool = False) -> None:
        if self._process is not None and not has_failed and not self._is_thinking:
            self._copy += self._new_lines()
            self._process.send(b"".join(self._copy[self._sent :]))
        self._sent, self._has_answered = 0, False
        super().close(has_failed)


def _as_data(view: Any) -> Any:
    """Return a view as `replay --json` would show it. One that is a named tuple keeps the names of its fields."""
    return snapshot(view._asdict() if hasattr(view, "_asdict") else view)


def _as_text(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace").strip()
