"""Logs of format 1, as they were first written. They are never regenerated: every later version must open them."""

from pathlib import Path

import pytest

from fourheroes.replays import Log, verify
from tests.helpers import GAMES, ok

FOLDER = Path(__file__).parent / "format_1"


@pytest.mark.parametrize("name", [*GAMES, "pig"])
def test_a_log_of_format_1_replays_whole_and_verifies(name):
    log = Log(FOLDER / f"{name}.jsonl")
    assert ok("replay", log.path) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    assert log.at().step.ending
    assert verify(log).problem is None
