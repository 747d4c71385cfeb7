"""Each request gets its answer, and one that is refused changes nothing."""

import errno
import json
import re
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from fourheroes.core import SPECTATOR
from tests.examples import run_examples
from tests.helpers import DUEL, ROOT, files_for, ok, read, wait_until, write
from tests.tools.hosting.serving import fetch, opened, post, serving


def play_to_the_end(host):
    while not host.hosted.is_over:
        for link in host.links.values():
            turn = fetch(f"{link}/turn").json
            if turn["legal"]:
                assert post(link, turn["step"], turn["legal"][0]).json == {"step": turn["step"] + 1}


def redacted(log, seat):
    ok("redact", log, "--seat", seat or "spectator", "-o", "redacted.jsonl", "--force")
    return read("redacted.jsonl")


def test_a_link_gives_its_page_its_turn_and_its_copy_and_the_full_log_only_at_the_end():
    with serving("cards", hidden=True) as host, opened(f"{host.links[1]}/log?follow=1") as followed:
        page = fetch(host.links[1])
        assert (page.status, page.headers["Referrer-Policy"]) == (200, "no-referrer")
        assert page.headers["Content-Type"].startswith("text/html")
        for seat, link in host.links.items():
            legal = host.match.legal() if seat == host.match.to_move else []
            assert fetch(f"{link}/turn").json == {"step": 0, "legal": legal, "over": False}
            assert fetch(f"{link}/about").json == {"game": "cards", "seat": seat, "script": False, "away": [2]}
            assert fetch(f"{link}/log").body == redacted(host.log, seat)
            assert fetch(f"{link}/full").status == 403
        play_to_the_end(host)
        assert followed.read() == redacted(host.log, 1)
        for seat, link in host.links.items():
            assert fetch(f"{link}/turn").json == {"step": host.match.step, "legal": [], "over": True}
            assert fetch(f"{link}/log").body == redacted(host.log, seat)
            assert fetch(f"{link}/full").body == read(host.log)
            assert post(link, host.match.step, "1").status == 409
            assert link.rpartition("/")[2].encode() not in read(host.log)


def test_a_bad_request_gets_its_answer_and_changes_nothing():
    with serving("pig") as host:
        one, two, spectator = host.links[1], host.links[2], host.links[SPECTATOR]
        root, _, token = one.rpartition("/")
        before = read(host.log)
        bodies = [b"", b"{", b"\xff", b"[]", b'{"step":0}', b'{"step":false,"text":"roll"}', b"[" * 100_000]
        replies = [
            (409, post(two, 0, "roll")),
            (409, post(spectator, 0, "roll")),
            (409, post(one, 1, "roll")),
            (409, post(one, -1, "roll")),
            (422, post(one, 0, "hold")),
            (422, post(one, 0, "roll\nroll")),
            (404, post(one[:-1], 0, "roll")),
            (404, post(f"{root}/{'0' * len(token)}", 0, "roll")),
            (404, fetch(f"{root}/")),
            (404, fetch(f"{root}/%ff%00/log")),
            (404, fetch(f"{one}/../{host.log}")),
            (405, fetch(f"{one}/play")),
            (400, fetch(f"{one}/live?from=2")),
            (413, post(one, 0, "roll" + " " * 2**20)),
            (413, fetch(f"{one}/play", iter([b" " * 2**16] * 5))),
            *((400, fetch(f"{one}/play", body)) for body in bodies),
        ]
        assert [reply.status for _, reply in replies] == [status for status, _ in replies]
        assert all(reply.json["error"] and token.encode() not in reply.body for _, reply in replies)
        assert post(one, 0, "hold").json == {"error": "expected roll"}
        assert (read(host.log), host.failures) == (before, [])
        assert post(one, 0, "roll").json == {"step": 1}


def test_a_double_click_or_several_tabs_play_one_move():
    with serving("pig") as host, ThreadPoolExecutor(8) as tabs:
        replies = tabs.map(lambda _: post(host.links[1], 0, "roll"), range(8))
        assert sorted(reply.status for reply in replies) == [200] + [409] * 7
        assert host.match.step == 1


def test_a_move_that_the_disk_refuses_is_told_to_nobody_and_can_be_played_again():
    with serving("pig") as host:
        link, before = host.links[1], read(host.log)
        copy = fetch(f"{link}/log").body
        with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
            reply = post(link, 0, "roll")
        assert (reply.status, host.log in reply.json["error"]) == (500, False)
        assert (read(host.log), fetch(f"{link}/log").body) == (before, copy)
        assert ["no space left" in str(failure).lower() for failure in host.failures] == [True]
        assert post(link, 0, "roll").json == {"step": 1}
        ok("verify", host.log)


def test_a_bots_move_that_the_disk_refuses_stops_the_host():
    with serving("tictactoe", players=["human", "random"]) as host:
        with mock.patch("os.fsync", side_effect=[None, OSError(errno.EIO, "Input/output error")]):
            assert post(host.links[1], 0, host.match.legal()[0]).status == 200
            assert "input/output error" in str(wait_until(lambda: host.failures)[0]).lower()
        assert json.loads(ok("replay", host.log, "--json"))["step"] == 1


@pytest.mark.parametrize("game", ["arena", "arena with a file", "nations"])
def test_a_game_without_seats_has_a_link_that_gives_its_commands(game):
    name = game.split()[0]
    files = [write("duel.txt", DUEL)] if "file" in game else [write(each.name, each.text) for each in files_for(name)]
    with serving(name, *files) as host:
        assert list(host.links) == [1, SPECTATOR]
        assert post(host.links[SPECTATOR], 0, "assault").status == 409
        assert post(host.links[1], 0, "no such command").status == 422
        play_to_the_end(host)
        assert fetch(f"{host.links[1]}/log").body == redacted(host.log, SPECTATOR)
    if files:
        ok("run", name, *files, "--seed", 1, "--log", "run.jsonl")
        assert read(host.log) == read("run.jsonl")


def test_the_client_in_the_docs_plays_a_match_to_its_end():
    page = (ROOT / "docs/guides/hosting.md").read_text(encoding="utf-8")
    (client,) = re.findall(r"^```python\n# client\.py\n.*?^```", page, re.DOTALL | re.MULTILINE)
    with serving("tictactoe", players=["human", "random"]) as host:
        run_examples(f'{client}\n```sh\npython client.py "$LINK"\n```', LINK=host.links[1])
        assert host.match.outcome
        assert read("full.jsonl") == read(host.log)
