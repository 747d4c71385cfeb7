"""The host's server. It listens, and stops when it is cancelled or when the match cannot continue."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from ipaddress import ip_address
from typing import NoReturn

from aiohttp import web

from fourheroes.core import InputError
from fourheroes.core.engine.log_format import LogMoved
from fourheroes.events.errors import brief
from fourheroes.tools.hosting.gate import Gate
from fourheroes.tools.hosting.hosted import HostedMatch, PublishError
from fourheroes.tools.hosting.limits import ACCEPTED_AT_ONCE, Limits
from fourheroes.tools.hosting.links import Links
from fourheroes.tools.hosting.routes import Routes

BACKLOG = 512
"""How many connections may wait to be accepted. It is large because all clients reconnect at once after a restart."""


def listen_on(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else "it is no address of this machine"
        raise InputError(
            f"cannot listen on {brief(address)}, port {port}: {cause}; try another --port or --bind"
        ) from None


def address_of(listener: socket.socket) -> str:
    """Return the base URL that every link starts with."""
    address, port = listener.getsockname()[:2]
    if ip_address(address).is_unspecified:
        address = socket.gethostname()
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


class Host:
    """The server of one match. `on_failure` gets the error of a move that failed but lets the match continue."""

    def __init__(
        self, hosted: HostedMatch, links: Links, on_failure: Callable[[Exception], object], limits: Limits | None = None
    ) -> None:
        self._hosted = hosted
        self._links = links
        self._on_failure = on_failure
        self._limits = limits or Limits()
        self._fatal: asyncio.Queue[BaseException] = asyncio.Queue()

    async def serve(
        self, listener: socket.socket, on_end: Callable[[], object], on_start: Callable[[], object] = lambda: None
    ) -> NoReturn:
        """Serve until cancelled, also after the match has ended. A failure of a bot or of the game is raised."""

        async def play_to_the_end() -> None:
            try:
                while not self._hosted.is_over:
                    try:
                        await self._hosted.keep_playing()
                    except LogMoved as error:
                        self._on_failure(error)
                on_end()
            except Exception as error:
                self._fatal.put_nowait(error)

        async with self._listening(listener):
            on_start()
            bots = asyncio.create_task(play_to_the_end())
            try:
                error = await self._fatal.get()
            finally:
                bots.cancel()
        raise error.__cause__ if isinstance(error, PublishError) and error.__cause__ else error

    def _failed(self, error: Exception) -> None:
        if isinstance(error, PublishError):
            self._fatal.put_nowait(error)
        else:
            self._on_failure(error)

    @asynccontextmanager
    async def _listening(self, listener: socket.socket) -> AsyncIterator[None]:
        routes = Routes(self._hosted, self._links, self._limits, lambda request: gate.answering(request), self._failed)
        # By default aiohttp logs requests and malformed requests, which would put their tokens in the log.
        silent = logging.getLogger("fourheroes.hosting")
        silent.disabled = True
        server = web.Server(
            routes,
            handler_cancellation=True,
            access_log=None,
            logger=silent,
            auto_decompress=False,
            lingering_time=1,
        )
        gate = Gate(server, self._limits)
        accepting = await asyncio.get_running_loop().create_server(gate, sock=listener, backlog=ACCEPTED_AT_ONCE)
        # asyncio also uses `backlog` as the length of the system's queue, so set that length again.
        listener.listen(BACKLOG)
        try:
            yield
        finally:
            accepting.close()
            for connection in server.connections:
                if connection.transport is not None:
                    connection.transport.abort()
            await server.shutdown(timeout=1)
