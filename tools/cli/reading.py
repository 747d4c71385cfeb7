"""Opening a log for a command."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

from fourheroes.core import AnyGame
from fourheroes.replays import Log, LogError
from fourheroes.replays.checks.rerun import suspecting_forgery
from fourheroes.replays.storage.frames import Frame, Mark
from fourheroes.replays.storage.reader import LogReader, OnTorn, torn_write_in_words
from fourheroes.tools.cli import console

WAIT_SECONDS = 5
"""Seconds that `--follow` waits for a writer to begin."""


class WatchedReader(LogReader):
    """A log reader that updates a progress bar and remembers a torn (incomplete) write for the command to report."""

    def __init__(self, path: str, stand_in: AnyGame | None, progress: console.Progress) -> None:
        super().__init__(path, stand_in=stand_in)
        self._progress = progress
        self.torn_write_met = range(0)

    def frames(self, start: Mark | None = None, on_torn: OnTorn | None = None) -> Iterator[Frame]:
        def remember(lines: range) -> None:
            self.torn_write_met = lines
            if on_torn is not None:
                on_torn(lines)

        for frame in super().frames(start, remember):
            self._progress.update(frame.start.step)
            if frame.end.line >= self.torn_write_met.start:
                # A writer has finished that step in the meantime.
                self.torn_write_met = range(0)
            yield frame


@contextmanager
def watching(path: str, game: AnyGame | None) -> Iterator[Log]:
    """Open a log, and show progress while it is read. `game` is that of `--game`."""
    with console.Progress(f"Reading {path}, step") as progress:
        yield Log(WatchedReader(path, game, progress))


def torn_write_met(log: Log) -> range:
    """Return the lines of a torn write that a log from `watching` has met so far, without reading the file again."""
    return cast(WatchedReader, log.reader).torn_write_met


@contextmanager
def reading(path: str, game: AnyGame | None) -> Iterator[Log]:
    """Open a log with a progress bar. Explain errors that a forged log causes, and report a torn write at the end."""
    with watching(path, game) as log, suspecting_forgery(log):
        yield log
    if torn := torn_write_met(log):
        console.note(torn_write_in_words(path, torn))


def wait_for_log(path: str, game: AnyGame | None) -> None:
    """Wait briefly for step 0, in case the process that writes the log has only just started."""
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        with suppress(LogError):
            next(LogReader(path, stand_in=game).frames())
            return
        if os.path.exists(path) and time.time() - os.path.getmtime(path) > 1:
            return
        time.sleep(0.1)
