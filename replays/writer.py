"""Writing a log: one writer at a time, and each step whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from fourheroes.core import Game
from fourheroes.events import Step
from fourheroes.replays.framing import LogError, LogPath, header_line, seal
from fourheroes.replays.log import Log

_APPEND = os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)


def unused(path: LogPath) -> Path:
    """The path, or the first of `name-2.ext`, `name-3.ext`... at which there is nothing."""
    first = Path(path)
    names = (first.with_stem(f"{first.stem}-{number}") if number > 1 else first for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


class LogFile:
    """A log's bytes, open for appending, and locked until `close` or the death of the process."""

    def __init__(self, path: LogPath, flags: int = 0) -> None:
        # Imported here so that commands which write no log start without it.
        from filelock import lock_descriptor

        self.path = path
        self._descriptor = os.open(path, _APPEND | flags, 0o666)
        if not lock_descriptor(self._descriptor, blocking=False):
            os.close(self._descriptor)
            raise LogError("another process is writing this log; expected one writer at a time", path)

    @classmethod
    def create(cls, path: LogPath, data: Iterable[bytes], force: bool) -> "LogFile":
        """A new log that holds `data`. One that it replaces stays as it was until all of `data` is on disk."""
        if str(path).endswith(".gz"):
            raise LogError("logs are written unpacked; expected a name that does not end in .gz", path)
        with failures_of(path):
            if not os.path.lexists(path):
                return cls._fresh(path, data)
            if not os.path.isfile(path):
                raise LogError("this is not a plain file, expected a name for the log", path)
            if not force:
                raise LogError("this file exists; name another, or replace it with --force", path)
            old, target = cls(path), os.path.realpath(path)
            try:
                new = cls._fresh(unused(f"{target}.new"), data, sync=True)
                os.replace(new.path, target)
            finally:
                old.close()
            new.path = path
            return new

    @classmethod
    def _fresh(cls, path: LogPath, data: Iterable[bytes], sync: bool = False) -> "LogFile":
        file = cls(path, os.O_CREAT | os.O_EXCL)
        try:
            for chunk in data:
                file.append(chunk, sync)
        except BaseException:
            os.close(file._descriptor)
            os.unlink(path)
            raise
        return file

    @property
    def size(self) -> int:
        return os.fstat(self._descriptor).st_size

    def append(self, data: bytes, sync: bool) -> None:
        """Add all of `data`, or raise and leave the file as it was."""
        size, rest = self.size, memoryview(data)
        try:
            while rest:
                rest = rest[os.write(self._descriptor, rest) :]
            if sync:
                os.fsync(self._descriptor)
        except BaseException:
            # If even this fails, what is left is a torn write, which readers pass over.
            with suppress(OSError):
                self.cut(size)
            raise

    def cut(self, size: int) -> None:
        os.ftruncate(self._descriptor, size)

    def close(self) -> None:
        # The number is given up first: the system may hand it to another file, which a late write would then hit.
        descriptor, self._descriptor = self._descriptor, -1
        if descriptor < 0:
            return
        try:
            with failures_of(self.path):
                os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def failures_of(path: LogPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LogError(f"cannot write the log: {str(error.strerror).lower()}", path) from error


class LogWriter:
    """A match's journal, on disk. With `sync`, each step waits for the disk; without, only `close` does."""

    def __init__(self, path: LogPath, game: Game, seed: str, force: bool = False, sync: bool = True) -> None:
        self._path, self._game, self._force, self._sync = path, game, force, sync
        self._previous = header_line(game.name, game.rules.version, seed)
        self._file: LogFile | None = None

    @classmethod
    def continuing(cls, log: Log, file: LogFile, sync: bool) -> "LogWriter":
        """A writer for the steps after the last that `log` has read, which must be the file's last."""
        writer = cls(log.path, log.game, log.seed, sync=sync)
        writer._previous, writer._file = log.end.previous, file
        return writer

    def append(self, step: Step) -> None:
        data, commit = seal(step, self._previous)
        if self._file is None:
            self._file = LogFile.create(self._path, [self._previous + b"\n" + data], self._force)
            data = b""
        with failures_of(self._path):
            self._file.append(data, self._sync)
        self._previous = commit

    def steps(self) -> Iterator[Step]:
        log = Log(self._path, self._game)
        yield from log.steps()
        # A match reads its journal after a failure, which may have struck between a write and the line after it.
        self._previous = log.end.previous

    def close(self) -> None:
        if self._file:
            self._file.close()
