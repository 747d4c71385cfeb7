"""Streamed responses. Clients share the same lists, so a slow client costs only an index and one buffer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from fourheroes.tools.hosting.hosted import HostedMatch
from fourheroes.tools.hosting.seat_stream import SeatStream, json_line

HEARTBEAT_SECONDS = 2
"""The page gets data at least this often, so it can distinguish a quiet match from a lost connection."""


async def copy_so_far(seat_stream: SeatStream) -> AsyncIterator[bytes]:
    for place in range(len(seat_stream.log)):
        yield seat_stream.log[place]


async def copy_as_it_grows(hosted: HostedMatch, seat_stream: SeatStream) -> AsyncIterator[bytes]:
    sent = 0
    while sent < len(seat_stream.log) or not hosted.is_over:
        if sent < len(seat_stream.log):
            yield seat_stream.log[sent]
            sent += 1
        else:
            await hosted.changes().wait()


async def page_as_it_grows(
    hosted: HostedMatch, seat_stream: SeatStream, first_step: int, stays: bool
) -> AsyncIterator[bytes]:
    """Yield lines of JSON: the head, each step from `first_step` on, and the status whenever that changes.

    It ends with the match, unless it `stays`. A page stays, to hear of a rematch and to know that the host is there.
    """
    yield seat_stream.head
    sent, last_status = first_step, None
    while True:
        changed = hosted.changes()
        if sent < len(seat_stream.page):
            yield seat_stream.page[sent]
            sent += 1
        elif (status := hosted.status(seat_stream)) != last_status:
            last_status = status
            yield json_line({"status": {**status, "clocks": hosted.clocks()}})
        elif hosted.is_over and not stays:
            return
        else:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await changed.wait()
            if not changed.is_set():
                yield b"\n"


async def at_once(data: bytes) -> AsyncIterator[bytes]:
    yield data
