"""No client can hold up the others, or use more than its share."""

import asyncio
import socket
from contextlib import ExitStack, suppress
from unittest import mock
from urllib.parse import urlsplit

from fourheroes.core import SPECTATOR
from fourheroes.tools.hosting.limits import Limits
from tests.helpers import PATIENCE, wait_until
from tests.tools.hosting.serving import fetch, opened, post, serving


def connect(host, sent=""):
    connection = socket.create_connection(("127.0.0.1", host.port), PATIENCE)
    connection.sendall(sent.encode())
    return connection


def half_a_move(link):
    return f"POST {urlsplit(link).path}/play HTTP/1.1\r\nHost: x\r\nContent-Length: 30\r\nExpect: 100-continue\r\n\r\n"


def all_from(connection):
    """What comes until the host ends the connection."""
    data = b""
    with connection, suppress(ConnectionError):
        while block := connection.recv(2**16):
            data += block
    return data


def test_a_body_may_be_as_large_as_the_limit_and_a_larger_one_is_refused_before_it_is_sent():
    move = b'{"step":0,"text":"roll"}'
    with serving("pig", limits=Limits(body_bytes=len(move))) as host:
        with connect(host, half_a_move(host.links[1])) as connection:
            assert connection.recv(12) == b"HTTP/1.1 413"
        assert fetch(f"{host.links[1]}/play", move + b" ").status == 413
        assert fetch(f"{host.links[1]}/play", move).status == 200


def test_each_link_has_a_rate_of_its_own():
    with serving("pig", limits=Limits(requests_at_once=3, requests_a_second=0.001)) as host:
        assert [fetch(f"{host.links[2]}/turn").status for _ in range(4)] == [200, 200, 200, 429]
        assert post(host.links[1], 0, "roll").status == 200
    with serving("pig", limits=Limits(requests_at_once=1, requests_a_second=50), log="quick.jsonl") as host:
        for status in 429, 200:
            wait_until(lambda: fetch(f"{host.links[2]}/turn").status == status)  # noqa: B023


def test_a_link_has_only_so_many_streams_and_gets_one_back_when_its_client_leaves():
    with serving("pig", limits=Limits(spectators_streams=2, seats_streams=1)) as host:
        for seat, most in (SPECTATOR, 2), (1, 1):
            with ExitStack() as streams:
                url = f"{host.links[seat]}/live"
                statuses = [streams.enter_context(opened(url)).status for _ in range(most + 1)]
                assert statuses == [200] * most + [503]
            wait_until(lambda: host.hosted.seat_streams[seat].connections == 0)  # noqa: B023


def test_a_full_host_refuses_at_once():
    with serving("pig", limits=Limits(connections=1)) as host, opened(f"{host.links[2]}/live"):
        assert all_from(connect(host)).startswith(b"HTTP/1.1 503")


def test_neither_strangers_nor_spectators_can_keep_a_player_out():
    limits = Limits(connections=4, spectators_streams=1, other_requests=1, seconds_to_send=2 * PATIENCE)
    with serving("pig", limits=limits) as host, ExitStack() as open_ones:
        spectator = host.links[SPECTATOR]
        slow = [open_ones.enter_context(connect(host, half_a_move(spectator))) for _ in range(3)]
        assert sorted(each.recv(12) for each in slow) == [b"HTTP/1.1 100", b"HTTP/1.1 100", b"HTTP/1.1 503"]
        for _ in range(4):
            idle = connect(host, f"GET {urlsplit(host.links[2]).path}/turn HTTP/1.1\r\nHost: x\r\n\r\n")
            assert open_ones.enter_context(idle).recv(12) == b"HTTP/1.1 200"
        strangers = [open_ones.enter_context(connect(host)) for _ in range(40)]
        assert post(host.links[1], 0, "roll").status == 200
        assert [all_from(each) for each in strangers[:-1]] == [b""] * 39


def test_half_a_request_is_waited_for_only_so_long():
    with serving("pig", limits=Limits(seconds_to_send=0.2, seconds_to_take=0.2)) as host:
        whole = f"GET {urlsplit(host.links[1]).path}/turn HTTP/1.1\r\nHost: x\r\n\r\n"
        sent = ["", whole[:-2], whole + whole[:-2], half_a_move(host.links[1]) + '{"step"']
        silent, headless, second, bodiless = map(all_from, [connect(host, each) for each in sent])
        assert (silent, headless, second.count(b"HTTP/1.1 200")) == (b"", b"", 1)
        assert b"HTTP/1.1 408" in bodiless
        assert host.match.step == 0


def test_a_client_that_reads_nothing_holds_nobody_up_and_is_dropped():
    blocks = []

    async def endless(*_):
        while True:
            blocks.append(2**16)
            yield b"x" * 2**16
            await asyncio.sleep(0)

    with (
        mock.patch("fourheroes.tools.hosting.streams.copy_as_it_grows", endless),
        serving("pig", limits=Limits(seconds_to_take=0.3)) as host,
        opened(f"{host.links[SPECTATOR]}/log?follow=1"),
    ):
        assert post(host.links[1], 0, "roll").status == 200
        wait_until(lambda: host.hosted.seat_streams[SPECTATOR].connections == 0)
    # The system's own buffers take a few megabytes.
    assert 0 < sum(blocks) < 2**25
