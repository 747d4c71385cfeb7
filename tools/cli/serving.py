"""What `host` and `serve` share: stopping the server, and notes that give away no secret."""

import asyncio
import ctypes
import gc
import socket
import sys
import webbrowser
from collections.abc import Coroutine
from contextlib import suppress
from ipaddress import ip_address
from threading import Thread
from typing import Any

from fourheroes.core import CodeError, IllegalCommand, InputError, Match
from fourheroes.core.failures import code_error
from fourheroes.core.workers.stopping import on_stop_signals
from fourheroes.tools.cli import console

LOOPBACK = "127.0.0.1"

COLLECTION_THRESHOLDS = 2_000, 10, 100
"""A full garbage collection pauses a busy server for 0.2 s, so the last number makes it ten times as rare as usual."""

SWITCH_SECONDS = 0.0005
"""The thread switch interval: while a bot thinks, the server waits this long after each send. The default is 0.005."""

M_ARENA_MAX = -8
"""The option of glibc's `mallopt` that limits the number of heaps."""


def run_until_stopped(serving: Coroutine[Any, Any, None]) -> None:
    """Serve until a stop signal cancels the task. A KeyboardInterrupt inside the event loop could hang the loop."""

    async def until_told_to_stop() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(serving)
        with on_stop_signals(lambda _: loop.call_soon_threadsafe(task.cancel)):
            await task

    sys.setswitchinterval(SWITCH_SECONDS)
    _use_one_heap()
    # Unlike other commands, a server makes cycles of garbage with each connection, and must not pause for long.
    gc.freeze()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(until_told_to_stop())


def _use_one_heap() -> None:
    """Let all threads share one heap.

    By default glibc gives threads heaps of their own, and each keeps the most memory that it has ever needed. So a
    server would grow for thousands of matches. Python runs one thread at a time, and gains nothing from those heaps.
    """
    if sys.platform == "linux" and hasattr(c_library := ctypes.CDLL(None), "mallopt"):
        c_library.mallopt(M_ARENA_MAX, 1)


def notes_on_reach(listener: socket.socket) -> list[str]:
    address, port = listener.getsockname()[:2]
    if ip_address(address).is_loopback:
        reach = "Only this machine can connect. To let in others on a network that you trust, add --bind 0.0.0.0."
    else:
        reach = "Others on this network can connect. The links and the moves are not encrypted."
    if ip_address(address).is_unspecified:
        address = "localhost"
    behind = f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
    return [
        reach,
        f"Beyond a trusted network, put the host behind TLS: caddy reverse-proxy --from YOUR.DOMAIN --to {behind}",
    ]


def open_in_a_browser(url: str) -> None:
    def try_to_open() -> None:
        if not webbrowser.open(url):
            console.note("No browser was found; open the first link in one.")

    # Some browsers do not return until they are closed.
    Thread(target=try_to_open, daemon=True).start()


def without_secrets(error: BaseException, match: Match) -> InputError:
    """Return an error that is safe to show. If the message could name a hidden card, keep only its file and line."""
    if isinstance(error, InputError) and not isinstance(error, CodeError | IllegalCommand):
        return error
    failure = error if isinstance(error, CodeError) else code_error(error, "while hosting")
    if match.game.has_secrets and not match.outcome:
        problem = f"the code fails after step {match.step}; the cause is left out, as it may hold a secret"
        failure = CodeError(problem, failure.file, failure.line)
    # Even in a game without secrets, the seed reveals the future dice rolls.
    failure.problem = failure.problem.replace(f", with the seed {match.seed}", "")
    return failure
