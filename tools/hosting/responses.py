"""Reading a request and writing its response, within the limits."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import orjson
from aiohttp import web

from fourheroes.tools.hosting.limits import Limits
from fourheroes.tools.hosting.seat_stream import json_line

BLOCK = 2**16
SECONDS_BETWEEN_PINGS = 10
"""A WebSocket whose other end does not answer a ping within half this time is closed."""

HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # This asks a proxy such as nginx to pass each step on at once.
    "X-Accel-Buffering": "no",
}


class Refused(Exception):
    """An error that becomes an HTTP response with this status and reason."""

    def __init__(self, status: int, reason: str) -> None:
        self.status = status
        self.reason = reason


def refuse_other_sites(request: web.BaseRequest) -> None:
    """Refuse a request that a page of another site has made. A program or a plain link sends no `Origin`."""
    origin = request.headers.get("Origin")
    if origin is None or request.headers.get("Sec-Fetch-Site") == "same-origin":
        return
    with suppress(ValueError):
        if urlsplit(origin).netloc in (request.host, request.headers.get("X-Forwarded-Host")):
            return
    raise Refused(403, "this request comes from a page of another site")


def json_response(data: Any, status: int = 200) -> web.Response:
    return web.Response(body=json_line(data), status=status, content_type="application/json", headers=HEADERS)


def html_response(page: bytes, **headers: str) -> web.Response:
    return web.Response(body=page, content_type="text/html", charset="utf-8", headers=HEADERS | headers)


async def read_json(request: web.BaseRequest, limits: Limits, expected: str) -> Any:
    """Return a request's body. `expected` describes a good one, for the error message."""
    most, body = limits.body_bytes, bytearray()
    too_large = Refused(413, f"the body is too large, expected at most {most:,} bytes")
    if (request.content_length or 0) > most:
        raise too_large
    try:
        async with asyncio.timeout(limits.seconds_to_send):
            if request.headers.get("Expect", "").lower() == "100-continue" and request.transport is not None:
                request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
            async for block in request.content.iter_chunked(BLOCK):
                body += block
                if len(body) > most:
                    raise too_large
        return orjson.loads(body)
    except TimeoutError:
        raise Refused(408, f"the body has not come within {limits.seconds_to_send:g} seconds") from None
    except web.RequestPayloadError:
        raise Refused(400, "the body cannot be read") from None
    except orjson.JSONDecodeError:
        raise Refused(400, f"the body is no JSON, {expected}") from None


async def stream(request: web.BaseRequest, body: AsyncIterator[bytes], limits: Limits) -> web.StreamResponse:
    response = web.StreamResponse(headers={**HEADERS, "Content-Type": "application/x-ndjson"})
    try:
        await response.prepare(request)
        async for data in body:
            for start in range(0, len(data), BLOCK):
                async with asyncio.timeout(limits.seconds_to_take):
                    await response.write(data[start : start + BLOCK])
    except (TimeoutError, ConnectionError):
        # If the response ended normally, the client would think that it is complete.
        _abort(request)
    return response


def wants_web_socket(request: web.BaseRequest) -> bool:
    return web.WebSocketResponse().can_prepare(request).ok


async def stream_to_web_socket(
    request: web.BaseRequest, body: AsyncIterator[bytes], limits: Limits
) -> web.StreamResponse:
    """Send each part of `body` as a message, until either side ends. Whatever the client sends ends it too."""
    socket = web.WebSocketResponse(heartbeat=SECONDS_BETWEEN_PINGS, compress=False, max_msg_size=BLOCK, timeout=1)
    await socket.prepare(request)

    async def send() -> None:
        with suppress(TimeoutError, ConnectionError):
            async for data in body:
                async with asyncio.timeout(limits.seconds_to_take):
                    await socket.send_str(data.decode())
        _abort(request)

    sending = asyncio.create_task(send())
    try:
        await socket.receive()
    finally:
        sending.cancel()
    return socket


def _abort(request: web.BaseRequest) -> None:
    if request.transport is not None:
        request.transport.abort()
