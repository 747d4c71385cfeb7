"""`simulate` and `tournament` from Python."""

import csv
import json
import os
import subprocess
import sys

import attrs
import pytest

from fourheroes.core import InputError, Rules, load_game
from fourheroes.events import Ending
from fourheroes.tools.simulation import simulate, tournament
from tests.helpers import ROOT, ok, read, write


def test_a_study_gives_what_the_command_gives():
    study = simulate("cards", matches=20, seed=1, players=["greedy", "random"], keep_logs="logs")
    arguments = "simulate", "cards", "--matches", 20, "--seed", 1, "--players", "greedy,random"
    assert f"{study}\n" == ok(*arguments, "--csv", "rows.csv")
    assert json.loads(json.dumps(study.as_json())) == json.loads(ok(*arguments, "--json"))
    as_text = [{key: "" if value is None else str(value) for key, value in row.items()} for row in study.rows()]
    assert as_text == list(csv.DictReader(read("rows.csv").decode().splitlines()))
    assert len(os.listdir("logs")) == 20


def test_a_tournament_takes_a_function_as_a_player_on_any_number_of_cores():
    def ranking(jobs):
        return tournament("pig", players=[lambda view, dice: "roll", "greedy"], matches=10, seed=1, jobs=jobs)

    # A player that never holds never scores.
    assert ranking(2).as_json()["pairings"][0]["losses"] == 10
    assert ranking(2).rows() == ranking(1).rows()
    assert [row["name"] for row in ranking(1).rows()] == ["greedy", "python:<lambda>"]


def test_a_study_plays_the_game_that_it_is_given_and_not_the_installed_one_of_that_name():
    def give_up(state, command, dice):
        yield Ending(2, "the first player gives up")

    variant = attrs.evolve(load_game("tictactoe"), rules=Rules(decide=give_up))
    assert simulate(variant, matches=8, jobs=2).as_json()["wins"] == [0, 8]


def test_a_game_that_a_script_defines_reaches_workers_that_start_afresh_as_on_macos():
    source = (ROOT / "examples/tictactoe/fourheroes_tictactoe.py").read_text(encoding="utf-8")
    source += """
if __name__ == "__main__":
    import multiprocessing
    from fourheroes.tools.simulation import simulate

    multiprocessing.set_start_method("spawn")
    assert simulate(GAME, matches=20, seed=1, jobs=2).rows() == simulate(GAME, matches=20, seed=1, jobs=1).rows()
"""
    subprocess.run([sys.executable, write("script.py", source)], check=True)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"matches": 0}, "matches is 0"),
        ({"players": "human,greedy"}, "no seat for a human"),
        ({"jobs": 2, "scheduler": "tcp://127.0.0.1:1"}, "jobs or scheduler"),
        ({"colour": 1}, "unknown option colour"),
    ],
)
@pytest.mark.parametrize("function", [simulate, tournament])
def test_bad_arguments_are_refused(function, choices, words):
    with pytest.raises(InputError, match=words):
        function("cards", **choices)
