"""Runs the examples of a page of the manual. CONTRIBUTING.md explains the kinds of code block."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.helpers import write

FILE_NAME = re.compile(r"(?:#|--) (\S+\.\w+)\n")
SERVER_MARK = "# runs until Ctrl-C"


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def run_examples(page, **variables):
    if "\njq " in page and not shutil.which("jq"):
        pytest.skip("jq is not on the PATH")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "BROWSER": "true", "TMPDIR": os.getcwd(), **variables}
    # Requests to the page's own servers must not go through a proxy.
    environment["no_proxy"] = "127.0.0.1"
    printed = ""
    with ExitStack() as servers:
        for language, code in blocks(page):
            if name := FILE_NAME.match(code):
                write(name[1], code)
            elif language == "output":
                assert_shown_truly(code, printed)
            elif language == "python":
                printed = run([sys.executable, "-c", code], environment)
            elif language == "sh":
                printed = "".join(run_line(line, environment, servers) for line in code.splitlines())


def run_line(line, environment, servers):
    if not line.endswith(SERVER_MARK):
        return run(["bash", "-o", "pipefail", "-c", line], environment)
    printed = servers.enter_context(serving(line, environment))
    # The reader copies the links into variables. Here "seat 1 http://..." becomes $SEAT_1.
    for name in [name for name in environment if re.fullmatch(r"OWNER|SPECTATOR|SEAT_\d+", name)]:
        del environment[name]
    for holder, link in re.findall(r"^(owner|spectator|seat \d+) +(http\S+)", printed, re.MULTILINE):
        environment[holder.upper().replace(" ", "_")] = link
    return printed


def run(command, environment):
    result = subprocess.run(command, env=environment, input="", capture_output=True, encoding="utf-8")
    expected = re.search(r"# exits (\d)$", command[-1])
    assert result.returncode == (int(expected[1]) if expected else 0), (command[-1], result.stderr)
    assert "Traceback" not in result.stderr
    return result.stderr + result.stdout


@contextmanager
def serving(line, environment):
    """Start a server, and give what it has printed up to its last link. Stop it with Ctrl-C at the end."""
    with tempfile.NamedTemporaryFile() as file:
        output = Path(file.name)
        options = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file, "preexec_fn": allow_ctrl_c}
        server = subprocess.Popen(["bash", "-c", f"exec {line}"], env=environment, **options)
        try:
            deadline = time.monotonic() + 60
            while not re.search(r"^(owner|spectator) +http\S+\n", output.read_text("utf-8"), re.MULTILINE):
                assert server.poll() is None, output.read_text("utf-8")
                assert time.monotonic() < deadline, f"{line} has printed no link"
                time.sleep(0.05)
            yield output.read_text("utf-8")
            assert server.poll() is None, f"{line} has stopped before Ctrl-C:\n{output.read_text('utf-8')}"
        finally:
            server.send_signal(signal.SIGINT)
            try:
                server.wait(60)
            finally:
                server.kill()
        assert "Traceback" not in output.read_text("utf-8")


def allow_ctrl_c():
    """Tests that a script has started in the background ignore SIGINT, and a server would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def assert_shown_truly(shown, printed):
    """An `output` block is part of what the block before it prints. `...` stands for what is left out."""
    rest = printed
    for part in shown.split("..."):
        # A part must not begin or end in the middle of a word or a number, unless it touches the dots.
        before = r"(?<!\w)" if shown.startswith(part) or part[:1].isspace() else ""
        after = r"(?!\w)" if part[-1:].isspace() else ""
        found = re.search(before + re.escape(part.strip()) + after, rest) if part.strip() else re.match("", rest)
        assert found, f"{part}\nis not in\n{printed}"
        rest = rest[found.end() :]
