"""Accepting connections: only so many, and not for long unless they show a token."""

import asyncio
from typing import cast

from aiohttp import web

from fourheroes.tools.hosting.limits import Limits

_FULL = b'{"error":"the host has too many connections"}\n'


class Gate:
    """Is called for each new connection, and gives the protocol that serves it."""

    def __init__(self, server: web.Server, limits: Limits) -> None:
        self._server = server
        self._limits = limits
        self._strangers: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        """The connections that have shown no token yet, the oldest first."""

    def __call__(self) -> asyncio.BaseProtocol:
        if len(self._server.connections) >= self._limits.connections and not self._make_room():
            return _Refusal()
        connection = self._server()
        loop = asyncio.get_running_loop()
        self._strangers[connection] = loop.call_later(self._limits.seconds_to_send, self._drop, connection)
        return connection

    def admit(self, connection: web.RequestHandler) -> None:
        if connection in self._strangers:
            self._strangers.pop(connection).cancel()

    def _make_room(self) -> bool:
        """Drop the stranger that has waited longest, so that strangers cannot keep a player out."""
        for connection in list(self._strangers):
            was_open = connection.transport is not None
            self._drop(connection)
            if was_open:
                return True
        return False

    def _drop(self, connection: web.RequestHandler) -> None:
        self._strangers.pop(connection).cancel()
        connection.force_close()


class _Refusal(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        head = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: %d\r\n\r\n" % len(_FULL)
        cast(asyncio.Transport, transport).write(head + _FULL)
        transport.close()
