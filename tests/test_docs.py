"""The examples in the README and the docs run.

`sh` blocks run a line at a time, and `python` blocks whole. A block that begins `# name.ext` is that file.
"""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fourheroes.core import load_game
from fourheroes.tools.cli import COMMANDS
from tests.helpers import GAMES, ROOT, write

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if {"sh", "python"} & dict(blocks(page)).keys()])
def test_the_examples_run(page):
    if "\njq " in text_of(page) and not shutil.which("jq"):
        pytest.skip("jq is not on the PATH")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "BROWSER": "true", "TMPDIR": os.getcwd()}
    for language, code in blocks(page):
        if name := re.match(r"# (\S+\.\w+)\n", code):
            write(name[1], code)
            continue
        shell = [["bash", "-o", "pipefail", "-c", line] for line in code.splitlines()]
        for command in {"sh": shell, "python": [[sys.executable, "-c", code]]}.get(language, []):
            result = subprocess.run(command, env=environment, input="", capture_output=True, encoding="utf-8")
            assert result.returncode == command[-1].endswith("# exits 1"), (command[-1], result.stderr)
            assert "Traceback" not in result.stderr


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w/.-]+)(?:#([\w-]+))?\)", text_of(page)):
        path = PAGES[page].parent / target
        assert path.exists(), target
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text(encoding="utf-8").lower()


def test_the_tutorial_is_the_example_games_code_which_is_under_150_lines():
    source = (ROOT / "examples/pig/fourheroes_pig/__init__.py").read_text(encoding="utf-8")
    shown = "".join(code for language, code in blocks("new-game.md") if language == "py")
    assert shown.split() == source.split("\n", 1)[1].split()
    assert source.count("\n") < 150


def test_the_page_of_events_is_current_and_explains_every_event_and_field():
    page = text_of("events.md")
    assert page == runpy.run_path(str(ROOT / "docs/event_pages.py"))["page"]()
    assert "|  |\n" not in page
    for name in GAMES:
        section = page.split(f"## {name}\n")[1].split("\n## ")[0]
        for kind in load_game(name).events:
            (row,) = [line for line in section.splitlines() if line.startswith(f"| {kind.__name__} |")]
            assert all(f"`{field.name}`" in row for field in kind.__attrs_attrs__[2:])


def test_every_command_is_in_the_docs():
    assert [name for name in COMMANDS if f"`{name}" not in text_of("commands.md")] == []
