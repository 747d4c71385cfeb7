"""Running the program that the user has named, without a shell, within limits of time and output."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fourheroes.core import InputError, Source

INPUT, OUTPUT = "{input}", "{output}"
SHELL_WORDS = {"<", ">", ">>", "|", "&&", ";", "2>", "2>&1"}

LEAST_OUTPUT_LIMIT = 16 * 2**20
"""In bytes. The limit is this or four times the right output, whichever is more."""

ERROR_BYTES = 4096
ERROR_LINES = 12
LOOK_EVERY = 0.02
"""Seconds between two looks at the time and at the size of the output."""


class Run(NamedTuple):
    """What a program has done with one scenario."""

    output: str
    trouble: str | None = None
    """One of "crash", "timeout", "too much output", "no output" and "unreadable output"."""

    detail: str = ""
    errors: tuple[str, ...] = ()
    """The last lines of its error output."""


class Program:
    """A command in which {input} and {output} stand for files. Without them it uses its standard input and output."""

    def __init__(self, command: str, timeout: float) -> None:
        self.timeout = timeout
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
        if shutil.which(self._words[0]) is None:
            advice = f"; to run that file, write ./{self._words[0]} or name its interpreter"
            is_here = os.path.isfile(self._words[0]) and os.sep not in self._words[0]
            raise InputError(f"--program: {self._words[0]!r} is no program that can be run{advice if is_here else ''}")

    def run(self, scenario: str, expected_size: int) -> Run:
        """Run the program in the current folder, on a copy of a scenario."""
        limit = max(LEAST_OUTPUT_LIMIT, 4 * expected_size)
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
                try:
                    process = subprocess.Popen(words, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True)
                except OSError as error:
                    raise InputError(f"--program: {words[0]!r} cannot be run: {str(error.strerror).lower()}") from None
            try:
                trouble, detail = self._wait(process, [written, printed, errors], limit)
            finally:
                _stop(process)
            output = written if _size(written) else printed
            run = Run("", trouble, detail, _last_lines(errors, folder))
            return run if _size(output) > limit else _with_output(run, output)

    def _wait(self, process: "subprocess.Popen[bytes]", files: list[Path], limit: int) -> tuple[str | None, str]:
        deadline = time.monotonic() + self.timeout
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(LOOK_EVERY)
            if any(_size(file) > limit for file in files):
                return "too much output", f"it wrote over {limit >> 20} MiB"
            if process.returncode is not None:
                break
            if time.monotonic() > deadline:
                return "timeout", f"it had not ended after {self.timeout:g} s"
        if process.returncode < 0:
            return "crash", f"it was ended by a signal: {signal.strsignal(-process.returncode)}"
        if process.returncode > 0:
            return "crash", f"it ended with exit code {process.returncode}"
        return None, ""


def _split(command: str) -> list[str]:
    if sys.platform == "win32":
        # There a backslash parts folders, and escapes nothing.
        command = command.replace("\\", "\\\\")
    return shlex.split(command)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """End a program, and any that it has started."""
    if sys.platform == "win32":
        if process.poll() is None:
            # `kill` would leave the program's children running.
            with suppress(OSError):
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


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


def _last_lines(file: Path, folder: str) -> tuple[str, ...]:
    if not _size(file):
        return ()
    with open(file, "rb") as errors:
        errors.seek(max(0, _size(file) - ERROR_BYTES))
        text = errors.read(ERROR_BYTES).decode(errors="replace")
    # The folder's name is new in each run, and would tell the user nothing.
    lines = text.replace(folder + os.sep, "").expandtabs(4).rstrip().splitlines()
    return tuple(lines[-ERROR_LINES:])
