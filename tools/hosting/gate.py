"""Limits on connections: how many may be open, and how long one may be idle."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

from aiohttp import web

from fourheroes.tools.hosting.limits import Limits

_FULL = b'{"error":"the host has too many connections"}\n'
_REFUSAL = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s" % (
    len(_FULL),
    _FULL,
)


class Gate:
    """A protocol factory for asyncio that passes each new connection to the server if the limit allows."""

    def __init__(self, server: web.Server, limits: Limits) -> None:
        self._server = server
        self._limits = limits
        self._idle: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        """The idle connections, oldest first. Idle means that no request with a valid token is being answered."""

    def __call__(self) -> asyncio.Protocol:
        return _NewConnection(self._let_in)

    @contextmanager
    def answering(self, request: web.BaseRequest) -> Iterator[None]:
        """Keep a request's connection open while it is answered."""
        transport = request.transport
        if transport in self._idle:
            self._idle.pop(transport).cancel()
        try:
            yield
        finally:
            if transport is not None and not transport.is_closing():
                self._drop_later(transport, self._limits.seconds_to_take)

    def _let_in(self, transport: asyncio.Transport) -> None:
        if len(self._server.connections) >= self._limits.connections and not self._make_room():
            transport.write(_REFUSAL)
            transport.close()
            return
        connection = self._server()
        transport.set_protocol(connection)
        connection.connection_made(transport)
        self._drop_later(transport, self._limits.seconds_to_send)

    def _make_room(self) -> bool:
        """Drop the connection that has been idle longest, so that idle ones cannot keep a player out."""
        while self._idle:
            transport = next(iter(self._idle))
            was_open = not transport.is_closing()
            self._drop(transport)
            if was_open:
                return True
        return False

    def _drop_later(self, transport: asyncio.Transport, seconds: float) -> None:
        self._idle[transport] = asyncio.get_running_loop().call_later(seconds, self._drop, transport)

    def _drop(self, transport: asyncio.Transport) -> None:
        self._idle.pop(transport).cancel()
        # `close` would wait for a client that does not read.
        transport.abort()


class _NewConnection(asyncio.Protocol):
    """A protocol that reports when its connection is made. Only then is it counted, as many may arrive at once."""

    def __init__(self, let_in: Callable[[asyncio.Transport], None]) -> None:
        self._let_in = let_in

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._let_in(cast(asyncio.Transport, transport))
