"""Hosted matches with several seats to move, resignations and a clock."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

from fourheroes.core import SPECTATOR
from fourheroes.replays import verify
from tests.core.sealed_bids import GAME as BIDS
from tests.core.test_several_seats import command_lines
from tests.helpers import PATIENCE, refused, spawn, wait_until
from tests.tools.hosting.serving import fetch, host_process, opened, post, serving
from tests.tools.hosting.test_joined_screens import joined
from tests.tools.screens.driving import in_a_loop, seated

PEOPLE = ["human"] * 3


def turn(host, seat):
    return fetch(f"{host.links[seat]}/turn").json


def lay_a_card(host, seat):
    now = turn(host, seat)
    assert post(host.links[seat], now["step"], now["legal"][0]).status == 200


def all_that_is_received(link):
    with opened(f"{link}/live") as stream:
        page = [stream.readline()]
        while not page[-1].startswith(b'{"status"'):
            page.append(stream.readline())
    return [page, *(fetch(f"{link}/{name}").body for name in ("log", "turn", "full", ""))]


@pytest.mark.parametrize("seed", [1, "8" * 38])
@pytest.mark.parametrize("seat", [1, 2, SPECTATOR])
def test_nothing_that_a_seat_receives_depends_on_a_sealed_choice(seat, seed):
    def received(bid):
        with serving(BIDS, players=PEOPLE, seed=seed, log=f"{bid}.jsonl") as host:
            answers = [post(host.links[3], 0, bid).status, post(host.links[1], 0, "2").body]
            return answers, all_that_is_received(host.links[seat])

    assert received("1") == received("4")


def at_the_same_instant(host, step, moves):
    barrier = threading.Barrier(len(moves))

    def send(seat):
        barrier.wait()
        return post(host.links[seat], step, moves[seat])

    with ThreadPoolExecutor(len(moves)) as pool:
        return list(pool.map(send, moves))


def test_sealed_choices_that_are_sent_at_the_same_instant_all_count():
    with serving(BIDS, players=PEOPLE) as host:
        replies = at_the_same_instant(host, 0, {1: "1", 2: "2", 3: "4"})
        assert sorted(reply.json["step"] for reply in replies) == [1, 2, 3]
        assert host.match.state.rounds[0].amounts == (1, 2, 4)


def test_of_two_doubts_at_the_same_instant_the_later_is_told_why_it_does_not_count():
    with serving("cheat") as host:
        lay_a_card(host, 1)
        first, later = sorted(at_the_same_instant(host, 1, {2: "doubt", 3: "doubt"}))
        assert first.json == {"step": 2}
        assert later.status == 409
        assert later.json == {"error": "the match has moved on since that move was chosen"}
        assert host.match.step == 2


def test_a_move_that_is_sent_again_does_not_count_in_the_next_round():
    with serving(BIDS, players=PEOPLE[:2]) as host:
        assert [post(host.links[seat], 0, "1").status for seat in (1, 2, 1, 2)] == [200, 200, 409, 409]


def test_a_game_that_names_its_decisions_keeps_a_move_valid_while_another_seat_answers_twice():
    """Here a seat stays to move after its bid, and may change it until the round is over."""
    seats = attrs.evolve(BIDS.seats, to_move=lambda state: [1, 2], decision=lambda view: len(view.rounds))
    with serving(attrs.evolve(BIDS, seats=seats), players=PEOPLE[:2]) as host:
        moves = [(1, 0), (1, 1), (1, 1), (2, 0), (1, 2)]
        assert [post(host.links[seat], step, "1").status for seat, step in moves] == [200, 200, 409, 200, 409]


def test_hosted_bots_wait_for_a_person():
    with serving("cheat", players=["random", "random", "human"]) as host:
        assert wait_until(lambda: turn(host, 3)["legal"]) == ["pass", "doubt"]
        threading.Event().wait(0.3)
        assert host.match.step == 1


def test_a_seat_can_resign_out_of_turn_and_after_others_have_moved():
    with serving("cheat") as host:
        lay_a_card(host, 1)
        post(host.links[2], 1, "pass")
        assert post(host.links[SPECTATOR], 2, "resign").status == 409
        assert post(host.links[1], 1, "resign").json == {"step": 3}
        assert host.match.scores == (-1, 0, 0)


def test_a_person_can_resign_while_a_bot_thinks():
    asked, may_answer = threading.Event(), threading.Event()

    def slow(view, dice):
        asked.set()
        may_answer.wait(PATIENCE)
        return "5"

    with serving("tictactoe", players=["random", "human"]) as host:
        wait_until(lambda: turn(host, 2)["legal"])
        host.match.own_bots[1] = slow
        lay_a_card(host, 2)
        assert asked.wait(PATIENCE)
        assert post(host.links[2], 2, "resign").status == 200
        may_answer.set()
        threading.Event().wait(0.1)
    assert host.failures == []
    assert verify(host.log).finished


def test_the_clock_starts_with_the_first_move_and_plays_the_default_or_forfeits():
    with serving("cheat", move_time=0.2) as host:
        threading.Event().wait(0.4)
        assert turn(host, 1)["clocks"] == {}
        lay_a_card(host, 1)
        wait_until(lambda: turn(host, 1)["over"])
    late = [(line["text"], line["reason"]) for line in command_lines(host.log)[1:]]
    assert late == [("pass", "out of time"), ("pass", "out of time"), ("forfeit", "out of time")]
    assert host.match.scores == (0, -1, 0)
    assert verify(host.log).ok


def test_the_answer_of_one_seat_gives_the_others_no_more_time():
    with serving("cheat", move_time=1000) as host:
        lay_a_card(host, 1)
        wait_until(lambda: turn(host, 3)["clocks"]["3"] < 999.8)
        post(host.links[2], 1, "pass")
        assert turn(host, 3)["clocks"].keys() == {"3"}
        assert turn(host, 3)["clocks"]["3"] < 999.8


def test_a_resumed_host_keeps_the_move_time_unless_it_is_given_another():
    with host_process("host", "cheat", "--move-time", 1000, "--log", "m.jsonl") as host:
        lay_a_card(host, 1)
    with host_process("resume", "m.jsonl", "--host") as host:
        assert 900 < turn(host, 2)["clocks"]["2"] <= 1000
    with host_process("resume", "m.jsonl", "--host", "--move-time", 0) as host:
        assert "clocks" not in turn(host, 2)


@pytest.mark.parametrize(
    ("game", "seconds", "words"), [("arena", 5, "has no seats"), ("cheat", "nan", "expected 0 to")]
)
def test_a_move_time_that_cannot_work_is_refused(game, seconds, words):
    assert words in refused("host", game, "--move-time", seconds)


@pytest.mark.slow
def test_three_joined_bots_play_cheat_and_check_the_host():
    with serving("cheat", turns=15) as host:
        joins = [spawn("join", host.links[seat], "--players", "random") for seat in (1, 2, 3)]
        for process in joins:
            assert "Checked: the full log" in process.communicate(timeout=PATIENCE)[1]
    assert host.failures == []


def test_line_mode_in_join_shows_the_time_and_answers_after_another_seat():
    with serving("cheat", move_time=500) as host:
        lay_a_card(host, 1)
        with spawn("join", host.links[3], "--plain") as process:
            assert any(line.endswith("seconds for this move.\n") for line in process.stdout)
            post(host.links[2], 1, "pass")
            assert any("The match has moved on" in line for line in process.stderr)
            process.stdin.write("doubt\n")
            process.stdin.flush()
            assert any("Player 3 (you) doubts" in line for line in process.stdout)
            process.kill()


async def shown(player, words):
    async with asyncio.timeout(PATIENCE):
        while words not in await player.sees():
            await asyncio.sleep(0.02)


@in_a_loop
async def test_a_joined_screen_shows_the_clock_and_what_others_do_while_it_is_choosing():
    with serving("cheat", move_time=500) as host:
        lay_a_card(host, 1)
        with joined(host.links[3]) as play:
            async with seated(play.match, play.players, play) as player:
                await shown(player, "s left")
                post(host.links[2], 1, "doubt")
                await shown(player, "Waiting for Player 2")
                await player.pilot.press("ctrl+r", *"yes", "enter")
                await shown(player, "Player 3 resigned")
                play.leave()
