"""Every game, the example among them, under the one contract."""

import os
import subprocess

import pytest

from fourheroes.core import load_game
from fourheroes.tools.testing import CONTRACT
from tests.helpers import COMMAND, GAMES, ok, read, short_run


@pytest.mark.slow
@pytest.mark.parametrize("promise", CONTRACT, ids=lambda promise: promise.__name__)
@pytest.mark.parametrize("name", [*GAMES, "pig", "tictactoe"])
def test_the_contract(name, promise):
    if reason := promise.why_not(load_game(name)):
        pytest.skip(reason)
    promise(load_game(name))


@pytest.mark.slow(sample="nations")
@pytest.mark.parametrize("name", GAMES)
def test_random_matches_keep_the_invariants_and_produce_every_kind_of_event(name):
    assert ok("check", name, "--seed", 1).endswith("Every type of event was produced.\n")


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_log_has_the_same_bytes_under_any_hash_seed(name):
    for hash_seed in "1", "2":
        command = [*COMMAND, "run", *map(str, short_run(name)), "--log", hash_seed]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, capture_output=True, check=True)
    assert read("1") == read("2")
