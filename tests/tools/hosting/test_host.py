"""`host` and `resume --host`: the file of links, what the terminal shows, and what is refused."""

import json
import os
import socket
import stat
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import attrs
import pytest

from fourheroes.core import SPECTATOR, load_game
from fourheroes.replays import Log
from fourheroes.tools.hosting.links import Links
from tests.helpers import cli, forge, ok, read, refused, wait_until, write
from tests.tools.hosting.serving import fetch, host_process, opened, post

SEED = "918273645546372819"


@pytest.fixture(autouse=True)
def with_the_same_switch_interval():
    interval = sys.getswitchinterval()
    yield
    sys.setswitchinterval(interval)


@pytest.fixture
def saved():
    ok("play", "cards", "--hidden", "--seed", SEED, "--players", "human,human", "--log", "saved.jsonl")
    return "saved.jsonl"


def test_a_bot_that_thinks_for_ever_blocks_nobody_and_the_terminal_shows_no_token_or_seed():
    write("slow.py", "def think(view, dice):\n    open('thinking', 'w').close()\n    while True:\n        pass\n")
    with host_process("host", "pig", "--players", "slow.py:think,human", "--log", "pig.jsonl") as host:
        assert list(host.links) == [2, SPECTATOR]
        wait_until(Path("thinking").exists)
        assert fetch(f"{host.links[2]}/turn").json == {"step": 0, "legal": [], "over": False}
        assert post(host.links[2], 0, "roll").status == 409
        link = urlsplit(host.links[2])
        assert link.hostname == "127.0.0.1"
        with socket.create_connection((link.hostname, link.port)) as connection:
            connection.sendall(f"GET {link.path} HTTP/1.1\r\nno header\r\n\r\n".encode())
            assert b" 400 " in connection.recv(100)
        code, notes = host.interrupt()
    assert code == 0
    assert notes.endswith("fourheroes resume pig.jsonl --players slow.py:think,human --host\n")
    assert [secret for secret in (link.path[1:], Log("pig.jsonl").seed, "Traceback") if secret in notes] == []
    assert stat.S_IMODE(os.stat("pig.jsonl.links").st_mode) == 0o600


def test_a_host_that_is_told_to_stop_while_its_clients_leave_does_so():
    with host_process("host", "pig") as host:
        with ExitStack() as streams:
            for _ in range(50):
                streams.enter_context(opened(f"{host.links[SPECTATOR]}/log?follow=1"))
        host.process.terminate()
        code, notes = host.ending()
    assert (code, "Saved after step 0" in notes, "Traceback" in notes) == (0, True, False)


@pytest.mark.parametrize("fault", ["raise ValueError('the hidden Fireball')", "return 'the hidden Fireball'"])
@pytest.mark.parametrize("game", [["cards", "--hidden"], ["pig"]])
def test_a_bot_that_fails_stops_the_host_with_its_place_but_no_secret(game, fault):
    write("bad.py", f"def think(view, dice):\n    {fault}\n")
    code, _, notes = cli("host", *game, "--seed", SEED, "--players", "bad.py:think,bad.py:think")
    assert (code, "bad.py:" in notes, SEED in notes) == (2, True, False)
    assert ("Fireball" in notes) == (game == ["pig"])
    assert notes.endswith("--host\n")


def test_a_rule_that_fails_gives_no_secret_to_the_player_or_the_terminal():
    write(
        "sitecustomize.py",
        "from fourheroes.core import load_game\n"
        "def decide(state, command, dice):\n    raise ValueError('the hidden King')\n"
        "object.__setattr__(load_game('kuhn').rules, 'decide', decide)\n",
    )
    with host_process("host", "kuhn", "--seed", SEED, env=os.environ | {"PYTHONPATH": "."}) as host:
        reply = post(host.links[1], 0, "bet")
        assert (reply.status, b"King" in reply.body) == (500, False)
        assert fetch(f"{host.links[1]}/turn").json["step"] == 0
        code, notes = host.interrupt()
    assert (code, "sitecustomize.py:3" in notes, "King" in notes, SEED in notes) == (0, True, False, False)


def test_a_log_that_breaks_the_rules_is_not_hosted_and_its_cards_are_not_named(saved):
    forged, line = forge(saved, "CardDrawn", card="Fireball")
    assert " card " in refused("resume", forged)
    message = refused("resume", forged, "--host")
    assert message.startswith(f"{forged}:{line}: the match cannot be played again")
    assert " card " not in message


def test_links_survive_for_their_own_match_only_and_their_file_is_the_owners(saved, duel):
    first = Links(Log(saved), [1, 2], is_new=True)
    first.save(4321)
    os.chmod(first.path, 0o666)
    first.save(4321)
    assert stat.S_IMODE(os.stat(first.path).st_mode) == 0o600
    again = Links(Log(saved), [1, 2], is_new=False)
    assert (again.tokens, again.port) == (first.tokens, 4321)
    write(f"{duel}.links", read(first.path))
    for other in Links(Log(saved), [1, 2], is_new=True), Links(Log(duel), [1, 2], is_new=False):
        assert [other.seat_of(token) for token in first.tokens.values()] == [None, None]


@pytest.mark.parametrize("damage", [None, {"tokens": {"1": ""}}, {"tokens": []}, {"port": 70_000}])
def test_a_damaged_file_of_links_is_refused_and_kept(saved, damage):
    links = Links(Log(saved), [1, 2], is_new=True)
    links.save(0)
    text = read(links.path).decode()
    damaged = read(write(links.path, json.dumps(json.loads(text) | damage) if damage else text[:-5]))
    message = refused("resume", saved, "--host")
    assert message.startswith(f"{links.path}: ")
    assert message.endswith("or is damaged; move it away to get new links\n")
    assert read(links.path) == damaged


def test_a_port_in_use_is_refused_before_a_log_is_made(saved):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for command in ["host", "pig"], ["resume", saved, "--host"], ["resume", saved, "--host", "--step", 0]:
            assert "already in use" in refused(*command, "--port", taken.getsockname()[1])
    assert os.listdir() == [saved]


def test_a_game_that_cannot_conceal_its_secrets_is_not_hosted():
    kuhn = load_game("kuhn")
    leaky = attrs.evolve(kuhn, seats=attrs.evolve(kuhn.seats, conceal=None))
    with mock.patch("fourheroes.tools.cli.options.as_game", return_value=leaky):
        assert "expected Seats.conceal" in refused("host", "kuhn")
    assert os.listdir() == []


@pytest.mark.parametrize("command", [["host", "pig"], ["play", "pig", "--browser"], ["join", "LINK"]])
def test_without_aiohttp_the_extra_is_named(command):
    with mock.patch.dict(sys.modules, aiohttp=None):
        assert "needs aiohttp: install fourheroes with the extra [net]" in refused(*command)
    assert os.listdir() == []
