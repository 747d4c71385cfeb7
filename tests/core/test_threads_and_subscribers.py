"""A match keeps its order, whoever plays and whenever."""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from fourheroes.core import load_game, prepare
from fourheroes.projections import GreatWizard
from fourheroes.replays import Log, record, start, verify
from tests.helpers import started, write

LONG = "1 1\nL\n1\nK 0 0\n400\n" + "_\n" * 400


@pytest.fixture
def restless_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def test_threads_that_play_at_once_leave_a_sound_log_and_are_heard_in_order(restless_threads):
    arena, heard, late = load_game("arena"), [], []
    with record(arena, prepare(arena, write("s", LONG)).opening, "log", sync=False) as match:
        match.subscribe(heard.append, catch_up=True)
        with ThreadPoolExecutor(4) as pool:
            jobs = [pool.submit(match.play_all, [move] * 100) for move in "UDL"]
            jobs.append(pool.submit(match.subscribe, late.append, catch_up=True))
    assert [job.exception() for job in jobs] == [None] * 4
    assert verify("log").problem is None
    assert verify("log").step == 300
    assert heard == late == list(Log("log").events())


def test_a_subscriber_may_wait_for_a_thread_that_uses_the_match():
    match, steps = started("arena", LONG)[0], []
    with ThreadPoolExecutor(1) as pool:
        match.subscribe(lambda event: steps.append(pool.submit(lambda: match.step).result(timeout=30)))
        match.play("_")
    assert steps == [0, 0, 1, 1]


@pytest.mark.parametrize("log", [False, True])
def test_a_subscriber_that_plays_while_catching_up_hears_each_event_once_and_in_order(log):
    arena, heard = load_game("arena"), []
    with record(arena, prepare(arena, write("s", LONG)).opening, "log") as recorded:
        match = recorded if log else started("arena", LONG)[0]
        match.play_all("__")

        def hear(event):
            heard.append(event.seq)
            if event.seq == 1:
                match.play("_")

        match.subscribe(hear, catch_up=True)
        match.play("_")
    # The setup has two events, and so has each of the four rounds.
    assert heard == list(range(10))


async def wait(event):
    pass


class Waiter:
    async def __call__(self, event):
        pass


def generate(event):
    yield event


@pytest.mark.parametrize("subscriber", [wait, partial(wait), Waiter(), generate, None])
def test_a_subscriber_that_would_hear_nothing_is_refused(subscriber):
    with pytest.raises(TypeError, match=r"is async|never run|cannot be called"):
        started("pig")[0].subscribe(subscriber)


def test_a_subscriber_that_only_returns_a_coroutine_is_reported(caplog):
    started("pig")[0].subscribe(lambda event: wait(event))
    assert "returned a coroutine" in caplog.text


def test_a_great_wizard_who_has_missed_the_opening_says_how_to_catch_up(caplog):
    match = started("pig")[0].play_all(["roll"])
    match.subscribe(GreatWizard(match.game.story.feed, print))
    match.play("roll")
    assert "catch_up=True" in caplog.text


def test_a_kind_that_is_no_event_is_refused():
    with pytest.raises(TypeError, match="'DieRolled' is no kind of event"):
        started("pig")[0].subscribe(print, "DieRolled")


def test_an_error_handler_that_raises_costs_no_other_subscriber_an_event():
    def pass_on(subscriber, event, error):
        raise error

    match, heard = started("arena", LONG)[0], []
    match.subscribe(lambda event: 1 / (event.seq - 2), on_error=pass_on)
    match.subscribe(lambda event: heard.append(event.seq))
    with pytest.raises(ZeroDivisionError):
        match.play("_")
    match.play("_")
    assert heard == [0, 1, 2, 3, 4, 5]


def test_threads_that_both_let_the_bots_play_get_the_match_that_one_would(restless_threads):
    match = started("cards")[0]
    with ThreadPoolExecutor(2) as pool:
        assert [job.exception() for job in [pool.submit(match.play_out) for _ in range(2)]] == [None, None]
    assert match.state == started("cards")[0].play_out().state


@pytest.mark.parametrize("players", ["random,random", "random,greedy"])
def test_play_out_publishes_each_step_before_the_next_and_outside_the_lock(players):
    match, steps = start("pig", seed=1, players=players), []
    with ThreadPoolExecutor(1) as pool:
        match.subscribe(lambda event: steps.append(pool.submit(lambda: match.step).result(timeout=30)))
        match.play_out()
    assert steps == [step.number for step in match.journal.steps() for _ in step.events]
