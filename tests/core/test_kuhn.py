"""Kuhn poker, the example of a game with secrets and scores."""

import json
from fractions import Fraction
from itertools import count, permutations

import pytest
from fourheroes_kuhn import GAME, CardShown

from fourheroes.core import IllegalCommand
from fourheroes.replays import start
from fourheroes.tools.testing import contract_tests
from tests.helpers import ok, read, refused

TestKuhn = contract_tests(GAME)


def dealt(cards):
    """A match between people who hold these cards."""
    matches = (start(GAME, seed=seed, players=["human"] * len(cards)) for seed in count())
    return next(match for match in matches if list(match.state.cards.values()) == list(cards))


def endings(match, chance=Fraction(1)):
    """Every way in which uniformly random players finish a match, as its chance and its scores."""
    if match.outcome:
        yield chance, match.scores
    for command in match.legal():
        yield from endings(match.branch().play_all([command]), chance / len(match.legal()))


@pytest.mark.parametrize(
    ("cards", "moves", "scores", "shown"),
    [
        ("KQ", "pass pass", (1, -1), [1, 2]),
        ("QA", "bet fold", (1, -1), []),
        ("QA", "bet call", (-2, 2), [1, 2]),
        ("AQ", "pass bet fold", (-1, 1), []),
        ("AK", "pass bet call", (2, -2), [1, 2]),
        ("JAK", "pass pass pass", (-1, 2, -1), [1, 2, 3]),
        ("JAK", "bet fold call", (-2, -1, 3), [1, 3]),
        ("AKJ", "pass pass bet fold fold", (-1, -1, 2), []),
        ("QJAK", "bet call call call", (-2, -2, 6, -2), [1, 2, 3, 4]),
        ("QJAK", "pass bet fold fold call", (4, -2, -1, -1), [1, 2]),
        (["10", "J", "A", "K"], "pass pass pass bet call call fold", (-2, -2, -1, 5), [1, 2, 4]),
    ],
)
def test_a_hand(cards, moves, scores, shown):
    match = dealt(cards).play_all(moves.split())
    assert match.scores == scores
    assert match.outcome.winner == scores.index(max(scores)) + 1
    assert [event.seat for event in match.last.events if isinstance(event, CardShown)] == shown


def test_a_bet_cannot_be_raised_and_there_is_nothing_to_call_before_one():
    match = dealt("KQ")
    assert (match.legal(1), match.legal(2)) == (["pass", "bet"], [])
    with pytest.raises(IllegalCommand):
        match.play("call")
    match.play("bet")
    assert (match.legal(1), match.legal(2)) == ([], ["call", "fold"])
    with pytest.raises(IllegalCommand):
        match.play("bet")


@pytest.mark.parametrize(("cards", "ways"), [("KQ", 5), ("JAK", 13), ("QJAK", 33)])
def test_the_scores_of_every_hand_sum_to_0(cards, ways):
    """All pass, or one of n seats bets and the others each call or fold: 1 + n * 2 ** (n - 1) ways."""
    assert [sum(scores) for _, scores in endings(dealt(cards))] == [0] * ways


def test_between_random_players_the_first_seat_wins_an_eighth_of_a_chip():
    """Showdowns cancel out. It wins 1 by "bet fold", 1/4 of the time, and loses 1 by "pass bet fold", 1/8."""
    ends = [end for cards in permutations("QKA", 2) for end in endings(dealt(cards), Fraction(1, 6))]
    assert sum(chance for chance, _ in ends) == 1
    assert sum(chance * scores[0] for chance, scores in ends) == Fraction(1, 8)


def test_a_seat_sees_its_own_card_and_those_that_are_shown():
    match = dealt("JAK")
    assert match.secret
    assert match.view(2).cards == {1: "?", 2: "A", 3: "?"}
    match.play_all(["bet", "fold", "call"])
    assert match.view(1).cards == {1: "J", 2: "?", 3: "K"}


def test_a_copy_lacks_a_folded_card_and_has_the_scores():
    with start(GAME, seed=dealt("JAK").seed, players=["human"] * 3, log="log") as match:
        match.play_all(["bet", "fold", "call"])
    ok("redact", "log", "--seat", 1, "-o", "copy")
    ok("verify", "log", "--copy", "copy")
    assert b'"A"' in read("log")
    assert b'"A"' not in read("copy")
    for log in "log", "copy":
        assert json.loads(ok("replay", log, "--json"))["scores"] == [-2, -1, 3]


def test_a_study_reports_scores():
    study = ok("simulate", "kuhn", "--players", "random,random,random", "--matches", 20, "--jobs", 1, "--json")
    assert len(json.loads(study)["scores"]) == 3


@pytest.mark.parametrize("seats", [1, 5])
def test_a_table_has_2_to_4_players(seats):
    assert "2 to 4" in refused("run", "kuhn", "--players", ",".join(["random"] * seats))
