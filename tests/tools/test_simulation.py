import csv
import json
import os
import shlex
import signal
import time
from pathlib import Path

import pytest

from fourheroes.replays import Log
from tests.helpers import DUEL, GAMES, cli, ok, read, refused, short_run, spawn, write


def study(*arguments):
    return json.loads(ok("simulate", *arguments, "--json"))


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GAMES, "pig"])
def test_one_process_and_two_give_the_same_figures_and_they_are_those_of_the_logs(name):
    arguments = *short_run(name), "--matches", 12
    figures = study(*arguments, "--jobs", 1)
    assert study(*arguments, "--jobs", 2, "--keep-logs", "logs") == figures
    ends = [Log(path).at().step for path in Path("logs").iterdir()]
    assert (figures["matches"], len(ends), figures["lengths"]["longest"]) == (12, 12, max(end.number for end in ends))
    if name == "arena":
        assert (figures["wins"], sum(row["trials"] for row in figures["tables"]["survival by class"])) == ([], 144)
    elif name == "party":
        won = sum(end.ending.won for end in ends)
        assert figures["wins"] == [won, 12 - won]
    else:
        winners = [end.ending.winner for end in ends]
        assert [*figures["wins"], figures["draws"]] == [winners.count(seat) for seat in (1, 2, None)]


def test_the_printed_command_gives_any_match_of_a_study():
    arguments = "simulate", "party", "--level", 3, "--matches", 3, "--seed", 8, "--keep-logs", "logs"
    ok(*cli(*arguments).err.split("fourheroes ")[1].replace("8-N", "8-2").split())
    assert read("match.jsonl") == read("logs/party-8-2.jsonl")
    assert "--force" in refused(*arguments)


def test_against_plays_the_same_seeds_under_both_sets_of_numbers():
    arguments, rules = ("pig", "--seed", 1, "--matches", 30), write("r", "goal = 10")
    both = study(*arguments, "--against", rules)
    assert both.pop("against").items() <= study(*arguments, "--rules", rules).items()
    assert both.pop("changes").keys() == both["tables"].keys()
    assert len(both.pop("score_changes")) == 2
    assert both.pop("length_change")["change"] < 0
    assert both == study(*arguments)
    assert "r:1: goal is 0" in refused("simulate", *arguments, "--against", write("r", "goal = 0"))


def test_names_stay_text_in_the_spreadsheet_and_the_report():
    name = "=cmd<img src=x>"
    deck = write("d", f'cards."{name}" = {{ type = "attack", cost = 0, effects = ["attack 9"] }}\ndeck."{name}" = 10')
    ok("simulate", "cards", deck, "--matches", 4, "--csv", "out.csv", "--html", "out.html")
    rows = list(csv.DictReader(read("out.csv").decode().splitlines()))
    assert [(row["row"], row["successes"], row["trials"]) for row in rows if "card" in row["table"]] == [
        ("'" + name, "4", "8")
    ]
    assert b"<img" not in read("out.html")
    assert b"&lt;img" in read("out.html")


def test_ctrl_c_prints_the_results_so_far_and_leaves_no_process():
    arguments = "simulate", "pig", "--matches", 10**8, "--jobs", 2, "--json", "--keep-logs", "logs"
    with spawn(*arguments, start_new_session=True) as process:
        wait_for(lambda: Path("logs").exists() and len(os.listdir("logs")) > 20)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, "Traceback" in err, "Stopped after" in err) == (130, False, True)
    assert f"--matches {10**8} " in err
    assert json.loads(out)["matches"] == sum(json.loads(out)["wins"]) > 0
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@pytest.mark.slow
def test_the_change_is_paired_and_clear_changes_come_first():
    arguments = "cards", "--matches", 400, "--seed", 1, "--against", write("F", "second_player_mana = 2")
    changes = study(*arguments, "--keep-logs", "logs")["changes"]

    def starter_wins(name):
        rows = [json.loads(line) for line in read(f"logs/{name}.jsonl").splitlines()]
        [starter] = [row["player"] + 1 for row in rows if row["type"] == "LotDrawn"]
        return rows[-2]["winner"] == starter

    flips = [starter_wins(f"cards-1-{n}-against") - starter_wins(f"cards-1-{n}") for n in range(400)]
    assert (flips.count(1), flips.count(-1)) == (51, 16)
    # By hand: 35 / 400, and 1.96 × √(67 - 35² / 400) / 400 = 0.0392 each way by the normal approximation.
    # Tango's interval is about as wide, and leans a little the way of the flips.
    [row] = changes["wins by the starter"]
    assert (row["change"], row["clear"]) == (0.0875, True)
    assert (row["high"] - row["low"]) / 2 == pytest.approx(0.0392, abs=0.001)
    assert 0.0483 < row["low"] < 0.0875 < 0.1267 < row["high"]
    # With no flip at all it is 3.8415 / 403.8415 each way.
    assert [(row["low"], row["high"]) for row in changes["outcomes"] if row["row"] == ["draws"]] == [(-0.0095, 0.0095)]
    assert not any(row["clear"] for row in changes["wins by card played"])
    text = ok("simulate", *arguments)
    assert "wins by the starter" in text.splitlines()[1]
    assert text.index("Clear changes") < text.index("Outcomes")


def test_a_row_with_no_trials_on_one_side_has_no_change():
    cards = 'cards.Cheap = { type = "attack", cost = 0, effects = ["attack 9"] }\n'
    cards += 'cards.Dear = { type = "attack", cost = 500, effects = ["attack 9"] }\ndeck.Cheap = 10\ndeck.Dear = 2'
    arguments = "cards", write("d", cards), "--matches", 40, "--seed", 1, "--against", write("F", "mana = 1000")
    rows = study(*arguments, "--players", "random,random")["changes"]["wins by card played"]
    assert {"row": ["Dear"], "change": None, "low": None, "high": None, "clear": False} in rows
    [line] = [
        line for line in ok("simulate", *arguments, "--players", "random,random").splitlines() if " Dear " in line
    ]
    assert ("no trials" in line, "points" in line) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("matches", [2, 200])
def test_one_match_played_again_and_again_has_no_interval(matches):
    arguments = "arena", write("duel.txt", DUEL), "--matches", matches
    figures = study(*arguments)
    assert figures["chance"] is False
    assert {(row["low"], row["high"]) for row in figures["tables"]["survival by class"]} == {(None, None)}
    text = ok("simulate", *arguments)
    assert ("There is no chance here" in text, "95%" in text) == (True, False)
    assert study("arena", "--matches", matches)["chance"] is True


def test_the_report_says_all_that_was_studied_and_its_command_repeats_it():
    rules = write("my rules.toml", "hit = 90")
    text = ok("simulate", "party", "--level", 5, "--challenge", 2, "--matches", 6, "--rules", rules)
    assert all(
        words in text for words in ("--level 5", "--challenge 2", "Rule numbers: my rules.toml", "Players: greedy")
    )
    assert "my rules.toml sets: hit = 90" in text
    assert "The party's wins by a class among the monsters" in text
    assert ok(*shlex.split(text.split("To repeat it: fourheroes ")[1].splitlines()[0])) == text
    deck = ok("simulate", "cards", write("deck.toml", "[deck]\nJab = 12"), "--matches", 2)
    assert ("Files: deck.toml" in deck, "a correlation" in deck) == (True, True)
