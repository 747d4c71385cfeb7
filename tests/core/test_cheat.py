"""The example game Cheat. The expected events are worked by hand from its rules."""

import pytest
from fourheroes_cheat import GAME, CardsLaid, Doubted, MatchStarted, Passed, PileTaken

from fourheroes.events import Ending
from fourheroes.replays import start
from fourheroes.tools.simulation import tournament
from fourheroes.tools.testing import contract_tests, given

TestContract = contract_tests(GAME)


def with_hands(*hands, turns=100):
    match = given(GAME, MatchStarted(("human",) * len(hands), turns))
    match.state.hands = dict(enumerate(hands, 1))
    return match


@pytest.mark.parametrize(("players", "sizes"), [(3, [18, 17, 17]), (5, [11, 11, 10, 10, 10]), (6, [9] * 4 + [8] * 2)])
def test_all_cards_are_dealt(players, sizes):
    assert [len(hand) for hand in start(GAME, players=["human"] * players).state.hands.values()] == sizes


def test_any_mixture_of_up_to_four_cards_can_be_laid():
    with_hands("A27TK", "3", "4").when("lay k 10 7 2").then(CardsLaid(1, "27TK", rank="A"))
    with_hands("A27TK", "3", "4").refuses("lay A27TK", "one to four").refuses("lay AA", "of your cards A27TK")


def test_a_liar_takes_the_whole_pile():
    match = with_hands("AK", "39", "45").when("lay A", "pass", "pass", "lay 9")
    match.when("doubt", seat=1).then(Doubted(1, "9"), PileTaken(2, "A9"))


def test_a_wrong_doubt_takes_the_pile_and_ends_the_answers():
    match = with_hands("AAK", "39", "45").when("lay AA").when("doubt", seat=3).then(PileTaken(3, "AA"))
    match.refuses("doubt", "expected lay", seat=2).refuses("lay 4", "seat 3 is not to move", seat=3)


def test_the_last_claim_must_stand():
    match = with_hands("K", "39", "45").when("lay K").when("pass", seat=3).then(Passed(3)).then_no(Ending)
    match.when("doubt", seat=2).then(PileTaken(1, "K")).then_no(Ending)
    with_hands("K", "39", "45").when("lay K", "pass", "pass").then(Ending(1, "no cards left"))
    with_hands("A", "39", "45").when("lay A", "doubt").then(Ending(1, "no cards left"))


@pytest.mark.parametrize(("third", "winner"), [("45", 1), ("4", None)])
def test_after_the_last_turn_the_fewest_cards_win(third, winner):
    match = with_hands("AK", "39", third, turns=1).when("lay A", "pass", "pass")
    match.then(Ending(winner, "the fewest cards after the last turn"))


def test_every_event_after_the_opening_is_one_that_players_are_told():
    assert set(GAME.events) - set(GAME.story.narration) == {MatchStarted}


@pytest.mark.slow
def test_mcts_beats_random():
    best, _ = tournament(GAME, players=["random", "mcts:300"], matches=24, turns=40, seed=1, jobs=1).rows()
    assert best["name"] == "mcts:300"
    assert best["low"] > 0
