"""Resuming a tournament, and stopping it when its result is clear."""

import json
import random
import time
from pathlib import Path

import pytest

from fourheroes.tools.simulation import tournament
from fourheroes.tools.simulation.sequential import Shares
from tests.helpers import ok, read, refused, spawn, wait_until, write

CARDS = "tournament", "cards", "--json", "--keep-logs", "logs"
USUAL = *CARDS, "--players", "random,greedy", "--seed", 1, "--matches", 8, "--jobs", 1
FAILS_LATE = """
from fourheroes.core import load_game

def move(view, dice):
    open("asked", "a").close()
    return "fly" if view.turn > 16 else load_game("cards").seats.legal(view)[0]
"""


def kept(folder="logs"):
    return {path.name: read(path) for path in Path(folder).iterdir()}


def test_resuming_plays_only_the_missing_matches_and_gives_the_same_result():
    write("bot.py", FAILS_LATE)
    command = *CARDS, "--players", "random,greedy,bot.py:move", "--matches", 4, "--jobs", 1
    whole, logs = ok(*command, "--seed", 1), kept()
    assert json.loads(whole)["ratings"][-1]["forfeits"] > 0
    first, second = sorted(Path("logs").glob("*-1v2.jsonl"))
    Path("asked").unlink(), first.unlink(), write(second, ""), write("logs/.fourheroes-0.tmp", "{")
    assert ok(*command, "--resume") == whole
    assert kept() == logs
    assert not Path("asked").exists()


def test_resuming_can_begin_and_extend_a_tournament():
    ok(*USUAL, "--resume", "--matches", 4)
    assert ok(*USUAL, "--resume") == ok(*USUAL, "--keep-logs", "other")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (["--players", "random,random"], "players.1 is 'greedy' in this log, expected 'random'"),
        (["--players", "greedy,random"], "players.0 is 'random' in this log"),
        (["--seed", 2], "from the seed 1, expected 2"),
        (["--rules", "rules.toml"], "numbers.health is 15 in this log, expected 9"),
        (["--hidden"], "hidden is False in this log"),
    ],
)
def test_resuming_refuses_the_logs_of_another_tournament(change, words):
    ok(*USUAL)
    logs = kept()
    write("rules.toml", "health = 9")
    assert words in refused(*USUAL, "--resume", *change)
    assert kept() == logs


def test_resuming_refuses_a_log_that_is_renamed_or_unfinished():
    ok(*USUAL)
    Path("logs/cards-1-0-1v2.jsonl").rename("whole.jsonl")
    ok("fork", "whole.jsonl", "--step", 3, "-o", "logs/cards-1-0-1v2.jsonl")
    assert "this match is unfinished" in refused(*USUAL, "--resume")
    Path("logs/cards-1-1-1v2.jsonl").replace("logs/cards-1-0-1v2.jsonl")
    assert "not the match of cards with the seed 1-0" in refused(*USUAL, "--resume")


def test_resuming_needs_the_folder():
    assert "--keep-logs" in refused("tournament", "cards", "--resume")


@pytest.mark.slow
def test_a_tournament_that_is_killed_at_random_moments_and_resumed_gives_the_same_json():
    command = *CARDS, "--players", "random,greedy,A=random", "--seed", 5, "--matches", 300
    whole, pauses = ok(*command, "--keep-logs", "whole"), random.Random(1)
    Path("logs").mkdir()
    for jobs in 1, 2, 1, 2:
        before = len(list(Path("logs").glob("cards*")))
        with spawn(*command, "--resume", "--jobs", jobs) as process:
            wait_until(lambda: len(list(Path("logs").glob("cards*"))) > before)  # noqa: B023
            time.sleep(pauses.random() / 20)
            process.kill()
    assert len(kept()) < len(kept("whole"))
    assert ok(*command, "--resume") == whole
    assert kept() == kept("whole")


def test_the_sequential_test_needs_ten_seeds_that_are_all_won():
    """A bet of a part p grows by 1 + p at each win. The mean over the eight parts is 39.6 after 9 and 66.8 after 10."""
    assert not Shares({1.0: 9}).is_clear()
    assert Shares({1.0: 10}).is_clear()
    assert Shares({0.0: 10}).is_clear()
    assert not Shares({0.5: 10**6}).is_clear()


def test_the_interval_of_the_shares_holds_the_mean_and_narrows():
    few, many = (Shares({0.0: count, 0.5: 2 * count, 1.0: 5 * count}).interval() for count in (5, 500))
    assert few[0] < many[0] < 0.75 < many[1] < few[1]


@pytest.mark.parametrize("more", [["--jobs", 2], ["--jobs", 1, "--resume"]])
def test_a_tournament_stops_at_the_first_seed_that_makes_it_clear(more):
    command = *CARDS, "--players", "random,greedy", "--seed", 1, "--until-clear"
    text = ok(*command, "--jobs", 1)
    result = json.loads(text)
    assert result["clear"]
    assert result["played"] == len(kept()) < 100
    assert result["ratings"][0]["low"] > 0
    assert ok(*command, *more, "--force") == text
    earlier = json.loads(ok(*command, "--resume", "--matches", result["played"] - 2))
    assert not earlier["clear"]
    assert earlier["ratings"][0]["low"] <= 0


def test_equal_players_play_all_their_matches_and_get_a_wider_interval():
    fixed, sequential = (
        tournament("cards", players=["random"] * 2, matches=60, seed=1, jobs=1, until_clear=each)
        for each in (False, True)
    )
    assert sequential.as_json()["played"] == 60
    assert sequential.rows()[0]["high"] > fixed.rows()[0]["high"]
    assert "may be chance" in str(sequential) or "are level" in str(sequential)


def test_only_two_players_can_be_ordered():
    assert "--until-clear compares two players" in refused("tournament", "cards", "--until-clear")


def test_resuming_tells_apart_two_files_of_the_same_name():
    for folder in "ann", "bo":
        Path(folder).mkdir()
        write(f"{folder}/bot.py", FAILS_LATE)
    command = *CARDS, "--seed", 1, "--matches", 2, "--jobs", 1, "--resume", "--players"
    assert ok(*command, "ann/bot.py:move,bo/bot.py:move") == ok(*command, "ann/bot.py:move,bo/bot.py:move")
    assert "is 'ann/bot.py:move' in this log" in refused(*command, "bo/bot.py:move,ann/bot.py:move")
