"""Worker processes for the work that would delay other matches: a bot's thinking, and the page of a replay."""

import multiprocessing
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import cloudpickle

from fourheroes.core import AnyGame, Dice
from fourheroes.core.bots.asking import WHEN, FailureElsewhere
from fourheroes.core.bots.players import find_bot
from fourheroes.core.definition.rules import call_for_seat
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.core.workers.processes import local_cores, set_up_worker
from fourheroes.replays import Log
from fourheroes.tools.viewer.content import TooLarge
from fourheroes.tools.viewer.page import page

Result = TypeVar("Result")

WORKERS_FOR_A_CORE = 2
"""There are more workers than cores, so that a quick bot need not wait until the slow ones have answered."""

NICENESS = 10
"""The workers have a low priority, so that the server itself always gets a core."""


class Workers:
    """A process pool that starts its processes when they are needed, and starts again if one is killed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        self._others = set(multiprocessing.active_children())

    def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        """Return the result of some work. This blocks, so call it on a thread."""
        with self._lock:
            # A forked worker would inherit the locks of the open logs.
            context, count = multiprocessing.get_context("spawn"), min(WORKERS_FOR_A_CORE * local_cores(), 32)
            pool = self._pool = self._pool or ProcessPoolExecutor(count, context, _set_up)
        try:
            return pool.submit(work, *arguments).result()
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise

    def bot(self, game: AnyGame, kind: str) -> Callable[[Any, Dice, int], str]:
        """Return one of the game's bots, as a function that lets a worker do the thinking."""

        def in_a_worker(view: Any, dice: Dice, seat: int) -> str:
            return self.run(_think, cloudpickle.dumps((game, kind, view, dice, seat)))

        return in_a_worker

    def close(self) -> None:
        for worker in set(multiprocessing.active_children()) - self._others:
            worker.kill()
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)


def _set_up() -> None:
    set_up_worker()
    if hasattr(os, "nice"):
        os.nice(NICENESS)


def _think(request: bytes) -> str:
    game, kind, view, dice, seat = pickle.loads(request)
    try:
        return call_for_seat(find_bot(game, kind, seat), seat, view, dice)
    except FAILURES as error:
        # The traceback would not reach the server.
        raise FailureElsewhere(code_error(error, WHEN)) from None


def replay_page(path: Path) -> bytes:
    """Return the replay page of a log. If the log is too large for one page, it shows the first steps."""
    try:
        return page(Log(path)).encode()
    except TooLarge as error:
        return page(Log(path), 0, error.last_step_that_fits).encode()
