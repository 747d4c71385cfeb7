"""Writing a log: one writer at a time, and each step whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NamedTuple

from fourheroes.core import AnyGame
from fourheroes.events import Step
from fourheroes.replays.files import (
    FilePath,
    PinnedPath,
    refuse_content,
    reporting_disk_errors,
    write_all,
    writing_whole,
)
from fourheroes.replays.framing import LogError, header_line, seal
from fourheroes.replays.locking import BEING_WRITTEN, WriteLock
from fourheroes.replays.log import Log


def reporting_log_errors(path: FilePath) -> AbstractContextManager[None]:
    return reporting_disk_errors(path, "log", LogError)


def create_log(path: FilePath, data: Iterable[bytes], force: bool) -> None:
    """Write a new log that holds `data`. If that fails, whatever was at the path is as it was."""
    if str(path).endswith(".gz"):
        raise LogError("logs are written unpacked; expected a name that does not end in .gz", path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise LogError("this is not a plain file, expected a name for the log", path)
    with reporting_log_errors(path), _claiming(path):
        if not force:
            refuse_content(path, LogError)
        with writing_whole(path, force) as write:
            for chunk in data:
                write(chunk)


@contextmanager
def _claiming(path: FilePath) -> Iterator[None]:
    """Hold the lock of a log. If there is none yet, an empty file stands in, and is removed if the block fails."""
    target = os.path.realpath(path)
    try:
        open(target, "xb").close()
        is_new = True
    except FileExistsError:
        is_new = False
    try:
        with WriteLock(path):
            yield
    except BaseException:
        with suppress(OSError):
            if is_new and os.path.getsize(target) == 0:
                os.unlink(target)
        raise


class Tip(NamedTuple):
    """The end of a log's last whole step."""

    step: int
    size: int
    commit: bytes


class LogWriter:
    """A match's journal, on disk. With `sync`, each step waits for the disk; without, only the last one does."""

    def __init__(self, path: FilePath, game: AnyGame, seed: str, force: bool = False, sync: bool = True) -> None:
        """Prepare to write a new log, which comes into being with step 0; or else call `take_over`."""
        self._path = PinnedPath(path)
        self._game = game
        self._force = force
        self._sync = sync
        self._header = header_line(game.name, game.rules.version, seed)
        self._tip: Tip | None = None
        self._lock: WriteLock | None = None

    def take_over(self, lock: WriteLock, tip: Tip, rules: int | None = None) -> None:
        """Go on with a log that exists, after the step at its tip. Each new step is marked with `rules`, if given."""
        self._rules = rules
        self._file = open(self._path, "ab", buffering=0)  # noqa: SIM115 - open until `close`
        self._lock, self._tip = lock, tip

    def append(self, step: Step) -> None:
        with reporting_log_errors(self._path):
            if self._tip is None:
                self._create(step)
            else:
                self._extend(self._tip, step)
            if step.ending:
                self._let_go()

    def steps(self) -> Iterable[Step]:
        tip = self._tip
        if tip is None:
            return ()
        log = Log(self._path, self._game)
        # The last Commit vouches for all that comes before it. It may end in a CR and an LF.
        with open(self._path, "rb") as file:
            file.seek(tip.size - len(tip.commit) - 2)
            if tip.commit not in file.read(len(tip.commit) + 2):
                raise LogError("this file no longer holds the match that was recorded in it", self._path)
        return log.steps(tip.step)

    def close(self) -> None:
        try:
            if self._lock is not None and not self._sync:
                with reporting_log_errors(self._path):
                    os.fsync(self._file.fileno())
        finally:
            self._let_go()

    def _create(self, setup: Step) -> None:
        lines, commit = seal(setup, self._header)
        data = self._header + b"\n" + lines
        create_log(self._path, [data], self._force)
        self.take_over(WriteLock(self._path), Tip(0, len(data), commit))
        # The new file could be locked only once it had its name.
        with open(self._path, "rb") as file:
            is_ours = file.read(len(data) + 1) == data
        if not is_ours:
            self._let_go()
            raise LogError(BEING_WRITTEN, self._path)

    def _extend(self, tip: Tip, step: Step) -> None:
        if self._lock is None:
            raise LogError("this log is closed; resume it to go on", self._path)
        data, commit = seal(step, tip.commit, self._rules)
        descriptor = self._file.fileno()
        try:
            if os.fstat(descriptor).st_size > tip.size:
                # An earlier write has failed, and could not be taken back then.
                os.ftruncate(descriptor, tip.size)
            write_all(descriptor, data)
            if self._sync or step.ending:
                os.fsync(descriptor)
            self._tip = Tip(step.number, tip.size + len(data), commit)
        except BaseException:
            # If even this fails, what is left is a torn write, which readers pass over.
            with suppress(OSError):
                if self._tip is tip:
                    os.ftruncate(descriptor, tip.size)
            raise

    def _let_go(self) -> None:
        lock, self._lock = self._lock, None
        if lock is not None:
            with lock:
                self._file.close()
