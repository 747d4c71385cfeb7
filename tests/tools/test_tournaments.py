import json
import shlex
from collections import Counter
from math import log10
from pathlib import Path

import pytest

from fourheroes.replays import Log, load
from tests.helpers import ok, refused, write

BOTS = """\
def bets(view, dice):
    return "bet" if "bet" in _legal(view) else "call"


def folds(view, dice):
    return "pass" if "pass" in _legal(view) else "fold"


def first(view, dice):
    return _legal(view, "tictactoe")[0]


def cheats(view, dice):
    return "fly"


def crashes(view, dice):
    return 1 / 0


def _legal(view, game="kuhn"):
    from fourheroes.core import load_game

    return load_game(game).seats.legal(view)
"""


@pytest.fixture(autouse=True)
def _bots(tmp_path):
    write(tmp_path / "b.py", BOTS)


def tournament(game, players, *more):
    return json.loads(ok("tournament", game, "--players", players, "--seed", 1, "--json", *more))


def test_identical_bots_come_out_level_as_each_seed_is_played_from_both_sides():
    result = tournament("skirmish", "random,random", "--matches", 6, "--jobs", 1)
    assert [(rating["name"], rating["elo"]) for rating in result["ratings"]] == [("random #1", 0), ("random #2", 0)]
    assert result["pairings"][0]["wins"] == result["pairings"][0]["losses"] > 0


def test_the_cross_table_is_that_of_the_logs_and_no_order_changes_a_rating():
    result = tournament("cards", "A=random,B=greedy,C=random", "--matches", 20, "--keep-logs", "logs", "--jobs", 2)
    wins = Counter()
    for path in Path("logs").iterdir():
        names, winner = [player[0] for player in Log(path).opening.players], Log(path).outcome.winner
        wins[names[winner - 1], names[2 - winner]] += 1
    assert wins.total() == result["played"] == 60
    for row in result["pairings"]:
        assert (row["wins"], row["losses"]) == (wins[row["first"], row["second"]], wins[row["second"], row["first"]])
    assert result["ratings"][0]["name"] == "B"
    assert all(rating["low"] < rating["elo"] < rating["high"] for rating in result["ratings"])
    other = tournament("cards", "B=greedy,C=random,A=random", "--matches", 20, "--jobs", 1)
    assert sorted(other["ratings"], key=str) == sorted(result["ratings"], key=str)


def test_a_bot_that_never_loses_has_a_finite_rating():
    """Who always bets takes the ante of who always folds. With the imaginary draw that is 20.5 points to 0.5."""
    best, worst = tournament("kuhn", "b.py:folds,b.py:bets", "--matches", 20)["ratings"]
    assert (best["name"], best["score"], worst["score"]) == ("b.py:bets", 1, -1)
    assert best["elo"] == -worst["elo"] == pytest.approx(200 * log10(41), abs=0.1)


@pytest.mark.parametrize("name", ["cheats", "crashes"])
def test_an_illegal_move_or_an_exception_forfeits_that_match(name):
    result = tournament("tictactoe", f"Mine=b.py:{name},random", "--matches", 4)
    assert [(rating["name"], rating["forfeits"]) for rating in result["ratings"]] == [("random", 0), ("Mine", 4)]
    assert result["pairings"][0]["losses"] == 4
    text = ok("tournament", "tictactoe", "--players", f"Mine=b.py:{name},random", "--matches", 4, "--seed", 1)
    assert "Mine forfeited 4 matches" in text
    assert "in seat 1, with the seed 1-0" in text


@pytest.mark.parametrize(("players", "seats"), [("ABC", 3), ("ABCD", 3), ("AB", 3), ("AB", 4)])
def test_players_take_every_seat_equally_often_at_a_larger_table(players, seats):
    given = ",".join(f"{name}=b.py:{kind}" for name, kind in zip(players, ["bets", "folds"] * 2, strict=False))
    result = tournament("kuhn", given, "--seats", seats, "--matches", seats, "--keep-logs", "logs", "--jobs", 1)
    tables = [path.stem.rpartition("-")[2].split("v") for path in Path("logs").iterdir()]
    counts = Counter(place for table in tables for place in enumerate(table))
    assert (len(counts), len(set(counts.values()))) == (len(players) * seats, 1)
    assert all(len(load(path).scores) == seats for path in Path("logs").iterdir())
    assert result["played"] == len(tables)


def test_bots_that_leave_nothing_to_chance_get_no_intervals():
    result = tournament("tictactoe", "A=b.py:first,B=b.py:first", "--matches", 40)
    assert (result["chance"], result["ratings"][0]["low"]) == (False, None)


def test_the_printed_command_repeats_it():
    text = ok("tournament", "kuhn", "--players", "random,Mine=b.py:bets,b.py:folds", "--matches", 7, "--seats", 3)
    assert ok(*shlex.split(text.split("To repeat it: fourheroes ")[1].splitlines()[0])) == text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["arena"], "no two seats"),
        (["party"], "no two seats"),
        (["cards", "--players", "greedy"], "2 to 16"),
        (["cards", "--players", "greedy,human"], "no seat for a human"),
        (["cards", "--players", "A=greedy,random,a=random"], "two players are called"),
        (["cards", "--seats", 3], "expected 2 for cards"),
    ],
)
def test_what_cannot_be_a_tournament_is_refused(arguments, words):
    assert words in refused("tournament", *arguments)
