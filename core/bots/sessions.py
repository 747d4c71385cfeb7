"""A bot in a process of its own, for one seat of one match. The process then goes on to another match."""

import sys
import weakref
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any

from fourheroes.core.bots.asking import Late
from fourheroes.core.bots.own_bots import SeparateBot
from fourheroes.core.dice import Dice
from fourheroes.core.failures import ContractViolation, Place
from fourheroes.core.workers.idle import keep_idle, take_idle
from fourheroes.core.workers.line_process import LineProcess, NoAnswer, TooLate

SECONDS_BEFORE_A_NOTE = 2
"""After a bot has thought for this long, the user is told whom the command is waiting for."""


class Session(ABC):
    """The bot of one seat, to be called like a function. It takes a process when it is first asked."""

    def __init__(self, bot: SeparateBot, kind: Hashable, place: Place) -> None:
        """An idle process of the same `kind` is used if there is one."""
        self.bot = bot
        self.place_in_errors = place
        self._kind = kind
        self._process: LineProcess | None = None
        self._is_thinking = False
        self._takes_idle = True

    @abstractmethod
    def _start(self) -> None:
        """Start a process with `_use`, and wait until it is ready."""

    @abstractmethod
    def _ask(self, process: LineProcess, view: Any, dice: Dice, seat: int) -> str: ...

    def __call__(self, view: Any, dice: Dice, seat: int) -> str:
        self._is_thinking = True
        try:
            return self._ask(self._ready_process(), view, dice, seat)
        except BaseException as error:
            self.close()
            if isinstance(error, NoAnswer):
                raise (Late if isinstance(error, TooLate) else ContractViolation)(str(error), self) from None
            raise
        finally:
            self._is_thinking = False

    def close(self, has_failed: bool = False) -> None:
        """Give up the process. One that has failed or is still thinking is stopped, and any other is kept idle."""
        process, self._process = self._process, None
        if process is not None and self._keep_idle_if_forgotten.detach():
            if has_failed or self._is_thinking:
                process.stop()
            else:
                keep_idle(process, self._kind)

    def _ready_process(self) -> LineProcess:
        if self._process is None:
            if (idle := take_idle(self._kind) if self._takes_idle else None) is None:
                self._start()
            else:
                self._use(idle)
        assert self._process is not None
        return self._process

    def _use(self, process: LineProcess) -> LineProcess:
        self._process, self._keep_idle_if_forgotten = process, weakref.finalize(self, keep_idle, process, self._kind)
        self._keep_idle_if_forgotten.atexit = False
        return process

    def _answer(self, process: LineProcess, extra_seconds: float = 0) -> bytes:
        limit = self.bot.move_time and self.bot.move_time + extra_seconds
        if 0 < limit <= SECONDS_BEFORE_A_NOTE:
            return process.answer(limit)
        try:
            return process.answer(SECONDS_BEFORE_A_NOTE)
        except TooLate:
            _note_once(self.bot)
        try:
            return process.answer(limit and limit - SECONDS_BEFORE_A_NOTE)
        except TooLate:
            raise TooLate(f"has not answered within {limit:g} s") from None


_noted: set[str] = set()


def _note_once(bot: SeparateBot) -> None:
    if bot.as_typed not in _noted:
        _noted.add(bot.as_typed)
        limit = f"It may take {bot.move_time:g} s" if bot.move_time else "It has no limit"
        print(f"Waiting for {bot.as_typed}. {limit}; --move-time sets that.", file=sys.stderr, flush=True)
