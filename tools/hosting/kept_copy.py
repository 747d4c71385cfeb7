"""A seat's copy, kept in a file as it comes from the host."""

import os
import queue
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack

from fourheroes.events import Step
from fourheroes.replays import Log, LogError
from fourheroes.replays.storage.format import LARGEST_STEP, Damage
from fourheroes.replays.storage.held_file import HeldFile
from fourheroes.replays.storage.locking import WriteLock
from fourheroes.replays.storage.writer import check_log_name, reporting_log_errors, reserving
from fourheroes.tools.hosting.client import Client

_COMMIT = b'\n{"type":"Commit"'


class KeptCopy:
    """The file only grows. What it holds already, from this sitting or an earlier one, the host must send again."""

    def __init__(self, client: Client, path: str, force: bool, mode: int | None = None) -> None:
        """`mode` is for the file, if this creates it."""
        self.path = path
        self._client = client
        check_log_name(path)
        with reporting_log_errors(path), ExitStack() as stack:
            stack.enter_context(reserving(path, mode))
            self._file = HeldFile(path, stack.enter_context(WriteLock(path)), keeps_backup=True)
            self._size = os.path.getsize(path)
            self._clean_up = stack.pop_all()
        self._replaces = force
        self._pending = bytearray()
        self._received = 0
        """The bytes of whole steps that the present connection has given."""

        self._sizes: queue.SimpleQueue[int | Future[None]] = queue.SimpleQueue()
        """How large the checked part of the file is, each time that it grows; and last, the finished request."""

        self._announced = self._checked = self._read_up_to = 0
        client.read("log?follow=1", self._begin_again, self._take).add_done_callback(self._sizes.put)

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
        log = self.log = Log(self.path)
        if log.seat is None:
            raise Damage("the host sends a full log, expected a seat's copy", self.path)
        for frame, step in log.reader.read(follow=True, wait=self._wait):
            while frame.end.offset > self._checked:
                self._wait()
            self._read_up_to = frame.end.offset
            yield step

    def _wait(self) -> None:
        news = self._sizes.get()
        if isinstance(news, int):
            self._checked = news
            return
        self._sizes.put(news)
        self._client.wait_for(news)
        raise Damage("the host has stopped sending before the match's end", self.path)

    def _begin_again(self) -> None:
        self._pending.clear()
        self._received = 0

    def _take(self, block: bytes) -> None:
        """Keep whole steps only, so that a lost connection leaves no part of one in the file."""
        self._pending += block
        if len(self._pending) > 2 * LARGEST_STEP:
            raise Damage("the host sends a step that is too large for a log", self.path)
        if b"\n" not in block:
            return
        whole_lines = self._pending.rfind(b"\n")
        commit = self._pending.rfind(_COMMIT, 0, whole_lines)
        if commit >= 0:
            end = self._pending.index(b"\n", commit + 1) + 1
            self._keep(bytes(self._pending[:end]))
            del self._pending[:end]

    def _keep(self, data: bytes) -> None:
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

    def _mismatch(self, data: bytes, held: bytes) -> LogError:
        """A file that differs already in step 0, when it is first opened, is just the wrong file."""
        setup = data[: data.index(b"\n", data.index(_COMMIT) + 1)] if self._announced == 0 else b""
        if held.startswith(setup):
            return Damage("the host now tells another history than the one in this copy", self.path)
        problem = "this file is no copy of the host's match for this seat"
        return LogError(
            f"{problem}. If it was one, the host has changed the setup. If not, name another --log", self.path
        )
