"""`serve` with logs that have been copied, forked, packed or taken by another command."""

import gzip
import os
import shutil
from pathlib import Path

from fourheroes.core import SPECTATOR
from fourheroes.replays import Log, fork, resume, start
from fourheroes.tools.hosting.links import Links
from tests.helpers import read, wait_until
from tests.tools.hosting.serving import by_seat, fetch, lobby, post

TWO = "human", "human"


def copy_with_links(name, new_name):
    for ending in "", ".links":
        shutil.copy(f"matches/{name}{ending}", f"matches/{new_name}{ending}")


def test_a_copy_of_a_log_and_its_links_never_takes_the_place_of_the_match():
    with lobby() as server:
        name, links = server.create("tictactoe", *TWO)
        copy_with_links(name, "backup.jsonl")
        assert server.post("matches/backup.jsonl/links").status == 409
        assert post(links[1], 0, "5").status == 200
    with lobby():
        reply = fetch(f"{links[1]}/turn")
        assert reply.status == 409
        assert f"backup.jsonl and {name} have the same links" in reply.json["error"]
        os.remove("matches/backup.jsonl.links")
        assert fetch(f"{links[1]}/turn").json["step"] == 1


def test_a_fork_does_not_reveal_the_seed_of_a_match_that_is_being_played():
    with lobby() as server:
        name, links = server.create("cards", *TWO, hidden=True)
        fork(f"matches/{name}", 0, "matches/fork.jsonl")
        assert "would reveal the secrets" in server.post("matches/fork.jsonl/links").json["error"]
        with resume("matches/fork.jsonl") as match:
            match.play("resign")
        for request in "log", "replay":
            assert "would reveal the secrets" in fetch(f"{server.owner}/matches/fork.jsonl/{request}").json["error"]
        assert post(links[1], 0, "resign").status == 200
        assert fetch(f"{server.owner}/matches/fork.jsonl/log").status == 200


def pack(name):
    Path(f"matches/{name}.gz").write_bytes(gzip.compress(read(name)))


def test_the_owner_is_told_why_a_match_cannot_be_resumed():
    with lobby() as server:
        start("tictactoe", players=TWO, log="packed.jsonl").close()
        pack("packed.jsonl")
        assert "unpack" in server.post("matches/packed.jsonl.gz/links").json["error"]
        with start("tictactoe", players=TWO, log="matches/held.jsonl"):
            assert "another" in server.post("matches/held.jsonl/links").json["error"]


def test_the_full_log_of_a_packed_match_is_sent_unpacked():
    with lobby() as server:
        start("tictactoe", players=TWO, log="over.jsonl").play("resign")
        pack("over.jsonl")
        links = by_seat(server.post("matches/over.jsonl.gz/links").json["links"])
        assert fetch(f"{links[1]}/full").body == read("over.jsonl")


def test_a_match_between_bots_goes_on_after_a_restart():
    os.mkdir("matches")
    start("tictactoe", players=["random", "random"], log="matches/bots.jsonl").close()
    Links(Log("matches/bots.jsonl"), [SPECTATOR], is_new=True).save(0)
    with lobby() as server:
        wait_until(lambda: server.overview()["bots.jsonl"]["over"])
