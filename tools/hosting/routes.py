"""The requests that a host answers. docs/hosting.md lists them."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager
from typing import Any

import orjson
from aiohttp import web

from fourheroes.core import IllegalCommand, Source
from fourheroes.core.engine.log_format import LogMoved
from fourheroes.tools.hosting import streams
from fourheroes.tools.hosting.hosted import HostedMatch
from fourheroes.tools.hosting.limits import Limits, RateLimiter
from fourheroes.tools.hosting.links import Links
from fourheroes.tools.hosting.seat_stream import SeatStream, json_line
from fourheroes.tools.play.local_play import MovedOn
from fourheroes.tools.viewer.page import assemble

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


class Routes:
    """The host's request handler.

    A request with a valid token is answered inside the context `answering`. `on_failure` gets a failed move's error.
    """

    def __init__(
        self,
        hosted: HostedMatch,
        links: Links,
        limits: Limits,
        answering: Callable[[web.BaseRequest], AbstractContextManager[None]],
        on_failure: Callable[[Exception], object],
    ) -> None:
        self._hosted = hosted
        self._links = links
        self._limits = limits
        self._answering = answering
        self._on_failure = on_failure
        self._rate_limiters = {seat: RateLimiter(limits) for seat in links.tokens}
        self._open_requests = dict.fromkeys(links.tokens, 0)
        self._html = live_page().encode()
        self._answers = {
            ("GET", ""): self._page,
            ("GET", "log"): self._log,
            ("GET", "turn"): self._turn,
            ("GET", "about"): self._about,
            ("GET", "live"): self._live,
            ("GET", "full"): self._full,
            ("POST", "play"): self._play,
        }

    async def __call__(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            token, _, name = request.path.removeprefix("/").partition("/")
            seat = self._links.seat_of(token)
            if seat is None:
                raise Refused(404, "there is no such link")
            if not self._rate_limiters[seat].take_one():
                raise Refused(429, f"too many requests, expected at most {self._limits.requests_a_second:g} a second")
            if (request.method, name) not in self._answers:
                known = ", ".join(f"{method} LINK/{each}" for method, each in self._answers)
                raise Refused(405 if name in [each for _, each in self._answers] else 404, f"expected one of {known}")
            with self._answering(request):
                return await self._answer(request, seat, name)
        except Refused as refusal:
            return _json({"error": refusal.reason}, refusal.status)

    async def _answer(self, request: web.BaseRequest, seat: int, name: str) -> web.StreamResponse:
        most = self._limits.streams_of(seat) + self._limits.other_requests
        if self._open_requests[seat] >= most:
            raise Refused(503, f"this link has too many open requests, expected at most {most}")
        self._open_requests[seat] += 1
        try:
            return await self._answers[request.method, name](request, self._hosted.seat_streams[seat])
        finally:
            self._open_requests[seat] -= 1

    async def _page(self, _: web.BaseRequest, __: SeatStream) -> web.StreamResponse:
        return web.Response(body=self._html, content_type="text/html", charset="utf-8", headers=HEADERS)

    async def _turn(self, _: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        hosted = self._hosted
        turn = {"step": hosted.step, "legal": seat_stream.turn.legal, "over": hosted.is_over}
        return _json(turn if hosted.decisions.move_time is None else {**turn, "clocks": hosted.clocks()})

    async def _about(self, _: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        has_script = self._hosted.local_play.script is not None
        away = [seat for seat, each in self._hosted.seat_streams.items() if seat and not each.connections]
        game = self._hosted.match.game.name
        return _json({"game": game, "seat": seat_stream.seat, "script": has_script, "away": away})

    async def _log(self, request: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        if request.query.get("follow", "0") == "0":
            return await self._stream(request, streams.copy_so_far(seat_stream))
        return await self._follow(request, seat_stream, streams.copy_as_it_grows(self._hosted, seat_stream))

    async def _live(self, request: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        first = request.query.get("from", "0")
        if not re.fullmatch("[0-9]{1,9}", first) or int(first) > len(seat_stream.page):
            raise Refused(400, f"expected from=0 to {len(seat_stream.page)}")
        return await self._follow(request, seat_stream, streams.page_as_it_grows(self._hosted, seat_stream, int(first)))

    async def _full(self, request: web.BaseRequest, _: SeatStream) -> web.StreamResponse:
        if self._hosted.full_log is None:
            raise Refused(403, "the full log holds every secret, and is given out only when the match is over")
        return await self._stream(request, streams.at_once(self._hosted.full_log))

    async def _play(self, request: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        step, text = _read_move(await self._body(request))
        # A move that has started is finished and published, even if its client disconnects.
        return await asyncio.shield(self._move(seat_stream.seat, step, text))

    async def _move(self, seat: int, step: int, text: str) -> web.StreamResponse:
        try:
            return _json({"step": await self._hosted.play(seat, step, text)})
        except MovedOn as error:
            return _json({"error": error.problem}, 409)
        except IllegalCommand as error:
            return _json({"error": error.problem}, 422)
        except LogMoved as error:
            self._on_failure(error)
            return _json({"error": "the host had to save the match in a new file; nothing is lost, so try again"}, 503)
        except Exception as error:
            self._on_failure(error)
            # The error's text may contain a secret, or the name of one of the host's files.
            return _json({"error": "the host has failed at this move; its terminal says where"}, 500)

    async def _body(self, request: web.BaseRequest) -> bytes:
        most, body = self._limits.body_bytes, bytearray()
        too_large = Refused(413, f"the body is too large, expected at most {most:,} bytes")
        if (request.content_length or 0) > most:
            raise too_large
        try:
            async with asyncio.timeout(self._limits.seconds_to_send):
                if request.headers.get("Expect", "").lower() == "100-continue" and request.transport is not None:
                    request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
                async for block in request.content.iter_chunked(streams.BLOCK):
                    body += block
                    if len(body) > most:
                        raise too_large
        except TimeoutError:
            raise Refused(408, f"the body has not come within {self._limits.seconds_to_send:g} seconds") from None
        except web.RequestPayloadError:
            raise Refused(400, "the body cannot be read") from None
        return bytes(body)

    async def _follow(
        self, request: web.BaseRequest, seat_stream: SeatStream, body: AsyncIterator[bytes]
    ) -> web.StreamResponse:
        """Stream an answer that waits for later steps. Its client counts as connected."""
        most = self._limits.streams_of(seat_stream.seat)
        if seat_stream.connections >= most:
            raise Refused(503, f"this link has too many connections, expected at most {most}")
        seat_stream.connections += 1
        self._hosted.announce()
        try:
            return await self._stream(request, body)
        finally:
            seat_stream.connections -= 1
            self._hosted.announce()

    async def _stream(self, request: web.BaseRequest, body: AsyncIterator[bytes]) -> web.StreamResponse:
        response = web.StreamResponse(headers={**HEADERS, "Content-Type": "application/x-ndjson"})
        try:
            await response.prepare(request)
            async for data in body:
                for start in range(0, len(data), streams.BLOCK):
                    async with asyncio.timeout(self._limits.seconds_to_take):
                        await response.write(data[start : start + streams.BLOCK])
        except (TimeoutError, ConnectionError):
            # If the response ended normally, the client would think that it is complete.
            if request.transport is not None:
                request.transport.abort()
        return response


def _json(data: Any, status: int = 200) -> web.Response:
    return web.Response(body=json_line(data), status=status, content_type="application/json", headers=HEADERS)


def _read_move(body: bytes) -> tuple[int, str]:
    expected = 'expected JSON such as {"step": 4, "text": "roll"}'
    try:
        move = orjson.loads(body)
    except orjson.JSONDecodeError:
        raise Refused(400, f"the body is no JSON, {expected}") from None
    if not isinstance(move, dict) or type(move.get("step")) is not int or not isinstance(move.get("text"), str):
        raise Refused(400, f"the body is no move, {expected}")
    return move["step"], move["text"]


def live_page() -> str:
    """Return the HTML page. It is the same for every link, and contains no data of the match."""
    *scripts, style = (
        Source.packaged(f"{__package__}.web", name).text
        for name in ("connection.js", "moves.js", "live.js", "live.css")
    )
    return assemble(scripts, [style], connect_to="'self'")
