"""Moves made at the same time, and teams, need nothing more of the engine than secrets and scores."""

import pytest

from fourheroes.core import SPECTATOR
from fourheroes.replays import Log, save, start
from fourheroes.replays.copies import check_copy, redact
from fourheroes.tools.testing import contract_tests
from tests.core.table_games import LOWEST, PARITY, NumberPicked, PicksRevealed

TestLowest = contract_tests(LOWEST)
TestParity = contract_tests(PARITY)


def after(game, seats, picks):
    return start(game, seed=1, players=["human"] * seats).play_all(picks)


def copy_for(match, seat):
    """The steps in a seat's copy, which must agree with the log."""
    save(match, "log")
    log = Log("log", match.game)
    redact(log, seat, "copy")
    copy = Log("copy", match.game)
    check_copy(log, copy)
    return [step for _, step in copy.reader.read()]


def picks_in(steps):
    return [event.number for step in steps for event in step.events if isinstance(event, NumberPicked)]


@pytest.mark.parametrize(
    ("picks", "scores"),
    [("21", (-1, 1)), ("22", (0, 0)), ("113", (-1, -1, 1)), ("3121", (-1, -1, 1, -1)), ("1221", (0, 0, 0, 0))],
)
def test_the_lowest_single_pick_wins(picks, scores):
    assert after(LOWEST, len(picks), picks).scores == scores


@pytest.mark.parametrize(
    ("seat", "known"), [(SPECTATOR, [None, None]), (1, [3, None]), (2, [None, 1]), (3, [None, None])]
)
def test_a_copy_holds_no_other_seats_move_before_the_reveal(seat, known):
    steps = copy_for(after(LOWEST, 3, "31"), seat)
    assert picks_in(steps) == known
    assert [step.command for step in steps[1:]] == [pick and str(pick) for pick in known]


def test_the_last_move_reveals_them_all():
    match = after(LOWEST, 3, "312")
    (reveal,) = [event for event in copy_for(match, SPECTATOR)[-1].events if isinstance(event, PicksRevealed)]
    assert reveal.numbers == (3, 1, 2)
    assert match.view(1).picks == [3, 1, 2]


@pytest.mark.parametrize(("picks", "scores"), [("1231", (7, -7, 7, -7)), ("3122", (-8, 8, -8, 8))])
def test_partners_share_a_score(picks, scores):
    match = after(PARITY, 4, picks)
    assert match.scores == scores
    assert match.outcome.winner == scores.index(max(scores)) + 1


@pytest.mark.parametrize(
    ("seat", "known"), [(1, [1, None, 3]), (2, [None, 2, None]), (3, [1, None, 3]), (4, [None, 2, None])]
)
def test_partners_see_each_others_picks_and_nobody_elses(seat, known):
    match = after(PARITY, 4, "123")
    assert match.view(seat).picks == known
    assert picks_in(copy_for(match, seat)) == known


def test_a_spectator_is_in_no_team():
    assert picks_in(copy_for(after(PARITY, 4, "123"), SPECTATOR)) == [None, None, None]
