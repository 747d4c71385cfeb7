"""`diff` skips the steps that two logs share, but still refuses every log that cannot be read."""

import pytest

from fourheroes.replays import Damage, diff
from tests.helpers import forge, ok


@pytest.fixture
def log():
    ok("run", "arena", "--seed", 7, "--log", "match.jsonl")
    return "match.jsonl"


@pytest.mark.parametrize("order", [1, -1])
def test_an_unknown_unit_is_refused_in_either_log(log, order):
    forge(log, "HeroHeld", hero=999)
    with pytest.raises(Damage, match="no unit with that id exists"):
        diff(*[log, "forged.jsonl"][::order])


def test_two_equal_files_that_cannot_be_read_are_not_the_same_match(log):
    forge(log, "HeroHeld", hero="nobody")
    with pytest.raises(Damage, match=r"HeroHeld\.hero"):
        diff("forged.jsonl", "forged.jsonl")
