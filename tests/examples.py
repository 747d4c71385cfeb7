"""Running the examples of a page.

`sh` blocks run a line at a time, and `python` blocks whole. A block that begins with a file's name, in a
comment, is that file.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import write


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def run_examples(page, **variables):
    if "\njq " in page and not shutil.which("jq"):
        pytest.skip("jq is not on the PATH")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "BROWSER": "true", "TMPDIR": os.getcwd(), **variables}
    printed = ""
    for language, code in blocks(page):
        if name := re.match(r"(?:#|--) (\S+\.\w+)\n", code):
            write(name[1], code)
        elif language == "output":
            assert_shown_truly(code, printed)
        elif language in ("sh", "python"):
            shell = [["bash", "-o", "pipefail", "-c", line] for line in code.splitlines()]
            printed = ""
            for command in shell if language == "sh" else [[sys.executable, "-c", code]]:
                result = subprocess.run(command, env=environment, input="", capture_output=True, encoding="utf-8")
                expected = re.search(r"# exits (\d)$", command[-1])
                assert result.returncode == (int(expected[1]) if expected else 0), (command[-1], result.stderr)
                assert "Traceback" not in result.stderr
                printed += result.stderr + result.stdout


def assert_shown_truly(shown, printed):
    """An `output` block is part of what the block before it prints. `...` stands for what is left out."""
    rest = printed
    for part in shown.split("..."):
        assert part.strip() in rest, f"{part}\nis not in\n{printed}"
        rest = rest.partition(part.strip())[2] if part.strip() else rest
