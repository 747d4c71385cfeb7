"""Terminal output. Results go to standard output; notes and progress bars go to standard error."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, ClassVar, Self

import orjson

from fourheroes.projections import printable

if TYPE_CHECKING:
    import rich.progress


def set_up() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - a closed stream, for the rest of the process
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def write(text: str) -> bool:
    """Print text without escaping it. Return False if the reader has closed the pipe, as `head` does."""
    if text and sys.stdout.isatty():
        Progress.hide()
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Otherwise, flushing the rest of the buffer would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _reader_has_gone(error):
            raise
        return False
    return True


def _reader_has_gone(error: OSError) -> bool:
    """Tell whether a write has failed because its pipe is closed. Windows reports that as an invalid argument."""
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def joined(lines: Iterable[str]) -> str:
    return "\n".join([*lines, ""])


def out(*lines: str) -> bool:
    return write(joined(map(printable, lines)))


def as_json(data: Any) -> str:
    try:
        text = orjson.dumps(data).decode()
    except orjson.JSONEncodeError:
        import json

        # A file's name may hold bytes that are not UTF-8, and a game's state a number of over 64 bits.
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text if text.isprintable() else "".join(map(_escaped, text))


def _escaped(character: str) -> str:
    """Escape a character of JSON text, if needed, so that it is safe on a terminal and is valid UTF-8."""
    if printable(character) == character:
        return character
    if "\udc80" <= character <= "\udcff":
        # Python stores a file name's non-UTF-8 byte as a surrogate. JSON cannot hold that, so it is written as \xNN.
        return f"\\\\x{ord(character) - 0xDC00:02x}"
    return f"\\u{ord(character):04x}"


def out_json(data: Any) -> None:
    write(as_json(data) + "\n")


def note(*lines: str) -> None:
    Progress.hide()
    # If the terminal has been closed, the command must still finish its clean-up and write its files.
    with suppress(OSError):
        sys.stderr.write(joined(map(printable, lines)))
        sys.stderr.flush()


class Progress:
    """A progress bar on standard error, if that is a terminal. It appears after half a second without output."""

    _shown: ClassVar["rich.progress.Progress | None"] = None
    _quiet_since: ClassVar[float] = 0.0
    _muted: ClassVar[bool] = False

    def __init__(self, label: str, total: int | None = None) -> None:
        self._label = printable(label)
        self._total = total
        self._wanted = sys.stderr.isatty() and not Progress._muted

    def __enter__(self) -> Self:
        if self._wanted:
            Progress.hide()
        return self

    def __exit__(self, *_: object) -> None:
        if self._wanted:
            Progress.hide()

    @staticmethod
    @contextmanager
    def muted() -> Iterator[None]:
        """Hide the bars that are created in this block, because the block is part of a task that has its own bar."""
        Progress._muted = True
        try:
            yield
        finally:
            Progress._muted = False

    def update(self, done: int) -> None:
        if time.monotonic() >= Progress._quiet_since + 0.5:
            self.show(done)

    def show(self, done: int = 0) -> None:
        """Show the bar at once. This is for work that cannot report its progress."""
        if not self._wanted:
            return
        if Progress._shown is None:
            from rich import console, progress

            label = progress.TextColumn("{task.description}", markup=False)
            count = [progress.MofNCompleteColumn()] if done else []
            columns = label, progress.BarColumn(), *count, progress.TimeElapsedColumn()
            terminal = console.Console(stderr=True)
            Progress._shown = progress.Progress(*columns, console=terminal, transient=True, redirect_stdout=False)
            Progress._shown.add_task(self._label, total=self._total)
            Progress._shown.start()
        Progress._shown.update(Progress._shown.task_ids[0], completed=done)

    @staticmethod
    def hide() -> None:
        if Progress._shown:
            with suppress(OSError):
                Progress._shown.stop()
        Progress._shown, Progress._quiet_since = None, time.monotonic()
