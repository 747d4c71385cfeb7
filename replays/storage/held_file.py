"""A log that is open for appending, and that notices when another program replaces, changes or deletes it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from fourheroes.core.engine.log_format import LogError
from fourheroes.replays.storage.files import FilePath, PinnedPath, sync_to_disk, write_all
from fourheroes.replays.storage.locking import WriteLock

BLOCK = 2**20

BACKUP_IN_MEMORY = 16 * 2**20
"""A backup that is larger than this many bytes moves to a temporary file that has no name."""

OVERWRITTEN = "another program has overwritten this log while it was being written, so the match could not be saved"


class HeldFile:
    """An open log file, together with its write lock.

    An editor, rsync or git replaces a file by renaming a new one over it. A writer that did not notice would go on
    writing to a file that no longer has a name. So call `is_in_place` before and after each `append`.

    The caller keeps track of `size`, the number of bytes that it has acknowledged. With `keeps_backup`, those bytes
    survive even if another program overwrites the open file itself.
    """

    def __init__(self, path: FilePath, lock: WriteLock, keeps_backup: bool) -> None:
        self.path = PinnedPath(path)
        self._open(lock)
        self._backup: IO[bytes] | None = None
        if keeps_backup:
            backup = SpooledTemporaryFile(BACKUP_IN_MEMORY)  # noqa: SIM115 - open until `close`
            for block in self.blocks(os.fstat(self._file.fileno()).st_size):
                backup.write(block)
            self._backup = backup

    def _open(self, lock: WriteLock) -> None:
        self._file = open(self.path, "a+b", buffering=0)  # noqa: SIM115 - open until `close`
        self._lock = lock
        self._last_status = os.fstat(self._file.fileno())

    def is_in_place(self, size: int) -> bool:
        """Tell whether the path still holds what was written. If it now names an identical copy, go on in that."""
        try:
            status, last = os.stat(self.path), self._last_status
        except (FileNotFoundError, NotADirectoryError):
            return False
        is_same_file = os.path.samestat(status, last)
        if is_same_file and (status.st_size, status.st_mtime_ns) == (last.st_size, last.st_mtime_ns):
            return True
        try:
            if status.st_size != size or not os.path.isfile(self.path) or not self._path_holds_the_same_bytes(size):
                return False
            if is_same_file:
                self._last_status = status
            else:
                self._change_to_the_copy()
        except (OSError, LogError):
            # The copy is read-only, or another writer has taken it.
            return False
        return True

    def _path_holds_the_same_bytes(self, size: int) -> bool:
        with open(self.path, "rb") as copy:
            return all(copy.read(len(block)) == block for block in self.blocks(size))

    def _change_to_the_copy(self) -> None:
        old_file, old_lock = self._file, self._lock
        with ExitStack() as on_failure:
            self._open(on_failure.enter_context(old_lock.renewed()))
            on_failure.pop_all()
        old_file.close()
        self.sync()

    def append(self, size: int, data: bytes, sync: bool) -> None:
        """Write all the data after the first `size` bytes, or raise and keep none of it."""
        descriptor = self._file.fileno()
        if self._backup is not None:
            self._backup.seek(size)
            self._backup.write(data)
        try:
            if self._last_status.st_size > size:
                # These bytes are from a failed write that could not be undone, or the caller wants to discard them.
                os.ftruncate(descriptor, size)
            write_all(descriptor, data)
            if sync:
                sync_to_disk(descriptor)
        except BaseException:
            # If even this fails, what is left is a torn write, which readers ignore.
            with suppress(OSError):
                os.ftruncate(descriptor, size)
            raise
        finally:
            self._last_status = os.fstat(descriptor)

    def blocks(self, end: int, start: int = 0) -> Iterator[bytes]:
        """Yield the bytes that were written between two offsets, or raise a LogError if they are gone."""
        source = self._backup or self._file
        source.seek(start)
        while start < end:
            block = source.read(min(BLOCK, end - start))
            if not block:
                raise LogError(OVERWRITTEN, self.path)
            start += len(block)
            yield block

    def sync(self) -> None:
        sync_to_disk(self._file.fileno())

    def close(self) -> None:
        with self._lock:
            self._file.close()
        if self._backup is not None:
            self._backup.close()
