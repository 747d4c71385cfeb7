"""A match's secrets stay secret by default, and a command says so where they do not."""

import os
import stat

import attrs
import pytest

from fourheroes.core import load_game
from fourheroes.replays import save, start
from tests.helpers import cli, ok, read, spawn, write
from tests.tools.hosting.serving import host_process, post, serving
from tests.unlisted import unlisted

PEOPLE = ("--players", "human,human")


@pytest.fixture(autouse=True)
def with_the_usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def notes_of_host(*arguments):
    with host_process(*arguments) as host:
        return host.interrupt()[1]


@pytest.fixture
def finished():
    """The log of a hand of poker that two people have played to its end."""
    ok("play", "kuhn", *PEOPLE, "--log", "hand.jsonl", stdin="bet\nfold\n")
    return "hand.jsonl"


def test_the_log_of_a_hosted_match_with_secrets_is_readable_only_by_its_owner():
    write("cards.jsonl", "an older file that anyone can read")
    notes_of_host("host", "cards", "--hidden", "--log", "cards.jsonl", "--force")
    assert mode("cards.jsonl") == 0o600


def test_every_file_that_holds_the_secrets_of_peoples_match_is_readable_only_by_its_owner():
    ok("play", "cards", "--hidden", *PEOPLE, "--log", "played", stdin="1\n")
    ok("fork", "played", "--step", 0, "-o", "forked")
    ok("resume", "played", "--step", 0, "--log", "branched")
    ok("redact", "played", "--seat", 1, "-o", "redacted")
    ok("view", "played", "-o", "page")
    write("played", read("played") + b'{"type":"Comm')
    ok("resume", "played")
    save(start("cards", players=["human", "greedy"]), "saved")
    ok("run", "cards", "--log", "bots")
    ok("resume", "bots", "--step", 0, *PEOPLE, "--log", "taken-over")
    with serving("kuhn") as host:
        ok("join", host.links[1], "--log", "joined")
    names = ["played", "page", "forked", "branched", "redacted", "played.torn", "saved", "taken-over", "joined"]
    assert {name: mode(name) for name in names} == dict.fromkeys(names, 0o600)


def test_a_log_without_secrets_or_without_people_has_the_usual_mode():
    ok("play", "pig", "--log", "pig")
    ok("run", "cards", "--hidden", "--log", "bots")
    assert [mode("pig"), mode("bots")] == [0o644, 0o644]


def test_a_finished_match_with_secrets_is_not_hosted_again_from_an_earlier_step(finished):
    with spawn("resume", finished, "--step", 0, "--host") as process:
        if process.stdout.readline():
            process.kill()
        assert "they know every secret" in process.stderr.read()
    assert process.returncode == 2
    assert os.listdir() == [finished]


def test_a_fork_of_a_finished_match_says_that_its_secrets_are_known(finished):
    assert "secrets of this match are known" in cli("fork", finished, "--step", 0, "-o", "new").err
    assert "secrets of this match are known" in cli("resume", finished, "--step", 0).err
    assert "secrets" not in cli("fork", "new", "--step", 0, "-o", "unfinished").err


def test_a_fork_of_a_hosted_match_warns_each_time_that_it_is_hosted():
    notes_of_host("host", "kuhn", "--log", "first.jsonl")
    ok("fork", "first.jsonl", "--step", 0, "-o", "second.jsonl")
    for _ in range(2):
        assert "the same deal as first.jsonl" in notes_of_host("resume", "second.jsonl", "--host")


@pytest.mark.parametrize("more", [[], ["--step", 0]])
def test_a_fork_of_a_hosted_match_that_is_over_is_not_hosted(more):
    with serving("kuhn", log="first.jsonl") as host:
        post(host.links[1], 0, "bet")
        post(host.links[2], 1, "fold")
    ok("fork", "first.jsonl", "--step", 0, "-o", "second.jsonl")
    with spawn("resume", "second.jsonl", "--host", *more) as process:
        if process.stdout.readline():
            process.kill()
        assert "the same deal as first.jsonl, which is over" in process.stderr.read()


def test_undo_is_refused_in_a_game_that_has_its_own_view_and_does_not_say_what_is_secret():
    kuhn = load_game("kuhn")
    seats = attrs.evolve(kuhn.seats, conceal=None, secret=lambda state: False)
    with unlisted(attrs.evolve(kuhn, seats=seats)):
        notes = cli("play", "kuhn", "--players", "random,human,random", "--seed", 1, stdin="undo\n").err
    assert "it has no Seats.conceal" in notes
    assert os.listdir() == ["kuhn.jsonl"]


def test_people_at_one_keyboard_do_not_see_each_others_views_in_a_game_that_has_its_own():
    kuhn = load_game("kuhn")
    fields = {name: getattr(kuhn.seats, name) for name in ("count", "legal", "to_move", "view")}
    assert start(attrs.evolve(kuhn, seats=type(kuhn.seats)(**fields))).secret


def test_host_says_when_hands_are_open_and_how_to_hide_them():
    assert "Hands are open in this match: each seat sees what the others hold. --hidden hides them.\n" in (
        notes_of_host("host", "cards")
    )
    notes = notes_of_host("host", "cards", "--hidden")
    assert "Hands are open" not in notes
    assert "guessed" not in notes


@pytest.mark.slow
@pytest.mark.parametrize("game", [["cards", "--hidden"], ["pig"]])
def test_host_and_redact_say_that_a_short_seed_can_be_guessed(game):
    assert notes_of_host("host", *game, "--seed", 7, "--log", "m").count("can be guessed") == 1
    assert notes_of_host("resume", "m", "--host").count("can be guessed") == 1
    assert cli("redact", "m", "--seat", 1, "-o", "copy").err.count("can be guessed") == 1


def test_redact_does_not_warn_of_a_fresh_seed():
    ok("run", "cards", "--hidden", "--log", "m")
    assert cli("redact", "m", "--seat", 1, "-o", "copy").err == "copy is the copy of seat 1.\n"
