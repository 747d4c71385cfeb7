"""Resigning, running out of time and a bot's fault: the endings that every game with seats has."""

import json
from pathlib import Path

import attrs
import pytest

from fourheroes.core import CodeError, IllegalCommand, load_game
from fourheroes.events import SeatForfeited
from fourheroes.replays import Log, check_copy, start, verify
from tests.core.sealed_bids import GAME as BIDS
from tests.core.test_several_seats import command_lines
from tests.helpers import cli, forge, ok, read, write

FROZEN = Path(__file__).parent.parent / "replays" / "format_3"
TWO = ["human", "human"]


@pytest.mark.parametrize("seat", [1, 2])
def test_a_seat_can_resign_whoever_is_to_move(seat):
    match = start("tictactoe", players=TWO, log="m.jsonl")
    assert match.play(" Resign ", seat).events == (SeatForfeited(3 - seat, "resigned", seat, seq=1),)
    assert match.scores == ((-1, 1) if seat == 1 else (1, -1))
    assert command_lines("m.jsonl") == [{"type": "Command", "text": "resign", "seat": seat}]


def test_with_more_seats_only_the_one_who_resigns_loses():
    match = start("kuhn", players=["human"] * 3, seed=1, log="m.jsonl")
    match.play("resign", seat=2)
    assert match.outcome.winner is None
    assert match.scores == (0, -1, 0)
    assert ok("replay", "m.jsonl").splitlines()[-1] == "Nobody wins: Player 2 resigned"


@pytest.mark.parametrize(("game", "seat"), [("party", None), ("nations", None), ("tictactoe", 3), ("tictactoe", 0)])
def test_only_a_seat_with_an_opponent_can_resign(game, seat):
    with pytest.raises(IllegalCommand):
        start(game, attended=True, seed=1).play("resign", seat)


def test_a_finished_match_cannot_be_resigned():
    with pytest.raises(IllegalCommand, match="the match is over"):
        start("tictactoe", players=["random"] * 2).play_out().play("resign")


def test_resigning_is_no_legal_command_of_a_bot():
    match = start("tictactoe", players=[lambda view, dice: "resign", "random"])
    assert "resign" not in match.legal()
    with pytest.raises(CodeError, match="gives the illegal command 'resign'"):
        match.play_out()


def test_a_games_own_command_of_that_name_comes_first():
    def decide(state, command, dice, seat):
        return BIDS.rules.decide(state, "1", dice, seat)

    seats, rules = attrs.evolve(BIDS.seats, legal=lambda view: ["resign"]), attrs.evolve(BIDS.rules, decide=decide)
    match = start(game := attrs.evolve(BIDS, seats=seats, rules=rules), players=TWO, log="m.jsonl")
    assert match.play("resign", seat=1).ending is None
    assert match.play("resign", seat=1).ending.reason == "resigned"
    assert verify(Log("m.jsonl", game)).ok


def test_a_late_seat_plays_the_default_move_or_else_forfeits():
    match = start(BIDS, players=["human"] * 3, seed=1, log="m.jsonl")
    assert match.time_out(1).ending is None
    assert match.time_out(3).ending == SeatForfeited(None, "out of time", 3, seq=2)
    assert command_lines("m.jsonl") == [
        {"type": "Command", "text": "1", "seat": 1, "reason": "out of time"},
        {"type": "Command", "text": "forfeit", "seat": 3, "reason": "out of time"},
    ]
    assert verify(Log("m.jsonl", BIDS)).ok


@pytest.mark.parametrize(
    ("changes", "words"), [({"text": "2"}, "not the default move of seat 1"), ({"reason": "bored"}, "the reason is")]
)
def test_a_forged_timeout_does_not_verify(changes, words):
    with start(BIDS, players=TWO, seed=1, log="m.jsonl") as match:
        match.time_out(1)
    assert words in str(verify(Log(forge("m.jsonl", "Command", **changes)[0], BIDS)).problem)


def test_a_seat_that_is_not_to_move_cannot_run_out_of_time():
    with pytest.raises(IllegalCommand, match="seat 2 is not to move"):
        start("tictactoe", players=TWO).time_out(2)


@pytest.mark.parametrize("game", ["cards", "skirmish", "party", "pig", "kuhn", "connect4", "cheat"])
def test_every_tool_reads_a_match_that_ends_in_a_forfeit(game):
    count = load_game(game).seat_count
    with start(game, players=["Ann=random", *["random"] * (count - 1)], seed=1, log="m.jsonl") as match:
        while (match.step < 3 and game != "kuhn") or match.seats_to_move != (1,) or match.legal() == ["pass", "doubt"]:
            match.play_next()
        match.time_out(1)
    for mode in [], ["--feed"], ["--events"], ["--type", "SeatForfeited"]:
        assert "Ann ran out of time" in ok("replay", "m.jsonl", *mode)
    assert "Ann ran out of time" in ok("why", "m.jsonl", match.outcome.seq)
    assert json.loads(ok("replay", "m.jsonl", "--json"))["scores"][0] == -1
    assert json.loads(ok("query", "SELECT seat FROM SeatForfeited", "m.jsonl", "--json")) == [{"seat": 1}]
    ok("audit", "m.jsonl", write("feed.txt", ok("replay", "m.jsonl", "--feed")))
    ok("redact", "m.jsonl", "--seat", 1, "-o", "copy.jsonl")
    ok("verify", "m.jsonl", "--copy", "copy.jsonl")
    ok("impact", "m.jsonl")
    ok("view", "m.jsonl", "-o", "m.html")


def test_line_mode_resigns():
    out = ok("play", "connect4", "--players", "human,random", "--log", "m.jsonl", stdin="4\nresign\n")
    assert out.splitlines()[-1] == "You lose. Player 2 wins: Player 1 resigned"


def test_a_tournament_records_a_forfeit_as_an_ending():
    write("bad.py", "def move(view, dice):\n    return 'nonsense'\n")
    cli("tournament", "tictactoe", "--players", "bad.py:move,random", "--matches", 2, "--seed", 1, "--keep-logs", "k")
    logs = [Log(path) for path in sorted(Path("k").iterdir())]
    assert [(log.outcome.seat, log.outcome.reason) for log in logs] == [(1, "bot failed"), (2, "bot failed")]
    assert all(verify(log).ok for log in logs)


@pytest.mark.parametrize("name", ["cheat", "resigned", "bot-failed"])
def test_the_frozen_logs_and_their_copies_replay_and_verify(name):
    """These files are never regenerated: every later version must open them."""
    log, told = FROZEN / f"{name}.jsonl", read(FROZEN / f"{name}.txt").decode()
    assert verify(log).finished
    assert ok("replay", log) == told
    for seat in 1, "spectator":
        copy = FROZEN / f"{name}-{seat}.jsonl"
        assert ok("replay", copy) == told
        assert check_copy(log, copy).step == Log(log).at().step.number
