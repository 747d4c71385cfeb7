"""The server. It listens, and passes each request to the handler of its link."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from ipaddress import ip_address
from typing import NoReturn

from aiohttp import web

from fourheroes.core import InputError
from fourheroes.events.errors import brief
from fourheroes.tools.hosting.gate import Gate
from fourheroes.tools.hosting.hosted import HostedMatch
from fourheroes.tools.hosting.limits import ACCEPTED_AT_ONCE, Limits
from fourheroes.tools.hosting.links import Links
from fourheroes.tools.hosting.responses import Refused, json_response, refuse_other_sites
from fourheroes.tools.hosting.running import RunningMatch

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


Handler = Callable[[web.BaseRequest, str], Awaitable[web.StreamResponse]]
"""A function that answers the requests of one link. It gets the request, and the part of its path after the token."""


@asynccontextmanager
async def listening(
    listener: socket.socket, limits: Limits, find: Callable[[str], Handler | None]
) -> AsyncIterator[None]:
    """Answer requests during this block. `find` gives the handler for a token, or None if there is no such link."""

    async def answer(request: web.BaseRequest) -> web.StreamResponse:
        try:
            token, _, name = request.path.removeprefix("/").partition("/")
            handler = find(token)
            if handler is None:
                raise Refused(404, "there is no such link")
            refuse_other_sites(request)
            with gate.answering(request):
                return await handler(request, name)
        except Refused as refusal:
            return json_response({"error": refusal.reason}, refusal.status)

    # By default aiohttp logs requests and malformed requests, which would put their tokens in the log.
    silent = logging.getLogger("fourheroes.hosting")
    silent.disabled = True
    server = web.Server(
        answer, handler_cancellation=True, access_log=None, logger=silent, auto_decompress=False, lingering_time=1
    )
    gate = Gate(server, limits)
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


class Host:
    """The server with only one match. `on_failure` gets the error of a move that failed but lets the match go on."""

    def __init__(
        self, hosted: HostedMatch, links: Links, on_failure: Callable[[Exception], object], limits: Limits | None = None
    ) -> None:
        self._hosted = hosted
        self._links = links
        self._on_failure = on_failure
        self._limits = limits or Limits()

    async def serve(
        self, listener: socket.socket, on_end: Callable[[], object], on_start: Callable[[], object] = lambda: None
    ) -> NoReturn:
        """Serve until cancelled, also after the match has ended. A failure of a bot or of the game is raised."""
        running = RunningMatch(self._hosted, self._limits, self._on_failure, on_end)

        def find(token: str) -> Handler | None:
            seat = self._links.seat_of(token)
            return None if seat is None else partial(running.routes.answer, seat)

        async with listening(listener, self._limits, find):
            on_start()
            raise await running.play_until_it_fails()
