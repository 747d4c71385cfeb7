"""The requests that the owner's link answers. docs/guides/serving.md lists them."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web

from fourheroes.core import SPECTATOR, AnyGame, CodeError, InputError, Source
from fourheroes.replays import Damage
from fourheroes.replays.storage.scanner import open_log
from fourheroes.tools.background import in_the_background
from fourheroes.tools.hosting.limits import Limits, RateLimiter
from fourheroes.tools.hosting.lobby import setups
from fourheroes.tools.hosting.lobby.folder import FolderIsFull
from fourheroes.tools.hosting.lobby.listing import Listing, Summary
from fourheroes.tools.hosting.lobby.matches import Matches, OnFailure
from fourheroes.tools.hosting.lobby.pictures import picture_of
from fourheroes.tools.hosting.lobby.workers import Workers, replay_page
from fourheroes.tools.hosting.responses import BLOCK, Refused, html_response, json_response, read_json, stream
from fourheroes.tools.viewer.page import filled

Result = TypeVar("Result")

SHOWN_AT_FIRST = 30
MOST_AT_ONCE = 4
"""How many of the owner's requests are worked on at the same time. The others wait."""


class Home:
    """The request handler of the owner. The owner may be a player, so it gives nothing of an unfinished match's log."""

    def __init__(self, matches: Matches, workers: Workers, limits: Limits, on_failure: OnFailure) -> None:
        self._matches = matches
        self._folder = matches.folder
        self._workers = workers
        self._limits = limits
        self._on_failure = on_failure
        self._listing = Listing(matches.folder.path)
        self._rate_limiter = RateLimiter(limits)
        self._working = asyncio.Semaphore(MOST_AT_ONCE)

    async def answer(self, request: web.BaseRequest, path: str) -> web.StreamResponse:
        if not self._rate_limiter.take_one():
            raise Refused(429, f"too many requests, expected at most {self._limits.requests_a_second:g} a second")
        match request.method, *path.split("/"):
            case "GET", "":
                return html_response(home_page())
            case "GET", "games":
                return json_response(await self._work(lambda: [*map(setups.form_of, self._games.values())]))
            case "GET", "games", game, "picture" if game in self._games:
                picture = await self._work(partial(picture_of, self._games[game]))
                return html_response(picture, **{"X-Frame-Options": "SAMEORIGIN"})
            case "GET", "matches":
                return json_response([_as_listed(summary) for summary in await self.summaries()])
            case "GET", "overview":
                return json_response(_overview(await self.summaries(), request))
            case "POST", "matches":
                return await self._create(request)
            case "POST", "matches", name, "links":
                return await self._resume(request, name)
            case "POST", "matches", name, "branch":
                return await self._branch(request, await self._finished(name))
            case "GET", "matches", name, "replay":
                path_of_log = self._folder.path / await self._finished(name)
                return html_response(await self._work(partial(self._workers.run, replay_page, path_of_log)))
            case "GET", "matches", name, "log":
                return await stream(request, _blocks(self._folder.path / await self._finished(name)), self._limits)
        raise Refused(404, "there is no such request; see docs/guides/serving.md")

    async def summaries(self) -> list[Summary]:
        return await self._work(partial(self._listing.all, self._matches.summaries()))

    @cached_property
    def _games(self) -> dict[str, AnyGame]:
        return {game.name: game for game in setups.servable_games()}

    async def _create(self, request: web.BaseRequest) -> web.StreamResponse:
        body = await read_json(request, self._limits, setups.EXPECTED)
        self._matches.require_room()
        name, tokens = await self._work(lambda: self._folder.create(*setups.requested_match(body)))
        return self._with_links(request, name, tokens, 201)

    async def _resume(self, request: web.BaseRequest, name: str) -> web.StreamResponse:
        """Give the links of a match that is in the folder, but only if they will work."""
        await self._summary(name)
        tokens = (await self._work(partial(self._folder.links, name))).tokens
        self._matches.refuse_copied_links(name, tokens)
        if failure := await self._matches.load(name):
            raise self._refusal_for(failure) or Refused(503, "this match cannot be played; the terminal says why")
        return self._with_links(request, name, tokens)

    async def _branch(self, request: web.BaseRequest, name: str) -> web.StreamResponse:
        expected = 'expected JSON such as {"step": 4}'
        body = await read_json(request, self._limits, expected)
        if not isinstance(body, dict) or type(body.get("step")) is not int:
            raise Refused(422, f"the body names no step, {expected}")
        return self._with_links(request, *await self._work(partial(self._folder.branch, name, body["step"])), 201)

    def _with_links(
        self, request: web.BaseRequest, name: str, tokens: dict[int, str], status: int = 200
    ) -> web.Response:
        self._matches.add_links(name, tokens)
        if list(tokens) == [SPECTATOR]:
            # No person will ask for this match, and so let its bots move.
            self._matches.wake(name)
        base = request.headers.get("Origin", "").removeprefix("null") or f"http://{request.host}"
        links = {
            "spectator" if seat == SPECTATOR else f"seat {seat}": f"{base}/{each}" for seat, each in tokens.items()
        }
        return json_response({"name": name, "links": links}, status)

    async def _summary(self, name: str) -> Summary:
        summary = await self._work(partial(self._listing.one, name))
        if summary is None:
            raise Refused(404, "the folder has no such match")
        if summary.is_damaged:
            raise Refused(409, summary.status)
        return summary

    async def _finished(self, name: str) -> str:
        if not (await self._summary(name)).over:
            raise Refused(403, "the log holds every secret, and is given out only when the match is over")
        await self._work(partial(self._folder.require_no_shared_secrets, name))
        return name

    async def _work(self, work: Callable[[], Result]) -> Result:
        """Do some work on a thread, and turn its failure into a refusal that has no path and no secret."""
        try:
            async with self._working:
                return await in_the_background(work)
        except Exception as error:
            if refusal := self._refusal_for(error):
                raise refusal from None
            self._on_failure("the home page", error, None)
            raise Refused(500, "the server has failed at this; its terminal says where") from None

    def _refusal_for(self, error: BaseException) -> Refused | None:
        """Return the refusal that tells the owner about an error, or None if the error's text may hold a secret."""
        if not isinstance(error, InputError) or isinstance(error, CodeError | Damage):
            return None
        is_busy = isinstance(error, FolderIsFull) or isinstance(error.__cause__, OSError)
        problem = error.for_command_line().problem.replace(f"{self._folder.path}{os.sep}", "")
        return Refused(503 if is_busy else 422, problem)


