"""Worker processes for the work that would delay other matches: a bot's thinking, and the page of a replay."""

import multiprocessing
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar, cast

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

MOST_WORKERS = 32
"""Each piece of work gets a process of its own, so that a quick bot never waits for a slow one, up to this limit."""

NICENESS = 10
"""The workers have a low priority, so that the server itself always gets a core."""


class Workers:
    """Processes that are started when they are needed. One for each core is kept for later work.

    `ProcessPoolExecutor` does not fit here. It never shrinks, and hangs if a worker is killed while it answers.
    """

    def __init__(self) -> None:
        self._processes: dict[Connection, BaseProcess] = {}
        self._idle: list[Connection] = []
        self._is_closed = False
        self._lock = threading.Lock()
        self._room = threading.Semaphore(MOST_WORKERS)

    def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        """Return the result of some work. This blocks, so call it on a thread."""
        with self._room:
            worker, can_be_kept = self._take(), False
            try:
                worker.send((work, arguments))
                result, error = worker.recv()
                can_be_kept = True
            except (EOFError, OSError):
                raise BrokenExecutor("a worker process was killed") from None
            finally:
                self._give_back(worker, can_be_kept)
        if error is not None:
            raise error
        return cast(Result, result)

    def _take(self) -> Connection:
        with self._lock:
            if self._is_closed:
                raise BrokenExecutor("the server is stopping")
            while self._idle:
                worker = self._idle.pop()
                if self._processes[worker].is_alive():
                    return worker
                self._stop(worker)
            # A forked worker would inherit the locks of the open logs.
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_work_until_closed, args=[theirs])
                process.start()
            self._processes[ours] = process
            if hasattr(os, "setpriority") and process.pid:
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
            return ours

    def _give_back(self, worker: Connection, can_be_kept: bool) -> None:
        with self._lock:
            if can_be_kept and len(self._idle) < local_cores():
                self._idle.append(worker)
            else:
                self._stop(worker)

    def _stop(self, worker: Connection) -> None:
        process = self._processes.pop(worker)
        process.kill()
        process.join()
        process.close()
        worker.close()

    def bot(self, game: AnyGame, kind: str) -> Callable[[Any, Dice, int], str]:
        """Return one of the game's bots, as a function that lets a worker do the thinking."""

        def in_a_worker(view: Any, dice: Dice, seat: int) -> str:
            return self.run(_think, cloudpickle.dumps((game, kind, view, dice, seat)))

        return in_a_worker

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in self._processes.values():
                process.kill()
                process.join()


def _work_until_closed(server: Connection) -> None:
    set_up_worker()
    with suppress(EOFError, ConnectionError):
        while True:
            work, arguments = server.recv()
            reply: tuple[object, Exception | None]
            try:
                reply = work(*arguments), None
            except Exception as error:
                reply = None, error
            server.send(reply)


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
