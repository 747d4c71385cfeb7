"""Scores, names, and what a seat is and is not given."""

import json

import attrs
import pytest

from fourheroes.core import CodeError, InputError, load_game
from fourheroes.replays import Log, start
from tests.helpers import cli, ok, refused, short_run


def scores_in(log, *more):
    return json.loads(ok("replay", log, "--json", *more))["scores"]


def test_by_default_the_winner_scores_1_and_the_others_minus_1_and_a_draw_is_0():
    for commands, scores in ("1 4 2 5 3", (1, -1)), ("1 4 2 5 9 6", (-1, 1)), ("1 2 3 5 4 6 8 7 9", (0, 0)):
        match = start("tictactoe", seed=1)
        assert match.scores is None
        assert match.play_all(commands.split()).scores == scores


def test_replay_and_simulate_show_the_scores():
    ok("run", *short_run("cards"), "--log", "m.jsonl")
    assert scores_in("m.jsonl") == ([1, -1] if Log("m.jsonl").outcome.winner == 1 else [-1, 1])
    assert scores_in("m.jsonl", "--step", 1) is None
    study = json.loads(ok("simulate", "tictactoe", "--matches", 50, "--seed", 1, "--jobs", 1, "--json"))
    lead = (study["wins"][0] - study["wins"][1]) / 50
    assert study["scores"] == [lead, -lead]


@pytest.mark.parametrize("scores", [[1], [0.5, -0.5], None])
def test_scores_that_do_not_fit_the_seats_are_the_fault_of_the_game(scores):
    pig = load_game("pig")
    match = start(attrs.evolve(pig, seats=attrs.evolve(pig.seats, scores=lambda state: scores)), seed=1).play_out()
    with pytest.raises(CodeError):
        _ = match.scores


def test_a_seat_that_waits_has_no_legal_command_and_no_other_seat_has_a_view():
    for name in "cards", "skirmish":
        match = start(name, seed=1)
        assert match.legal() == match.legal(match.to_move) != []
        assert match.legal(3 - match.to_move) == []
        for seat in 0, 3, -1:
            with pytest.raises(InputError, match="expected 1 to 2"):
                match.view(seat)
        assert match.play_out().legal() == []
    match = start("cards", seed=1)
    assert match.game.seats.legal(match.view(3 - match.to_move)) == []


@pytest.mark.parametrize("game", ["cards", "skirmish", "pig"])
def test_names_take_the_place_of_numbers_and_change_nothing_else(game):
    red, blue = r"{0} \1 <b>", "Player 1"
    plain = ok("run", game, "--seed", 1, "--players", "greedy,random")
    named = ok("run", game, "--seed", 1, "--players", f" {red} =Greedy,{blue}=random", "--log", "m.jsonl")
    for number, name in (1, red), (2, blue):
        plain = plain.replace(f"Player {number}", name).replace(f"player {number}", name)
        plain = plain.replace(f"(P{number})", f"({name})")
    assert red in named or blue in named
    assert named == plain == ok("replay", "m.jsonl")
    assert Log("m.jsonl").opening.players == (f"{red}=greedy", f"{blue}=random")
    ok("verify", "m.jsonl")


@pytest.mark.parametrize(
    ("players", "words"),
    [
        ("Red=greedy,red=random", "two players are called"),
        ("=greedy,random", "1 to 20 characters"),
        (f"{'x' * 21}=greedy,random", "1 to 20 characters"),
        ("\x1b[2J=greedy,random", "no control character"),
        ("Red,Blue", "NAME= before one"),
        ("Red=human,random", "no seat for a human"),
    ],
)
def test_a_bad_name_is_refused(players, words):
    assert words in refused("run", "cards", "--players", players)


def test_a_named_person_plays_and_resumes_under_that_name():
    first = cli("play", "cards", "--players", "Red=human,Blue=greedy", "--seed", 1, "--log", "m.jsonl", stdin="1\n")
    assert ("Red" in first.out, "Player " in first.out) == (True, False)
    assert "keeps its names" in refused("resume", "m.jsonl", "--players", "Green=human,greedy")
    assert " wins: " in ok("resume", "m.jsonl", "--players", "greedy,Blue=greedy")


@pytest.mark.parametrize("options", [["--hidden"], []])
def test_a_fresh_seed_is_not_shown_to_a_player_of_cards_until_the_match_ends(options):
    during = cli("play", "cards", *options, "--log", "m.jsonl", stdin="help\nno such card\nquit\n")
    seed = Log("m.jsonl").seed
    again = cli("resume", "m.jsonl", stdin="quit\n")
    assert seed not in during.out + during.err + again.out + again.err
    assert f"seed {seed}" in cli("resume", "m.jsonl", "--players", "greedy,greedy").err


def test_a_fresh_seed_is_shown_where_it_gives_away_nothing_to_anybody():
    assert "seed " in cli("play", "skirmish", stdin="quit\n").err
    assert "seed " in cli("run", "cards", "--hidden").err