def _as_listed(summary: Summary) -> dict[str, Any]:
    listed = {"name": summary.name, "game": summary.game, "step": summary.step, "over": summary.over}
    return {**listed, "damaged": True} if summary.is_damaged else listed


def _overview(summaries: list[Summary], request: web.BaseRequest) -> dict[str, Any]:
    """Return the first summaries that have all the words of the query `find`, and how many there are in all."""
    words, count = request.query.get("find", "").casefold().split()[:10], request.query.get("count", "")
    if words:
        texts = (f"{each.name} {each.game} {each.players} {each.status}".casefold() for each in summaries)
        summaries = [each for each, text in zip(summaries, texts, strict=True) if all(word in text for word in words)]
    shown = summaries[: int(count) if count.isdecimal() and len(count) < 7 else SHOWN_AT_FIRST]
    return {"total": len(summaries), "matches": [summary._asdict() for summary in shown]}


async def _blocks(path: Path) -> AsyncIterator[bytes]:
    with open_log(path) as file:
        while block := file.read(BLOCK):
            yield block


@cache
def home_page() -> bytes:
    """Return the HTML page. It contains no data of any match."""
    dom, colours = (Source.packaged("fourheroes.tools.viewer.web", name).text for name in ("dom.js", "colours.css"))
    body, style, *scripts = (
        Source.packaged(f"{__package__}.web", name).text for name in ("home.html", "home.css", "setup.js", "home.js")
    )
    return filled(body, [dom, *scripts], [colours, style], "", "connect-src 'self'; frame-src 'self'").encode()
