"""The generated reference describes every public name, every field of a game, every event and every command."""

import inspect
import re
import subprocess
import sys
from importlib import import_module

import pytest

from fourheroes import core, projections
from fourheroes.tools.cli import COMMANDS
from tests.helpers import GAMES, ROOT, ok

PUBLIC_MODULES = ["replays", "core", "events", "projections", *(f"core.games.{game}" for game in GAMES)]
PUBLIC_MODULES += [f"tools.{name}" for name in ("testing", "simulation", "rl", "screens", "viewer")]
PARTS = [core.Game, core.Rules, core.Seats, core.NoSeats, core.Phase, core.Inputs, core.RuleFile, core.Option]
PARTS += [core.Request, core.Plan, core.Exercise, core.Behaviours, projections.Story, projections.Scene]
PARTS += [projections.Piece, projections.Choice, projections.Click, projections.Statistics]


def described_names(page, title):
    """Return the names that have an entry with a description, in one section of a page that is built as text."""
    section = page.read_text(encoding="utf-8").split(f"\n{title}\n=")[1].split("\n=")[0]
    entry = r"^(?:final |class |exception |type )*(\w+)\b.*\n(?:(?:   .*|\).*)\n)*\n   \S"
    return set(re.findall(entry, section, re.MULTILINE))


@pytest.mark.slow
def test_the_built_reference_describes_every_exported_name_and_event_and_command(tmp_path):
    subprocess.run([sys.executable, "-m", "sphinx", "--quiet", "-b", "text", ROOT / "docs", tmp_path], check=True)
    for module in (f"fourheroes.{name}" for name in PUBLIC_MODULES):
        assert set(import_module(module).__all__) - described_names(tmp_path / "reference/api.txt", module) == set()
    for game in GAMES:
        events = {kind.__name__ for kind in core.load_game(game).events}
        assert events - described_names(tmp_path / "reference/events.txt", game) == set()
    headings = (tmp_path / "reference/commands.txt").read_text(encoding="utf-8").splitlines()
    assert [name for name in COMMANDS if name not in headings] == []


@pytest.mark.parametrize("part", PARTS)
def test_the_docstring_of_a_games_part_describes_each_of_its_fields(part):
    fields = inspect.cleandoc(part.__doc__).partition("Fields:\n")[2]
    assert set(re.findall(r"^    (\w+): ", fields, re.MULTILINE)) == set(inspect.signature(part).parameters)


def test_help_lists_every_command_once_and_cuts_off_no_summary():
    summaries = re.findall(r"^  ([a-z]+)  +(.*)", ok("--help"), re.MULTILINE)
    assert sorted(name for name, _ in summaries) == sorted(COMMANDS)
    assert [text for _, text in summaries if text.endswith("...") or not text.endswith(".")] == []
