"""Logs of format 1, as they were first written. They are never regenerated: every later version must open them."""

import re
from pathlib import Path

import pytest

from fourheroes.replays import Log, verify
from tests.helpers import GAMES, ok

FOLDER = Path(__file__).parent / "format_1"


def in_todays_words(name):
    """The output that was kept with a log. Party's has since lost its HP below 0 and its "fight(s)"."""
    text = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    if name == "party":
        return re.sub(r"leaving -[0-9]+", "leaving 0", text).replace("2 fight(s)", "2 fights")
    return text


@pytest.mark.parametrize("name", [*GAMES, "pig"])
def test_it_replays_whole_and_verifies(name):
    log = Log(FOLDER / f"{name}.jsonl")
    assert ok("replay", log.path) == in_todays_words(name)
    assert log.at().step.ending
    assert verify(log).problem is None
