"""Starting and stopping a user's programs, so that neither they nor their own children outlive this process."""

import atexit
import errno
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

Child = subprocess.Popen[bytes]


class _Guard:
    """This process's connection to guard.py, which is started with the first child."""

    def __init__(self) -> None:
        self._process: Child | None = None
        self._lock = threading.Lock()

    def tell(self, sign: str, child: Child) -> None:
        with self._lock, suppress(OSError):
            if self._process is None:
                words = [sys.executable, "-I", "-S", str(Path(__file__).with_name("guard.py"))]
                self._process = subprocess.Popen(
                    words, 0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True
                )
            assert self._process.stdin is not None
            self._process.stdin.write(f"{sign}{child.pid}\n".encode())

    def close(self) -> None:
        """Let the guard kill the children that are left, and wait until it has ended."""
        process, self._process = self._process, None
        if process is not None:
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=1)

    def leave_to_the_parent(self) -> None:
        """In a forked process, drop the inherited connection."""
        process, self._process, self._lock = self._process, None, threading.Lock()
        if process is not None and process.stdin is not None:
            process.stdin.close()
            # It is not a child of this process, so this only marks it as ended.
            process.poll()


guard = _Guard()
atexit.register(guard.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=guard.leave_to_the_parent)


def start_child(words: Sequence[str], **options: Any) -> Child:
    """Start a program without a shell, in a process group of its own. The options are those of `subprocess.Popen`."""
    child = subprocess.Popen(words, start_new_session=True, **options)
    guard.tell("+", child)
    return child


def stop_child(child: Child) -> None:
    """Kill a program, and any that it has started."""
    if sys.platform == "win32":
        if child.poll() is None:
            # `kill` would leave the program's children running.
            with suppress(OSError):
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True, check=False)
        child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
    guard.tell("-", child)


def why_it_cannot_start(program: str, error: OSError) -> str:
    if isinstance(error, FileNotFoundError) and os.path.isfile(program):
        return "the interpreter in its first line is not found, or that line has a Windows line ending"
    if error.errno == errno.ENOEXEC:
        return "it is no program for this system; a script must begin with #! and have no byte order mark before that"
    return str(error.strerror).lower()


def how_it_ended(exit_code: int) -> str:
    if exit_code < 0:
        return f"was ended by a signal: {signal.strsignal(-exit_code)}"
    return f"ended with exit code {exit_code}"
