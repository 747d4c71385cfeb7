"""`join` in line mode, with a bot and as a spectator, and what it says of a host that cheats."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest import mock

import pytest

from fourheroes.core import SPECTATOR
from fourheroes.core.engine.log_format import seal
from fourheroes.replays import Log
from fourheroes.tools.cli.commands.join import join
from fourheroes.tools.hosting import streams
from fourheroes.tools.hosting.client import Client
from fourheroes.tools.hosting.joined import JoinedMatch
from fourheroes.tools.hosting.kept_copy import KeptCopy
from tests.helpers import PATIENCE, cli, forge, ok, read, refused, wait_until, write
from tests.tools.hosting.serving import fetch, post, serving

SQUARES = "".join(f"{square}\n" for square in range(1, 10))


@pytest.fixture(autouse=True)
def with_bots_that_do_not_pause(monkeypatch):
    monkeypatch.setattr("fourheroes.tools.hosting.hosted.BOTS_PAUSE", 0)


def checked(*arguments, **options):
    result = cli("join", *arguments, **options)
    assert (result.code, "Checked:" in result.err) == (0, True), result
    return result


def called_out(*arguments, **options):
    code, _, notes = cli("join", *arguments, **options)
    assert (code, "FAILS the check" in notes, "Checked" in notes) == (1, True, False), notes
    return notes


class Typing:
    """Standard input, where a function is called before the line that follows it is typed."""

    def __init__(self, *lines):
        self._lines = iter(lines)

    def isatty(self):
        return False

    def readline(self, _):
        for line in self._lines:
            if isinstance(line, str):
                return line
            line()
        return ""


def test_a_person_leaves_and_comes_back_with_the_same_copy_and_reads_what_play_prints():
    with serving("tictactoe", players=["random", "human"]) as host:
        left = cli("join", host.links[2], "--log", "mine.jsonl", stdin="dance\nundo\nquit\n")
        assert (left.code, left.err.count("Not played"), "Checked" in left.err) == (0, 2, False)
        assert "Left after step 1" in left.err
        back = checked(host.links[2], "--log", "mine.jsonl", stdin=SQUARES)
    assert back.out == ok("play", "tictactoe", "--players", "random,human", "--seed", 1, stdin=SQUARES)
    assert read("mine-full.jsonl") == read(host.log)
    ok("verify", host.log, "--copy", "mine.jsonl")


@pytest.mark.parametrize(
    ("game", "bot", "options"),
    [("cards", "greedy", {"hidden": True}), ("kuhn", "mcts", {}), ("kuhn", "mine.py:call", {})],
)
def test_a_bot_plays_a_seat_and_a_spectator_reads_the_feed(game, bot, options):
    write("mine.py", "def call(view, dice):\n    return 'call'\n")
    with serving(game, players=["random", "human"], **options) as host:
        checked(host.links[2], "--players", bot)
        assert "no seat to play" in refused("join", host.links[SPECTATOR], "--players", bot)
        feed = checked(host.links[SPECTATOR]).out
    assert feed == ok("replay", f"{game}-spectator.jsonl", "--feed") != ""


def test_a_joined_match_sends_its_bots_moves_to_the_host():
    with (
        serving("tictactoe", players=["random", "human"]) as host,
        Client(host.links[2]) as client,
        closing(KeptCopy(client, "mine.jsonl", None, force=False)) as copy,
        closing(client),
    ):
        match = JoinedMatch(client, copy, seat=2, last_step=0)
        match.own_bots[2] = match.game.seats.random_command
        while match.play_next():
            pass
        assert match.outcome == Log(host.log).outcome is not None


def test_a_bots_illegal_move_is_told_with_the_hosts_reason():
    write("mine.py", "def hold(view, dice):\n    return 'hold'\n")
    with serving("pig") as host:
        code, _, notes = cli("join", host.links[1], "--players", "mine.py:hold")
    assert (code, notes.splitlines()[-1]) == (2, "the host has not taken the bot's move for step 1: expected roll")


def test_a_game_without_seats_is_played_along_with_the_hosts_file(duel):
    with serving("arena", "duel.txt") as host:
        checked(host.links[1], stdin="R_\n__\n__\n")
    assert ok("replay", host.log) == ok("replay", duel)


def test_a_move_made_elsewhere_for_the_same_seat_is_not_made_again():
    with serving("tictactoe", players=["human", "random"]) as host:
        typing = Typing(lambda: post(host.links[1], 0, "5"), "1\n")
        code, _, notes = cli("join", host.links[1], stdin=typing)
    assert (code, "Not played" in notes, "Left after step 2" in notes) == (0, True, True)


def test_two_bots_that_join_one_seat_both_see_the_match_to_its_end():
    def play(name):
        return join.main([host.links[1], "--players", "random", "--log", name], standalone_mode=False)

    with serving("tictactoe", players=["human", "random"]) as host, ThreadPoolExecutor(2) as threads:
        assert list(threads.map(play, ["a", "b"], timeout=PATIENCE)) == [0, 0]
    assert read("a") == read("b")


def test_a_wrong_link_or_file_is_refused_and_nothing_is_lost():
    with serving("pig") as host:
        link = host.links[1]
        assert "knows no such link" in refused("join", link + "0")
        assert "this is no link" in refused("join", link.removeprefix("http://"))
        assert "no copy of the host's match" in refused("join", link, "--log", write("notes.txt", "mine"))
        assert "writing" in refused("join", link, "--log", host.log, "--force")
        assert read("notes.txt") == b"mine"
        ok("join", link, "--log", "notes.txt", "--force")
        assert "no copy of the host's match" in refused("join", host.links[2], "--log", "notes.txt")
    message = refused("join", link)
    assert ("cannot reach" in message, link.rpartition("/")[2] in message) == (True, False)
    assert sorted(os.listdir()) == [host.log, f"{host.log}.links", "notes.txt"]


def test_a_host_that_changes_a_step_is_called_out():
    with serving("tictactoe") as host:
        post(host.links[1], 0, "1")
        ok("join", host.links[2], "--log", "mine.jsonl")
    kept = read("mine.jsonl")
    with serving("tictactoe", log="other.jsonl") as host:
        post(host.links[1], 0, "2")
        assert "another history" in called_out(host.links[2], "--log", "mine.jsonl")
    assert read("mine.jsonl") == kept


def test_a_host_that_takes_a_step_back_is_called_out():
    with serving("tictactoe") as host:
        post(host.links[1], 0, "1")
        typing = Typing(lambda: setattr(host.hosted, "step", 0), "2\n")
        assert "gone back to step 0" in called_out(host.links[2], stdin=typing)


def test_a_full_log_that_is_not_this_match_by_the_rules_is_called_out():
    write("short.toml", "goal = 5\n")
    ok("run", "pig", "--rules", "short.toml", "--seed", 2, "--log", "another.jsonl")
    with serving("pig", players=["greedy", "greedy"], rules="short.toml") as host:
        wait_until(lambda: host.hosted.is_over)
        link = host.links[SPECTATOR]
        assert "changed 1 rule number" in checked(link).err
        cut = write("cut.jsonl", read(host.log).rpartition(b'{"type":"Command"')[0])
        copy, forged = "pig-spectator.jsonl", forge(host.log, "PotBanked", score=99)[0]
        for false in "another.jsonl", forged, cut, copy, write("text", "hello\n"), write("empty", ""):
            with mock.patch.object(host.hosted, "full_log", read(false)):
                called_out(link)
        with mock.patch("fourheroes.tools.hosting.client.LARGEST_LOG", 2**20):
            large = write("large", b" " * (2**20 + 1))
            with mock.patch.object(host.hosted, "full_log", read(large)):
                code, _, notes = cli("join", link)
        assert (code, "NOT checked" in notes, "Checked" in notes) == (2, True, False)


@pytest.mark.parametrize(("game", "typed", "recorded"), [("tictactoe", "1", "9"), ("skirmish", "1,1 UP", "1 2 up")])
def test_a_host_that_records_another_move_than_the_one_sent_is_called_out(game, typed, recorded):
    with serving(game) as host:
        host.hosted.local_play.complete = lambda text: recorded
        assert f"has recorded '{recorded}' for step 1" in called_out(host.links[1], stdin=f"{typed}\n")


def test_a_copy_whose_events_do_not_fit_together_is_called_out():
    with serving("cards") as host:
        seat = host.match.to_move
        played = host.match.branch().play(host.match.legal()[0])
        false = played._replace(events=(played.events[0].replace(card="No such card"), *played.events[1:]))
        window = host.hosted.seat_streams[seat]
        window.log.append(seal(false, window.log[-1].splitlines()[-1], full="0" * 64)[0])
        host.hosted.step = 1
        assert "do not fit together" in called_out(host.links[seat])


def test_an_old_link_never_gives_the_log_of_a_new_match_that_has_taken_its_name():
    with serving("kuhn", players=["random", "random"]) as old:
        wait_until(lambda: old.hosted.is_over)
        finished = read(old.log)
        os.unlink(old.log)
        checked(old.links[SPECTATOR])
        with serving("cards", hidden=True):
            assert fetch(f"{old.links[SPECTATOR]}/full").body == finished


def test_a_full_log_that_keeps_breaking_off_is_given_up_on(monkeypatch):
    async def breaking_off(data):
        yield data[:10]
        raise ConnectionResetError

    monkeypatch.setattr(streams, "at_once", breaking_off)
    monkeypatch.setattr("fourheroes.tools.hosting.client.PAUSES", [0])
    with serving("kuhn", players=["random", "random"]) as host:
        code, _, notes = cli("join", host.links[SPECTATOR])
    assert (code, "NOT checked" in notes) == (2, True)


def test_the_message_about_a_failing_bot_has_no_link_and_no_false_seed():
    write("mine.py", "def bad(view, dice):\n    return 1 / 0\n")
    with serving("tictactoe") as host:
        code, _, notes = cli("join", host.links[1], "--players", "mine.py:bad")
    assert (code, "mine.py:2: ZeroDivisionError" in notes) == (2, True)
    assert "seed" not in notes
    assert host.links[1].rpartition("/")[2] not in notes
