"""Connect Four, by hand and against OpenSpiel's game."""

import random

import pytest

from fourheroes.core import load_game
from fourheroes.replays import start
from fourheroes.tools.testing.contract import CONTRACT

GAME = load_game("connect4")


@pytest.mark.parametrize(
    ("columns", "winner"),
    [("1212121", 1), ("112233", None), ("1122334", 1), ("12233434474", 1), ("76655454414", 1)],
    ids=["column", "unfinished", "row", "rising", "falling"],
)
def test_four_in_a_line_win(columns, winner):
    ending = start(GAME, players=["human", "human"]).play_all(columns).outcome
    assert (ending and ending.winner) == winner


def test_a_full_column_is_not_legal():
    assert start(GAME, players=["human", "human"]).play_all("333333").legal() == list("124567")


@pytest.mark.slow
def test_it_keeps_the_contract():
    for promise in CONTRACT:
        promise(GAME)


@pytest.mark.slow
def test_it_agrees_with_open_spiel_move_by_move_over_1000_random_matches():
    theirs, chance, endings = pytest.importorskip("pyspiel").load_game("connect_four"), random.Random(0), set()
    for _ in range(1000):
        state, match = theirs.new_initial_state(), start(GAME, players=["human", "human"])
        while not state.is_terminal():
            assert match.legal() == [str(action + 1) for action in state.legal_actions()]
            assert match.to_move == state.current_player() + 1
            action = chance.choice(state.legal_actions())
            state.apply_action(action)
            match.play(str(action + 1))
        assert list(match.scores) == state.returns()
        endings.add(match.outcome.winner)
    assert endings == {1, 2, None}
