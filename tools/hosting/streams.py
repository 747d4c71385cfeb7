"""Long answers. All clients read from the same lists, so a slow one costs only its place in them and one buffer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from fourheroes.tools.hosting.hosted import HostedMatch
from fourheroes.tools.hosting.seat_stream import Window, json_line

BLOCK = 2**16
HEARTBEAT_SECONDS = 10
"""The page hears something this often, and so can tell a quiet match from a lost connection."""


async def copy_so_far(window: Window) -> AsyncIterator[bytes]:
    for place in range(len(window.log)):
        yield window.log[place]


async def copy_as_it_grows(hosted: HostedMatch, window: Window) -> AsyncIterator[bytes]:
    sent = 0
    while sent < len(window.log) or not hosted.is_over:
        if sent < len(window.log):
            yield window.log[sent]
            sent += 1
        else:
            await hosted.changes().wait()


async def page_as_it_grows(hosted: HostedMatch, window: Window, first_step: int) -> AsyncIterator[bytes]:
    """Yield lines of JSON: the head, each step from `first_step` on, and the status whenever that changes."""
    yield window.head
    sent, last_status = first_step, b""
    while True:
        changed, status = hosted.changes(), json_line({"status": hosted.status(window)})
        if sent < len(window.page):
            yield window.page[sent]
            sent += 1
        elif status != last_status:
            last_status = status
            yield status
        elif hosted.is_over:
            return
        else:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await changed.wait()
            if not changed.is_set():
                yield b"\n"


async def at_once(data: bytes) -> AsyncIterator[bytes]:
    yield data
