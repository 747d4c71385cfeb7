"""What other systems need, tested with stand-ins for them, and what a closing terminal does."""

import errno
import fcntl
import io
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from fourheroes.replays import start
from fourheroes.tools.cli import console
from fourheroes.tools.grading.program import Program
from tests.helpers import ROOT, spawn, wait_until, write

F_FULLFSYNC = 51
SLEEPER = "import os, time\nopen('draft', 'w').write(str(os.getpid()))\nos.rename('draft', 'pid')\ntime.sleep(60)\n"


def is_running(process_id):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(process_id)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGTERM, signal.SIGINT])
def test_a_graded_program_ends_when_grade_is_told_to_stop(stop):
    program = shlex.join([sys.executable, write("sleeper.py", SLEEPER)])
    with spawn("grade", "arena", "--random", 1, "--timeout", 60, "--program", program) as process:
        wait_until(Path("pid").exists)
        process.send_signal(stop)
        code = process.wait()
    graded = int(Path("pid").read_text())
    was_left_running = is_running(graded)
    if was_left_running:
        os.kill(graded, signal.SIGKILL)
    assert not was_left_running
    assert code == 130


def test_a_command_under_nohup_goes_on_when_its_terminal_closes():
    with spawn("play", "tictactoe", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as process:
        assert process.stdout.readline()
        process.send_signal(signal.SIGHUP)
        assert "Saved after step 2" in process.communicate("5\n")[1]


@pytest.mark.parametrize("is_supported", [True, False])
def test_on_macos_a_step_waits_for_the_drive_itself(is_supported, monkeypatch):
    match = start("pig", players=["human", "human"], log="log")
    full_sync = mock.Mock(side_effect=None if is_supported else OSError(errno.ENOTSUP, "Operation not supported"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", F_FULLFSYNC, raising=False)
    with mock.patch("sys.platform", "darwin"), mock.patch("fcntl.fcntl", full_sync), mock.patch("os.fsync") as fsync:
        match.play("roll")
    full_sync.assert_called_once_with(mock.ANY, F_FULLFSYNC)
    assert fsync.called == (not is_supported)


def test_on_windows_a_closed_pipe_ends_the_output_quietly():
    class ClosedPipe(io.FileIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    with ClosedPipe("pipe", "w") as pipe, mock.patch("sys.stdout", pipe), mock.patch("sys.platform", "win32"):
        assert console.write("text") is False


def test_on_windows_a_graded_program_is_ended_with_its_children():
    program = Program(shlex.join([sys.executable, write("sleeper.py", SLEEPER)]), timeout=0.1)
    with mock.patch("sys.platform", "win32"), mock.patch("subprocess.run") as run:
        assert program.run("", 0).trouble == "timeout"
    assert run.call_args.args[0][:4] == ["taskkill", "/F", "/T", "/PID"]


def test_each_style_that_limits_selection_has_the_form_that_safari_needs():
    styles = "".join(path.read_text() for pattern in ("*.css", "*.html") for path in (ROOT / "tools").rglob(pattern))
    plain = re.findall(r"(?<!-)user-select: (\w+)", styles)
    assert plain
    assert re.findall(r"-webkit-user-select: (\w+)", styles) == plain
