"""Sharing work among this machine's cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from fourheroes.core.errors import InputError
from fourheroes.core.workers.idle import stop_idle
from fourheroes.core.workers.stopping import STOP_SIGNALS, postponing_stop_signals

if TYPE_CHECKING:
    from multiprocessing.synchronize import Semaphore

Result = TypeVar("Result")

SECONDS_FOR_LAST_RESULT = 5
"""How long to wait for a result that is being sent, before the workers are killed anyway."""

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
    with _Pool(jobs) as pool:
        try:
            yield pool
        except BaseException as error:
            try:
                pool.stop_results()
            finally:
                for worker in set(multiprocessing.active_children()) - others:
                    worker.kill()
            if isinstance(error, BrokenExecutor):
                raise WorkLost("a worker process was killed, so the work is incomplete") from None
            raise


class _Pool(ProcessPoolExecutor):
    """A process pool that can stop its workers from sending results, so that it is safe to kill them.

    If a worker dies in the middle of sending a result, `ProcessPoolExecutor` waits forever for the rest of that result.
    So a worker acquires a semaphore before it sends, and this process releases it when the whole result has arrived.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._permission_to_send = multiprocessing.Semaphore(jobs)
        super().__init__(jobs, initializer=_set_up_pool_worker, initargs=(self._permission_to_send,))

    def submit(self, task: Callable[..., Result], /, *arguments: Any, **keywords: Any) -> Future[Result]:
        # This may fork, and Python ignores a KeyboardInterrupt that is raised in the hooks of a fork.
        with postponing_stop_signals():
            future = super().submit(_run_in_worker, partial(task, *arguments, **keywords))
            future.add_done_callback(lambda _: self._permission_to_send.release())
        return future

    def stop_results(self) -> None:
        """Wait until no worker is sending a result, and let none begin to send."""
        for _ in range(self._jobs):
            if not self._permission_to_send.acquire(timeout=SECONDS_FOR_LAST_RESULT):
                return


_permission_to_send: "Semaphore"
"""In a worker, the semaphore of its pool."""


def _set_up_pool_worker(permission_to_send: "Semaphore") -> None:
    global _permission_to_send
    _permission_to_send = permission_to_send
    set_up_worker()


def _run_in_worker(task: Callable[[], Result]) -> Result:
    try:
        return task()
    finally:
        _permission_to_send.acquire()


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
