"""The signals that tell a command to stop: Ctrl-C, `kill`, and the closing of its terminal."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from fourheroes.core.errors import InputError

INTERRUPTED = 130
"""The exit code of a command that a signal has stopped."""

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def treat_stop_signals_as_ctrl_c() -> None:
    """Make each stop signal raise KeyboardInterrupt, so that no half-written file or graded program is left behind."""

    def interrupt(number: int, _: object) -> None:
        # A closing terminal sends its signal twice, and the second must not interrupt the clean-up.
        signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in _signals_in_use():
        if number != signal.SIGINT:
            signal.signal(number, interrupt)


@contextmanager
def on_stop_signals(action: Callable[[int], object]) -> Iterator[None]:
    """Call `action` with the number of each stop signal in this block, in place of what the signal would do."""
    before = {number: signal.signal(number, lambda received, _: action(received)) for number in _signals_in_use()}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def uninterrupted() -> Iterator[threading.Event]:
    """Let this block finish, and only then raise the KeyboardInterrupt of a stop signal that came during it.

    The block gets an event that such a signal sets, so that it can finish early.
    """
    stop = threading.Event()
    with on_stop_signals(lambda _: stop.set()):
        yield stop
    if stop.is_set():
        raise KeyboardInterrupt


@contextmanager
def postponing_stop_signals() -> Iterator[None]:
    """Let this block finish, and only then pass a stop signal that came during it to that signal's usual handler."""
    received: list[int] = []
    with on_stop_signals(received.append):
        yield
    if received:
        signal.raise_signal(received[0])


_current_run: ContextVar[str] = ContextVar("run", default="")
_abandoned_runs: set[str] = set()


def work_for(run: str) -> None:
    """Say, in a cluster's worker, which run this thread works for."""
    _current_run.set(run)


def abandon(run: str) -> None:
    """Make `raise_if_abandoned` raise in the threads of a run. Dask itself cannot stop a task that has begun."""
    _abandoned_runs.add(run)


def raise_if_abandoned() -> None:
    if _current_run.get() in _abandoned_runs:
        raise InputError("the command has been stopped")


def _signals_in_use() -> list[int]:
    """Return the stop signals that are not ignored (`nohup` ignores one). Outside the main thread there are none."""
    if threading.current_thread() is not threading.main_thread():
        return []
    # None stands for a handler that was not set from Python, and that could not be restored.
    return [number for number in STOP_SIGNALS if signal.getsignal(number) not in (signal.SIG_IGN, None)]
