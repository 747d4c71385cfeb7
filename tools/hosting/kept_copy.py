"""A seat's copy (its redacted log), saved to a file as it arrives from the host."""

import os
import queue
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack

from fourheroes.core import AnyGame
from fourheroes.core.engine.log_format import LARGEST_STEP, Damage
from fourheroes.events import Step
from fourheroes.replays import Log, LogError
from fourheroes.replays.storage.held_file import HeldFile
from fourheroes.replays.storage.locking import WriteLock
from fourheroes.replays.storage.reader import LogReader
from fourheroes.replays.storage.writer import check_log_name, reporting_log_errors, reserving
from fourheroes.tools.hosting.client import Client

_COMMIT = b'\n{"type":"Commit"'


class KeptCopy:
    """An append-only file with a seat's copy. What the host sends must match what the file already contains."""

    def __init__(
        self, client: Client, path: str, stand_in: AnyGame | None, force: bool, mode: int | None = None
    ) -> None:
        """Start to download the copy. `mode` gives the file's permissions if the file is created here."""
        self.path = path
        self._client = client
        self._stand_in = stand_in
        check_log_name(path)
        with reporting_log_errors(path), ExitStack() as stack:
            stack.enter_context(reserving(path, mode))
            self._file = HeldFile(path, stack.enter_context(WriteLock(path)), keeps_backup=True)
            self._size = os.path.getsize(path)
            self._clean_up = stack.pop_all()
        self.on_growth: Callable[[], object] = lambda: None
        """A callback for the arrival of new steps. It is called on the client's thread."""

        self._replaces = force
        self._pending = bytearray()
        self._received = 0
        """How many bytes of complete steps the current connection has delivered."""

        self._sizes: queue.SimpleQueue[int | Future[None]] = queue.SimpleQueue()
        """The size of the checked part of the file, each time it grows. The last item is the finished request."""

        self._announced = self._checked = self._read_up_to = 0
        client.read("log?follow=1", self._begin_again, self._receive).add_done_callback(self._sizes.put)

    def close(self) -> None:
        with self._clean_up:
            self._file.close()

    @property
    def is_ahead(self) -> bool:
        """Whether the next step can be read without waiting."""
        return self._read_up_to < self._announced

    def steps(self) -> Iterator[Step]:
        """Yield the steps from 0 to the match's end, waiting for each."""
        self._wait()
        log = self.log = Log(LogReader(self.path, stand_in=self._stand_in))
        if log.seat is None:
            raise Damage("the host sends a full log, expected a seat's copy", self.path)
        self._ends = [0, log.reader.start.offset]
        for frame, step in log.reader.read(follow=True, wait=self._wait):
            while frame.end.offset > self._checked:
                self._wait()
            self._read_up_to = frame.end.offset
            self._ends.append(frame.end.offset)
            yield step

    def pieces(self, first: int, end: int) -> list[bytes]:
        """Return some of the pieces that `steps` has read. Piece 0 is the header, and each further one is a step."""
        with open(self.path, "rb") as file:
            file.seek(self._ends[first])
            return [file.read(self._ends[place + 1] - self._ends[place]) for place in range(first, end)]

    def _wait(self) -> None:
        item = self._sizes.get()
        if isinstance(item, int):
            self._checked = item
            return
        self._sizes.put(item)
        self._client.wait_for(item)
        raise Damage("the host has stopped sending before the match's end", self.path)

    def _begin_again(self) -> None:
        self._pending.clear()
        self._received = 0

    def _receive(self, block: bytes) -> None:
        """Buffer a block and save only complete steps, so that a lost connection leaves no partial step."""
        self._pending += block
        if len(self._pending) > 2 * LARGEST_STEP:
            raise Damage("the host sends a step that is too large for a log", self.path)
        if b"\n" not in block:
            return
        whole_lines = self._pending.rfind(b"\n")
        commit = self._pending.rfind(_COMMIT, 0, whole_lines)
        if commit >= 0:
            end = self._pending.index(b"\n", commit + 1) + 1
            self._save(bytes(self._pending[:end]))
            del self._pending[:end]

    def _save(self, data: bytes) -> None:
        with reporting_log_errors(self.path):
            if not self._file.is_in_place(self._size):
                problem = "another program has deleted or changed this copy during the match"
                raise LogError(f"{problem}; the host has every step, so join again with another --log", self.path)
            if self._replaces:
                self._replaces, self._size = False, 0
            held = b"".join(self._file.blocks(min(self._size, self._received + len(data)), start=self._received))
            if not data.startswith(held):
                raise self._mismatch(data, held)
            if new := data[len(held) :]:
                self._file.append(self._size, new, sync=False)
                self._size += len(new)
        self._received += len(data)
        if self._received > self._announced:
            self._announced = self._received
            self._sizes.put(self._received)
            self.on_growth()

    def _mismatch(self, data: bytes, held: bytes) -> LogError:
        """Return the error for data that differs from the file. A new difference in step 0 means a wrong file."""
        setup = data[: data.index(b"\n", data.index(_COMMIT) + 1)] if self._announced == 0 else b""
        if held.startswith(setup):
            return Damage("the host now tells another history than the one in this copy", self.path)
        problem = "this file is no copy of the host's match for this seat"
        return LogError(
            f"{problem}. If it was one, the host has changed the setup. If not, name another --log", self.path
        )
