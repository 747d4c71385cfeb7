"""The requests that the links of one match answer. docs/guides/hosting.md lists them."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import cache

from aiohttp import web

from fourheroes.core import SPECTATOR, IllegalCommand, Source
from fourheroes.core.engine.log_format import LogMoved
from fourheroes.tools.hosting import streams
from fourheroes.tools.hosting.hosted import HostedMatch
from fourheroes.tools.hosting.limits import Limits, RateLimiter
from fourheroes.tools.hosting.responses import (
    Refused,
    html_response,
    json_response,
    read_json,
    stream,
    stream_to_web_socket,
    wants_web_socket,
)
from fourheroes.tools.hosting.seat_stream import SeatStream
from fourheroes.tools.play.local_play import MovedOn
from fourheroes.tools.viewer.page import assemble


class MatchRoutes:
    """The request handler of one match.

    `on_failure` gets the error of a failed move. `start_rematch` sets the match's `rematch`, if a server offers that.
    """

    def __init__(
        self,
        hosted: HostedMatch,
        limits: Limits,
        on_failure: Callable[[Exception], object],
        start_rematch: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self._hosted = hosted
        self._limits = limits
        self._on_failure = on_failure
        self._start_rematch = start_rematch
        hosted.offers_rematch = start_rematch is not None
        self._rate_limiters = {seat: RateLimiter(limits) for seat in hosted.seat_streams}
        self._open_requests = dict.fromkeys(hosted.seat_streams, 0)

    async def answer(self, seat: int, request: web.BaseRequest, name: str) -> web.StreamResponse:
        """Answer the request for LINK/name."""
        if not self._rate_limiters[seat].take_one():
            raise Refused(429, f"too many requests, expected at most {self._limits.requests_a_second:g} a second")
        if (request.method, name) not in _ANSWERS:
            known = ", ".join(f"{method} LINK/{each}" for method, each in _ANSWERS)
            raise Refused(405 if name in [each for _, each in _ANSWERS] else 404, f"expected one of {known}")
        most = self._limits.streams_of(seat) + self._limits.other_requests
        if self._open_requests[seat] >= most:
            raise Refused(503, f"this link has too many open requests, expected at most {most}")
        self._open_requests[seat] += 1
        try:
            return await _ANSWERS[request.method, name](self, request, self._hosted.seat_streams[seat])
        finally:
            self._open_requests[seat] -= 1

    async def _page(self, _: web.BaseRequest, __: SeatStream) -> web.StreamResponse:
        return html_response(live_page())

    async def _turn(self, _: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        hosted = self._hosted
        turn = {"step": hosted.step, "legal": seat_stream.turn.legal, "over": hosted.is_over}
        return json_response(turn if hosted.decisions.move_time is None else {**turn, "clocks": hosted.clocks()})

    async def _about(self, _: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        has_script = self._hosted.local_play.script is not None
        away = [seat for seat, each in self._hosted.seat_streams.items() if seat and not each.connections]
        game = self._hosted.match.game.name
        return json_response({"game": game, "seat": seat_stream.seat, "script": has_script, "away": away})

    async def _log(self, request: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        if request.query.get("follow", "0") == "0":
            return await stream(request, streams.copy_so_far(seat_stream), self._limits)
        return await self._follow(request, seat_stream, streams.copy_as_it_grows(self._hosted, seat_stream))

    async def _live(self, request: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        first = request.query.get("from", "0")
        if not re.fullmatch("[0-9]{1,9}", first) or int(first) > len(seat_stream.page):
            raise Refused(400, f"expected from=0 to {len(seat_stream.page)}")
        body = streams.page_as_it_grows(self._hosted, seat_stream, int(first), stays=wants_web_socket(request))
        return await self._follow(request, seat_stream, body)

    async def _full(self, request: web.BaseRequest, _: SeatStream) -> web.StreamResponse:
        if self._hosted.full_log is None:
            raise Refused(403, "the full log holds every secret, and is given out only when the match is over")
        return await stream(request, streams.at_once(self._hosted.full_log), self._limits)

    async def _play(self, request: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        expected = 'expected JSON such as {"step": 4, "text": "roll"}'
        move = await read_json(request, self._limits, expected)
        if not isinstance(move, dict) or type(move.get("step")) is not int or not isinstance(move.get("text"), str):
            raise Refused(400, f"the body is no move, {expected}")
        # A move that has started is finished and published, even if its client disconnects.
        return await asyncio.shield(self._move(seat_stream.seat, move["step"], move["text"]))

    async def _move(self, seat: int, step: int, text: str) -> web.StreamResponse:
        try:
            return json_response({"step": await self._hosted.play(seat, step, text)})
        except MovedOn as error:
            return json_response({"error": error.problem}, 409)
        except IllegalCommand as error:
            return json_response({"error": error.problem}, 422)
        except LogMoved as error:
            self._on_failure(error)
            return json_response(
                {"error": "the host had to save the match in a new file; nothing is lost, so try again"}, 503
            )
        except Exception as error:
            self._on_failure(error)
            # The error's text may contain a secret, or the name of one of the host's files.
            return json_response({"error": "the host has failed at this move; its terminal says where"}, 500)

    async def _rematch(self, _: web.BaseRequest, seat_stream: SeatStream) -> web.StreamResponse:
        if self._start_rematch is None:
            raise Refused(404, "this host has only one match; `fourheroes serve` offers a rematch")
        if seat_stream.seat == SPECTATOR or not self._hosted.is_over:
            raise Refused(409, "only a player can ask for a rematch, once the match is over")
        await asyncio.shield(self._start_rematch())
        return json_response({"link": f"/{self._hosted.rematch[seat_stream.seat]}"})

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
            return await (stream_to_web_socket if wants_web_socket(request) else stream)(request, body, self._limits)
        finally:
            seat_stream.connections -= 1
            self._hosted.announce()


_ANSWERS: dict[tuple[str, str], Callable[[MatchRoutes, web.BaseRequest, SeatStream], Awaitable[web.StreamResponse]]]
_ANSWERS = {
    ("GET", ""): MatchRoutes._page,
    ("GET", "log"): MatchRoutes._log,
    ("GET", "turn"): MatchRoutes._turn,
    ("GET", "about"): MatchRoutes._about,
    ("GET", "live"): MatchRoutes._live,
    ("GET", "full"): MatchRoutes._full,
    ("POST", "play"): MatchRoutes._play,
    ("POST", "rematch"): MatchRoutes._rematch,
}


@cache
def live_page() -> bytes:
    """Return the HTML page. It is the same for every link, and contains no data of the match."""
    *scripts, style = (
        Source.packaged(f"{__package__}.web", name).text
        for name in ("connection.js", "moves.js", "live.js", "live.css")
    )
    return assemble(scripts, [style], connect_to="'self'").encode()
