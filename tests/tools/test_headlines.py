"""What a study or a tournament says first, and that it plays what it was asked to."""

import json
import re
import shlex
from pathlib import Path
from statistics import mean, stdev

import attrs
import pytest
from scipy import stats

from fourheroes.core import load_game
from fourheroes.projections import Statistics, Trial
from fourheroes.replays import Log
from tests.helpers import cli, ok, write
from tests.unlisted import unlisted


def headline(*arguments):
    return ok("simulate", *arguments, "--seed", 1, "--jobs", 1).splitlines()[1]


def test_the_headline_of_party_says_who_wins_and_how_often():
    found = re.match(r"Outcomes: won by monsters in ([0-9.]+)%", headline("party", "--challenge", 3, "--matches", 30))
    assert float(found[1]) > 80


@pytest.mark.parametrize("game", ["kuhn", "arena", "pig"])
def test_a_lead_after_three_matches_is_called_chance(game):
    assert re.search("the lead may be chance|the first place is a tie", headline(game, "--matches", 3))


def test_a_large_lead_after_many_matches_is_not_called_chance():
    found = headline("pig", "--players", "random,greedy", "--matches", 200)
    assert found.startswith("Outcomes: won by greedy in ")
    assert "chance" not in found


@pytest.mark.parametrize("against", [False, True])
def test_a_row_that_is_only_a_correlation_is_never_the_headline(against):
    def trials(events):
        yield Trial("wins by lucky socks", ("worn",), events[0].numbers.sides == 6)

    statistics = Statistics(winners=lambda events: [], trials=trials, notes={"wins by lucky socks": "A correlation."})
    with unlisted(attrs.evolve(load_game("pig"), statistics=statistics)):
        found = headline("pig", "--matches", 40, *["--against", write("r", "sides = 7")] * against)
    assert "socks" not in found


def test_against_compares_the_lengths_seed_by_seed():
    arguments = "cards", "--matches", 40, "--against", write("short.toml", "health = 8")
    figures = json.loads(ok("simulate", *arguments, "--seed", 1, "--json", "--keep-logs", "logs"))

    def steps(name):
        return Log(Path("logs", f"cards-1-{name}.jsonl")).at().step.number

    changes = [steps(f"{number}-against") - steps(number) for number in range(40)]
    # 2.023 is Student's t for 39 degrees of freedom. The report adds a little, for changes that have no spread yet.
    margin = 2.023 * stdev(changes) / 40**0.5
    assert figures["length_change"] == {
        "change": pytest.approx(mean(changes)),
        "low": pytest.approx(mean(changes) - margin, abs=0.01),
        "high": pytest.approx(mean(changes) + margin, abs=0.01),
        "clear": True,
    }
    assert f'"steps a match" changes by {mean(changes):+.2f} steps' in headline(*arguments)


def test_the_interval_of_two_matches_is_students():
    text = ok("simulate", "kuhn", "--matches", 2, "--seed", 3, "--keep-logs", "logs")
    scores = [json.loads(ok("replay", path, "--json"))["scores"][0] for path in Path("logs").iterdir()]
    assert scores[0] != scores[1]
    low, high = stats.t.interval(0.95, 1, mean(scores), stats.sem(scores))
    assert f"({low:+.3f} to {high:+.3f})" in text


@pytest.mark.parametrize(("players", "seats", "played"), [(2, 4, 100), (2, 3, 102), (3, 4, 108), (4, 4, 100)])
def test_a_tournament_plays_the_matches_that_were_asked_for_or_says_why_it_plays_more(players, seats, played):
    arguments = "kuhn", "--players", ",".join(["random"] * players), "--seats", seats, "--seed", 1, "--jobs", 1
    _, out, notes = cli("tournament", *arguments, "--matches", 100, "--json")
    assert json.loads(out)["played"] == played
    assert (f"has {played} matches, and not 100" in notes) == (played != 100)
    again = shlex.split(notes.split("To repeat it: fourheroes ")[1])
    assert ok(*again, "--json") == out


def test_a_report_calls_players_and_sides_by_their_names():
    cards = ok("simulate", "cards", "--players", "Red=greedy,random", "--matches", 4, "--jobs", 1)
    assert {"won by Red", "won by random"} <= set(re.findall(r"won by \S+(?= )", cards))
    assert "(1)" not in cards
    assert "won by random (seat 2)" in ok(
        "simulate", "cards", "--players", "random,random", "--matches", 4, "--jobs", 1
    )
    assert "Red / Sniper" in ok("simulate", "skirmish", "--players", "Red=random,random", "--matches", 1)
    nations = ok("simulate", "nations", "--matches", 4, "--jobs", 1)
    assert "won by Japão" in nations
    assert "side 1" not in nations
