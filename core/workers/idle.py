"""The child processes that are between two jobs. They are kept, because a program may take seconds to start."""

import atexit
import os
import threading
import time
from collections.abc import Hashable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fourheroes.core.workers.line_process import LineProcess

SECONDS_KEPT = 30
"""An idle process is stopped after this long. On a cluster, nobody else may be left to do that."""

_idle: dict["LineProcess", tuple[Hashable, float]] = {}
"""Each process with its kind, and when it became idle. Whoever removes one owns it, so this needs no lock."""

_sweeper: threading.Thread | None = None


def take_idle(kind: Hashable) -> "LineProcess | None":
    for process, (its_kind, _) in _idle.copy().items():
        if its_kind == kind and _idle.pop(process, None) is not None:
            if process.is_quiet:
                return process
            process.stop()
    return None


def keep_idle(process: "LineProcess", kind: Hashable) -> None:
    global _sweeper
    _idle[process] = kind, time.monotonic()
    if _sweeper is None or not _sweeper.is_alive():
        _sweeper = threading.Thread(target=_sweep, daemon=True)
        _sweeper.start()


def stop_idle(for_seconds: float = 0) -> None:
    """Stop the processes that have been idle for at least this long."""
    for process, (_, since) in _idle.copy().items():
        if time.monotonic() - since >= for_seconds and _idle.pop(process, None) is not None:
            process.stop(is_sound=True)


def _sweep() -> None:
    while True:
        time.sleep(SECONDS_KEPT / 10)
        stop_idle(SECONDS_KEPT)


atexit.register(stop_idle)
if hasattr(os, "register_at_fork"):
    # A forked process has none of the threads that talk to these.
    os.register_at_fork(before=stop_idle)
