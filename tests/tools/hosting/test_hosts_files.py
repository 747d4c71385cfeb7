"""The files of `host` and `join`: none is lost, and none that belongs to somebody else is touched."""

import os
import resource
import socket
import stat
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from fourheroes.core import SPECTATOR
from fourheroes.replays import Log
from tests.helpers import PATIENCE, ok, read, refused, spawn, wait_until, write
from tests.replays.test_replaced_logs import commands_in, replace_with_a_copy
from tests.tools.hosting.serving import fetch, host_process, post, serving


def test_a_host_goes_on_in_an_identical_copy_of_its_log():
    with serving("tictactoe") as host:
        assert post(host.links[1], 0, "1").status == 200
        replace_with_a_copy(host.log)
        assert post(host.links[2], 1, "4").status == 200
        assert commands_in(host.log) == ["1", "4"]


def test_a_host_whose_log_is_deleted_refuses_one_move_and_keeps_the_match_and_its_links():
    with host_process("host", "tictactoe", "--log", "m.jsonl") as host:
        assert post(host.links[1], 0, "1").status == 200
        os.unlink("m.jsonl")
        assert post(host.links[2], 1, "4").status == 503
        assert post(host.links[2], 1, "4").status == 200
        notes = host.interrupt()[1]
    assert notes.endswith("fourheroes resume m-rescued.jsonl --host\n")
    assert commands_in("m-rescued.jsonl") == ["1", "4"]
    with host_process("resume", "m-rescued.jsonl", "--host") as again:
        assert again.links == host.links


@pytest.mark.parametrize("players", [["random", "human"], ["human", "random"]])
def test_bots_at_the_host_and_at_a_link_play_on_whenever_the_log_is_deleted(players):
    with serving("tictactoe", players=players) as host:
        os.unlink(host.log)
        ok("join", host.links[players.index("human") + 1], "--players", "random")
        assert host.match.outcome


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        ["host", "pig", "--log", "m"],
        ["host", "pig", "--log", "m", "--force"],
        ["play", "pig", "--browser", "--log", "m"],
        ["resume", "old", "--step", 0, "--host", "--log", "m"],
    ],
)
def test_an_unrelated_file_with_the_name_of_the_links_is_refused_and_kept(command):
    ok("play", "pig", "--log", "old")
    write("m.links", "my bookmarks")
    with spawn(*command, env=os.environ | {"BROWSER": "true"}) as process:
        has_printed_a_link = bool(process.stdout.readline())
        if has_printed_a_link:
            process.kill()
        assert "m.links: " in process.stderr.read()
    assert process.returncode == 2
    assert read("m.links") == b"my bookmarks"
    assert not os.path.exists("m")


@pytest.mark.parametrize("kind", [stat.S_IFCHR, stat.S_IFIFO], ids=["device", "pipe"])
def test_join_refuses_a_node_as_its_log_and_leaves_it_there(kind):
    try:
        # The node is one of this test's own, with the numbers of a device that discards what it is given.
        os.mknod("node", kind | 0o600, os.makedev(1, 3))
    except PermissionError:
        pytest.skip("only root can make a device node")
    with serving("pig") as host, spawn("join", host.links[1], "--log", "node") as process:
        try:
            notes = process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()
    assert stat.S_IFMT(os.lstat("node").st_mode) == kind
    assert notes == "node: this is not a plain file, expected a name for the log\n"


@pytest.mark.parametrize("was_there", [True, False])
def test_join_removes_an_empty_copy_only_if_it_has_created_it(was_there, monkeypatch):
    if was_there:
        write("copy", "")
    monkeypatch.setattr("fourheroes.tools.hosting.client.LARGEST_LOG", 0)
    with serving("pig") as host:
        assert "sends too much" in refused("join", host.links[1], "--log", "copy")
    assert os.path.exists("copy") == was_there


def test_join_goes_on_in_an_identical_copy_of_its_file():
    with serving("tictactoe") as host, spawn("join", host.links[SPECTATOR], "--log", "copy") as process:
        try:
            assert "Joined" in process.stderr.readline()
            replace_with_a_copy("copy")
            for step, move in enumerate("14253"):
                post(host.links[1 + step % 2], step, move)
            wait_until(lambda: process.poll() is not None)
        finally:
            process.kill()
    assert process.returncode == 0
    assert Log("copy").outcome.winner == 1


def test_a_host_that_may_open_few_files_refuses_spectators_in_time_and_keeps_answering():
    def limit_open_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    with host_process("host", "tictactoe", preexec_fn=limit_open_files) as host, ExitStack() as stack:
        link = urlsplit(host.links[SPECTATOR])
        address = link.hostname, link.port
        spectators = [stack.enter_context(socket.create_connection(address, timeout=5)) for _ in range(300)]
        statuses = [_follow(spectator, link.path) for spectator in spectators]
        assert post(host.links[1], 0, "5").status == 200
        assert fetch(f"{host.links[2]}/turn").json["step"] == 1
        notes = host.interrupt()[1]
    assert 100 <= statuses.count(b"200") < 256
    assert "Traceback" not in notes
    assert "ulimit -n" in notes


def _follow(connection, path):
    """Ask for a stream, and return the status of the answer. A connection that the host has dropped has none."""
    try:
        connection.sendall(f"GET {path}/log?follow=1 HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        return connection.recv(12)[9:]
    except ConnectionError:
        return b""
