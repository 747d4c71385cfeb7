"""Sharing work among this machine's cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from fourheroes.core.errors import InputError
from fourheroes.core.workers.idle import stop_idle
from fourheroes.core.workers.stopping import STOP_SIGNALS

Result = TypeVar("Result")

MOST_ON_WINDOWS = 61
"""On Windows, Python's process pool cannot wait for more processes than this."""


class WorkLost(InputError):
    """Worker processes were lost. The results that they had already returned are valid."""


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def process_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """Yield a process pool whose workers are killed if the block fails or is interrupted."""
    if sys.platform == "win32":
        jobs = min(jobs, MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    with _Pool(jobs, initializer=_set_up_pool_worker) as pool:
        try:
            yield pool
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                _kill_unless_sending(worker)
            if isinstance(error, BrokenExecutor):
                raise WorkLost("a worker process was killed, so the work is incomplete") from None
            raise


def _kill_unless_sending(worker: BaseProcess) -> None:
    """Kill a worker now if it is running a task, and otherwise when it begins the next one.

    If a worker died in the middle of sending a result, the pool would wait forever for the rest. So a worker is killed
    with SIGUSR1, which it blocks between its tasks. When one worker has died, the pool itself ends the others.
    """
    if sys.platform == "win32":
        worker.kill()
    elif worker.pid is not None:
        with suppress(ProcessLookupError):
            os.kill(worker.pid, signal.SIGUSR1)


def _allow_killing(is_allowed: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK if is_allowed else signal.SIG_BLOCK, [signal.SIGUSR1])


class _Pool(ProcessPoolExecutor):
    """A process pool whose workers can be killed while they run a task."""

    def submit(self, task: Callable[..., Result], /, *arguments: Any, **keywords: Any) -> Future[Result]:
        return super().submit(_run_killable, partial(task, *arguments, **keywords))


def _run_killable(task: Callable[[], Result]) -> Result:
    _allow_killing(True)
    try:
        return task()
    finally:
        _allow_killing(False)


def _set_up_pool_worker() -> None:
    # This comes first, so that the worker's other threads block the signal too.
    _allow_killing(False)
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, signal.SIG_DFL)
    set_up_worker()


def set_up_worker() -> None:
    """Set up a worker: it leaves Ctrl-C and a closing terminal to the parent to handle, and exits with the parent."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    def clean_up() -> None:
        # A worker does not run `atexit`, but it waits for this thread.
        threading.main_thread().join()
        stop_idle()

    threading.Thread(target=watch, daemon=True).start()
    threading.Thread(target=clean_up).start()
