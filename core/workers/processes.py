"""Sharing work among this machine's cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager

from fourheroes.core.errors import InputError
from fourheroes.core.workers.idle import stop_idle
from fourheroes.core.workers.stopping import STOP_SIGNALS

MOST_ON_WINDOWS = 61
"""On Windows, Python's process pool cannot wait for more processes than this."""


class WorkLost(InputError):
    """Worker processes were lost. The results that they had already returned are valid."""


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def process_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """Yield a process pool whose workers are killed at once if the block fails or is interrupted."""
    if sys.platform == "win32":
        jobs = min(jobs, MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=set_up_worker) as pool:
        try:
            yield pool
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            if isinstance(error, BrokenExecutor):
                raise WorkLost("a worker process was killed, so the work is incomplete") from None
            raise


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
