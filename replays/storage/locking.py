"""One writer at a time for each log."""

import os
import sys
from contextlib import suppress
from typing import Self

from fourheroes.core.engine.log_format import LogError
from fourheroes.replays.storage.files import FilePath

LOCKS_BLOCK_READERS = sys.platform == "win32"
"""On Windows a lock keeps out every other handle, our own readers too. There it is taken on a file beside the log."""

BEING_WRITTEN = "a match or another process is writing this log; expected one writer at a time"


class WriteLock:
    """An exclusive lock for writing an existing log. It lasts until `release`, or until the process ends."""

    def __init__(self, log: FilePath) -> None:
        # Imported here so that commands which write no log start without it.
        import filelock

        self._log = log
        self._side_file = f"{os.path.realpath(log)}.lock" if LOCKS_BLOCK_READERS else None
        self._made_side_file = self._side_file is not None and not os.path.lexists(self._side_file)
        self._file = open(self._side_file, "a+b") if self._side_file else open(log, "r+b")  # noqa: SIM115
        try:
            taken = filelock.lock_descriptor(self._file.fileno(), blocking=False)
        except OSError as error:
            self.release()
            reason = str(error.strerror or error).lower()
            raise LogError(f"this disk cannot lock a file ({reason}), expected a log on a local disk", log) from None
        if not taken or not self._is_still_at(self._side_file or log):
            self._file.close()
            raise LogError(BEING_WRITTEN, log)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        if self._file.closed:
            return
        self._file.close()
        if self._side_file and self._made_side_file:
            # Windows refuses this if another writer has opened the file meanwhile, and then the file must stay.
            with suppress(OSError):
                os.unlink(self._side_file)

    def renewed(self) -> "WriteLock":
        """Release this lock, and return one for the file that the log's path names now."""
        self.release()
        return WriteLock(self._log)

    def _is_still_at(self, path: FilePath) -> bool:
        """Tell whether no other writer has replaced the file between our opening it and locking it."""
        return os.path.exists(path) and os.path.samestat(os.fstat(self._file.fileno()), os.stat(path))
