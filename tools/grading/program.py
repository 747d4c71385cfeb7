"""Running the program that the user has named, without a shell, within limits of time and output."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from fourheroes.core import InputError, Source
from fourheroes.core.workers.children import Child, how_it_ended, start_child, stop_child, why_it_cannot_start

INPUT, OUTPUT = "{input}", "{output}"
SHELL_WORDS = {"<", ">", ">>", "|", "&&", ";", "2>", "2>&1"}

MIN_OUTPUT_LIMIT = 16 * 2**20
"""In bytes. The limit is this or four times the size of the correct output, whichever is more."""

ERROR_BYTES = 2**17
"""The error message is searched for in this many final bytes of standard error. A Java stack trace can be this long."""

LONGEST_ERROR_LINE = 400
ERROR_LINES = 12
POLL_SECONDS = 0.02
"""Seconds between two checks of the time limit and the output size."""

_MESSAGE = re.compile(
    r"(?!\s|at |Traceback).*(?:Error|Exception|panic|fault|[Aa]ssert|terminate called|error:|can't open)"
)


class Run(NamedTuple):
    """The outcome of running a program on one scenario."""

    output: str
    trouble: str | None = None
    """One of "crash", "timeout", "too much output", "no output" and "unreadable output"."""

    detail: str = ""
    errors: tuple[str, ...] = ()
    """The last lines of its error output."""

    message: str = ""
    """The line of its error output that names an exception or a fault, if one does."""


class Stopped(Exception):
    """The user has stopped the grading, so this run has no result."""


class MissingProgram(InputError):
    """The first word of the command is not a program that can be run."""


class Program:
    """A command in which {input} and {output} stand for files. Without them it uses its standard input and output."""

    def __init__(self, command: str, timeout: float) -> None:
        self.timeout = timeout
        self._folder: Path | None = None
        self._stopping = threading.Event()
        try:
            self._words = _split(command)
        except ValueError as error:
            raise InputError(f"--program cannot be read as a command: {str(error).lower()}") from None
        if not self._words:
            raise InputError('--program is empty, expected a command such as "java Main {input} {output}"')
        for word in self._words:
            if word in SHELL_WORDS:
                advice = "leave out {input} to read standard input, and {output} to print the output"
                raise InputError(f"--program holds {word!r}, but it runs without a shell; {advice}")

    @property
    def is_in_its_folder(self) -> bool:
        """Whether the first word is a relative path, such as ./main, and so means a different file in each folder."""
        return bool(os.path.dirname(self._words[0])) and not os.path.isabs(self._words[0])

    def in_folder(self, folder: Path) -> "Program":
        """Return the same command, to be run in another folder. Stopping this program stops that one too."""
        program = copy(self)
        program._folder = folder
        return program

    def check_that_it_exists(self) -> None:
        name = self._words[0]
        if shutil.which(self._executable()) is None:
            advice = f"; to run that file, write ./{name} or name its interpreter"
            if self.is_in_its_folder:
                advice = "; make that file executable, or name its interpreter"
            is_here = Path(self._folder or ".", name).is_file()
            raise MissingProgram(f"--program: {name!r} is no program that can be run{advice if is_here else ''}")

    def _executable(self) -> str:
        name = self._words[0]
        return os.path.abspath(Path(self._folder or ".", name)) if self.is_in_its_folder else name

    def stop(self) -> None:
        """End the runs that are under way, on any thread. They raise Stopped, and so does every later one."""
        self._stopping.set()

    def run(self, scenario: str, expected_size: int) -> Run:
        """Run the program in its folder, by default the current one, on a copy of a scenario."""
        if self._stopping.is_set():
            raise Stopped
        limit = max(MIN_OUTPUT_LIMIT, 4 * expected_size)
        with TemporaryDirectory(prefix="fourheroes-", ignore_cleanup_errors=True) as folder:
            given, written, printed, errors = (Path(folder, name) for name in ("test.in", "test.out", "out", "err"))
            given.write_bytes(scenario.encode())
            words = [word.replace(INPUT, str(given)).replace(OUTPUT, str(written)) for word in self._words]
            reads_a_file = any(INPUT in word for word in self._words)
            with (
                open(os.devnull if reads_a_file else given, "rb") as stdin,
                open(printed, "wb") as stdout,
                open(errors, "wb") as stderr,
            ):
                process = self._start(words, stdin=stdin, stdout=stdout, stderr=stderr)
            try:
                trouble, detail = self._wait(process, [written, printed, errors], limit)
            finally:
                stop_child(process)
            output = written if _size(written) else printed
            run = Run("", trouble, detail, *_error_lines(errors, folder))
            return run if _size(output) > limit else _with_output(run, output)

    def _start(self, words: list[str], **streams: Any) -> Child:
        try:
            return start_child([self._executable(), *words[1:]], cwd=self._folder, **streams)
        except OSError as error:
            reason = why_it_cannot_start(self._executable(), error)
            raise MissingProgram(f"--program: {words[0]!r} cannot be run: {reason}") from None

    def _wait(self, process: Child, files: list[Path], limit: int) -> tuple[str | None, str]:
        deadline = time.monotonic() + self.timeout
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(POLL_SECONDS)
            if self._stopping.is_set():
                raise Stopped
            if any(_size(file) > limit for file in files):
                return "too much output", f"it wrote over {limit >> 20} MiB"
            if process.returncode is not None:
                break
            if time.monotonic() > deadline:
                return "timeout", f"it had not ended after {self.timeout:g} s"
        return ("crash", f"it {how_it_ended(process.returncode)}") if process.returncode else (None, "")


def _split(command: str) -> list[str]:
    if sys.platform == "win32":
        # On Windows, a backslash is a path separator and not an escape character.
        command = command.replace("\\", "\\\\")
    return shlex.split(command)


def _size(file: Path) -> int:
    return file.stat().st_size if file.is_file() else 0


def _with_output(run: Run, file: Path) -> Run:
    try:
        text = Source.read(file).text if _size(file) else ""
    except InputError as error:
        return run if run.trouble else run._replace(trouble="unreadable output", detail=error.problem)
    if not text.strip() and run.trouble is None:
        return run._replace(trouble="no output", detail="it wrote nothing to {output} or to its standard output")
    return run._replace(output=text)


def _error_lines(file: Path, folder: str) -> tuple[tuple[str, ...], str]:
    """Return some lines of standard error, and its message line. Java prints that above the trace, Python below."""
    if not _size(file):
        return (), ""
    with open(file, "rb") as errors:
        errors.seek(max(0, _size(file) - ERROR_BYTES))
        text = errors.read(ERROR_BYTES).decode(errors="replace")
    # The folder's name is new in each run, and would tell the user nothing.
    text = text.replace(folder + os.sep, "").expandtabs(4).rstrip()
    lines = [line[:LONGEST_ERROR_LINE] for line in text.splitlines()]
    place = next((place for place in reversed(range(len(lines))) if _MESSAGE.match(lines[place])), None)
    if place is None:
        return tuple(lines[-ERROR_LINES:]), ""
    start = min(place, max(0, len(lines) - ERROR_LINES))
    return tuple(lines[start : start + ERROR_LINES]), lines[place].strip()
