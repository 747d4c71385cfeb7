"""A child process that is asked questions and answers each with one line. Nothing that it does can block the caller."""

import codecs
import os
import select
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from fourheroes.core.workers.children import how_it_ended, start_child, stop_child
from fourheroes.core.workers.stopping import raise_if_abandoned

LONGEST_ANSWER = 2**20
MOST_PRINTED = 2**20
"""In bytes: the longest line of an answer, and how much it may write to standard error between two answers."""

SECONDS_TO_EXIT = 1
"""How long a process has to end by itself after its input has ended."""

SECONDS_BETWEEN_LOOKS = 0.2
"""How often to look whether the process has ended. Its output stays open if a child of its own still holds that."""


class NoAnswer(Exception):
    """A failure of the process. The message follows its name, as in "ended with exit code 3"."""


class TooLate(NoAnswer):
    pass


class LineProcess:
    """A running program. Three threads write its input, read its answers, and pass on its standard error."""

    def __init__(self, words: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        self._unread_input, write_end = os.pipe()
        try:
            pipe = subprocess.PIPE
            self._child = start_child(words, stdin=self._unread_input, stdout=pipe, stderr=pipe, env=environment)
        except OSError:
            os.close(write_end)
            os.close(self._unread_input)
            raise
        self._input: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes | NoAnswer | None] = SimpleQueue()
        """The lines of its output, then a failure or None at the end."""

        self._printed = 0
        self._is_stopped = False
        self._has_written = threading.Event()
        self._relay = threading.Thread(target=self._pass_on_errors, args=[self._child.stderr], daemon=True)
        self._relay.start()
        threading.Thread(target=self._read_answers, args=[self._child.stdout], daemon=True).start()
        threading.Thread(target=self._write_input, args=[write_end], daemon=True).start()

    @property
    def is_quiet(self) -> bool:
        """Whether it has neither ended nor written anything since its last answer."""
        return self._answers.empty() and not self._is_stopped

    def send(self, data: bytes) -> None:
        self._input.put(data)

    def wait_until_it_reads(self, first: bytes, seconds: float) -> bool:
        """Send the first, short line, and wait until the program has read it, or has answered or ended.

        Return False on Windows, which cannot tell whether a pipe has been read.
        """
        self.send(first)
        if sys.platform == "win32":
            return False
        deadline, unread = time.monotonic() + seconds, select.poll()
        unread.register(self._unread_input, select.POLLIN)
        self._has_written.wait()
        while unread.poll(0) and self.is_quiet and self._child.poll() is None:
            if time.monotonic() > deadline:
                raise TooLate(f"has not begun to read its input within {seconds:g} s")
            time.sleep(0.002)
        return True

    def answer(self, seconds: float | None) -> bytes:
        """Return the next line of its output, or raise NoAnswer."""
        deadline = time.monotonic() + (seconds or float("inf"))
        while True:
            raise_if_abandoned()
            has_ended = self._child.returncode is not None
            try:
                line = self._answers.get(timeout=max(0, min(SECONDS_BETWEEN_LOOKS, deadline - time.monotonic())))
                break
            except Empty:
                if has_ended:
                    raise NoAnswer(self._how_it_ended()) from None
                if self._child.poll() is None and time.monotonic() >= deadline:
                    raise TooLate(f"has not answered within {seconds:g} s") from None
        if not isinstance(line, bytes):
            raise line or NoAnswer(self._how_it_ended())
        self._printed = 0
        return line

    def stop(self, is_sound: bool = False) -> None:
        """End the process. One that `is_sound` may first end by itself, so that it can save its work."""
        if self._is_stopped:
            return
        self._is_stopped = True
        self._input.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(SECONDS_TO_EXIT if is_sound else 0)
        finally:
            stop_child(self._child)
            os.close(self._unread_input)
        self._relay.join(SECONDS_TO_EXIT)

    def _how_it_ended(self) -> str:
        try:
            return how_it_ended(self._child.wait(SECONDS_TO_EXIT))
        except subprocess.TimeoutExpired:
            return "has closed its output"

    def _write_input(self, write_end: int) -> None:
        with suppress(OSError), open(write_end, "wb") as pipe:
            while (data := self._input.get()) is not None:
                pipe.write(data)
                pipe.flush()
                self._has_written.set()

    def _read_answers(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(LONGEST_ANSWER + 1):
                if len(line) > LONGEST_ANSWER or self._answers.qsize() > 1:
                    self._answers.put(NoAnswer("floods its output, expected one line for each move"))
                    return
                self._answers.put(line)
        self._answers.put(None)

    def _pass_on_errors(self, pipe: IO[bytes]) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with pipe:
            while data := os.read(pipe.fileno(), 2**16):
                self._printed += len(data)
                if self._printed > MOST_PRINTED:
                    self._answers.put(NoAnswer(f"floods its output, expected at most {MOST_PRINTED >> 20} MiB a move"))
                    return
                with suppress(OSError, ValueError, AttributeError):
                    sys.stderr.write(decoder.decode(data))
                    sys.stderr.flush()
