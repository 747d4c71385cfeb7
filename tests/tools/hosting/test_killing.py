"""A host that is killed at any moment and resumed loses nothing."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException

import pytest

from fourheroes import replays
from fourheroes.core import SPECTATOR
from tests.helpers import PATIENCE, cli, ok, read, spawn, wait_until
from tests.tools.hosting.serving import fetch, host_process, opened, post

LOST = (OSError, HTTPException)


class RawClient:
    """Plays a seat by a list of all the match's commands. After a lost answer it posts the same move again."""

    def __init__(self, link, commands):
        self.link, self.commands, self.heard = link, commands, 0

    def play(self):
        while not (turn := self._ask(lambda: fetch(f"{self.link}/turn")).json)["over"]:
            self.heard = step = turn["step"]
            if turn["legal"]:
                reply = self._ask(lambda: post(self.link, step, self.commands[step]))  # noqa: B023
                assert reply.status in (200, 409)
                self.heard = reply.json.get("step", step)
            time.sleep(0.002)
        self.heard = turn["step"]
        return self._ask(lambda: fetch(f"{self.link}/log")).body

    def _ask(self, request):
        def once():
            with suppress(*LOST):
                return request()

        return wait_until(once)


def follow(link):
    def once():
        with suppress(*LOST), opened(f"{link}/log?follow=1") as response:
            return response.read()

    return wait_until(once)


def play_locally(game, players):
    """Write local.jsonl, and return each step's seat and command. The people play as the random bot would."""
    ok("run", *game, "--players", "random,random", "--log", "bots.jsonl")
    match, moves = replays.load("bots.jsonl", 0), []
    for step in list(replays.Log("bots.jsonl").steps())[1:]:
        moves.append((None if match.forced else match.to_move, step.command))
        match.play(step.command)
    typed = [f"{text}\n" for seat, text in moves if seat and players.split(",")[seat - 1] == "human"]
    ok("play", *game, "--players", players, "--log", "local.jsonl", stdin="".join(typed))
    return moves


def kill_and_resume(players, seed, kills):
    """Seat 2 plays through `join`, and a raw client plays seat 1 or watches. Returns how many kills were mid-match."""
    game, dice, mid_match = ["cards", "--hidden", "--seed", seed], random.Random(seed), 0
    moves = play_locally(game, players)
    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor())
        host = stack.enter_context(host_process("host", *game, "--players", players, "--log", "hosted.jsonl"))
        links = host.links
        joined = stack.enter_context(spawn("join", links[2], "--log", "copy.jsonl"))
        stack.callback(joined.kill)
        assert "Joined" in joined.stderr.readline()
        raw = RawClient(links.get(1, links[SPECTATOR]), [text for _, text in moves])
        playing, following = threads.submit(raw.play), threads.submit(follow, links[SPECTATOR])
        joining = threads.submit(joined.communicate, "".join(f"{text}\n" for seat, text in moves if seat == 2))
        for step in sorted(dice.randrange(len(moves) - 4) for _ in range(kills)):
            wait_until(lambda: raw.heard >= step)  # noqa: B023
            time.sleep(dice.uniform(0, 0.01))
            host.process.kill()
            host.process.wait()
            last = replays.Log("hosted.jsonl").reader.last_frame().start.step
            assert last >= max(raw.heard, read("copy.jsonl").count(b'"Commit"') - 1)
            mid_match += last < len(moves)
            host = stack.enter_context(host_process("resume", "hosted.jsonl", "--host"))
            assert host.links == links
        copies = {1 if 1 in links else "spectator": playing.result(PATIENCE)}
        followed, notes = following.result(PATIENCE), joining.result(PATIENCE)[1]
        if "NOT checked" in notes:
            # The host was killed between the last step and the check.
            notes = cli("join", links[2], "--log", "copy.jsonl").err
    assert "Checked:" in notes
    assert "Not played" not in notes
    assert read("hosted.jsonl") == read("local.jsonl") == read("copy-full.jsonl")
    for seat, copy in [*copies.items(), (2, read("copy.jsonl")), ("spectator", followed)]:
        ok("redact", "local.jsonl", "--seat", seat, "-o", "expected.jsonl", "--force")
        assert copy == read("expected.jsonl")
    return mid_match


@pytest.mark.slow
@pytest.mark.parametrize(("players", "seed", "kills"), [("human,human", 1, 3), ("random,human", 2, 1)])
def test_a_host_that_is_killed_and_resumed_gives_the_log_of_the_same_match_played_locally(players, seed, kills):
    assert kill_and_resume(players, seed, kills) > 0
