"""The matches of a server. Each is loaded when one of its links is used, and unloaded when it is idle."""

import asyncio
import gc
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

from aiohttp import web

from fourheroes.core import SPECTATOR, InputError
from fourheroes.core.engine.log_format import LogMoved
from fourheroes.tools.background import in_the_background
from fourheroes.tools.hosting.hosted import HostedMatch
from fourheroes.tools.hosting.limits import Limits
from fourheroes.tools.hosting.links import ENDING, Links, links_path
from fourheroes.tools.hosting.lobby.folder import Folder, FolderIsFull
from fourheroes.tools.hosting.lobby.listing import Summary, summary_of
from fourheroes.tools.hosting.lobby.setups import next_seat, rematch_of
from fourheroes.tools.hosting.responses import Refused
from fourheroes.tools.hosting.running import RunningMatch
from fourheroes.tools.hosting.server import Handler

SECONDS_IDLE = 60
SECONDS_IDLE_WHEN_OVER = 2
"""A match is unloaded when it has had no request for this long, unless a bot is to move or a clock is running."""

SECONDS_BETWEEN_TRIES = 5
"""After a match has failed to load or to go on, its requests are refused for this long."""

UNLOADED_FOR_EACH_LOADED = 5
"""The garbage is collected when this many matches have been unloaded for each one that is still loaded.

Closed connections leave reference cycles. The pause to collect them grows with the number of loaded matches.
"""

OnFailure = Callable[[str, BaseException, HostedMatch | None], object]


class _Slot:
    """A match that is in memory, or on its way there."""

    def __init__(self) -> None:
        self.ready = asyncio.Event()
        self.running: RunningMatch | None = None
        """It is None until the match is loaded, and after a failure."""

        self.failure: BaseException | None = None
        self.links: Links | None = None
        self.requests: set[asyncio.Task[object]] = set()
        self.last_used = time.monotonic()
        self.task: asyncio.Task[None] | None = None
        self.starting_rematch = asyncio.Lock()

    def is_idle_for(self, seconds: float) -> bool:
        is_waiting = self.running is not None and self.running.hosted.is_waiting
        return is_waiting and not self.requests and time.monotonic() - self.last_used >= seconds


class Matches:
    """The links of all the matches in a folder, and the matches that are loaded. Use it only on the event loop."""

    def __init__(self, folder: Folder, limits: Limits, on_failure: OnFailure) -> None:
        self.folder = folder
        self._limits = limits
        self._on_failure = on_failure
        self._slots: dict[str, _Slot] = {}
        self._unloaded = 0
        self._names: dict[bytes, tuple[str, ...]] = {}
        """The name of each token's log. The key is a hash of the token, so the time of a lookup reveals nothing.

        A token has several logs only if somebody has copied or renamed a log together with its links.
        """

        saved = folder.all_tokens()
        self._without_people = [name for name, tokens in saved.items() if list(tokens) == [SPECTATOR]]
        for name, tokens in saved.items():
            self.add_links(name, tokens)

    def add_links(self, name: str, tokens: dict[int, str]) -> None:
        for key in map(_key, tokens.values()):
            if name not in (names := self._names.get(key, ())):
                self._names[key] = (*names, name)

    def find(self, token: str) -> Handler | None:
        return partial(self._answer, token) if _key(token) in self._names else None

    def refuse_copied_links(self, name: str, tokens: dict[int, str]) -> None:
        """Refuse a log whose links are also those of another log."""
        self._only_log_with(tokens[SPECTATOR], [name, *self._names.get(_key(tokens[SPECTATOR]), ())])

    def _only_log_with(self, token: str, candidates: Iterable[str]) -> str:
        """Return the name of a token's log. If several logs have the token, refuse to guess which is meant."""
        names = sorted(set(candidates))
        if len(names) > 1:
            names = [name for name in names if self.folder.has_token(name, token)] or names[:1]
        if len(names) > 1:
            advice = f"the server's owner must delete the {ENDING} file of the copy"
            raise Refused(409, f"{names[0]} and {names[1]} have the same links; {advice}")
        return names[0]

    async def _still_exists(self, tokens: dict[int, str]) -> bool:
        """Tell whether the match with these tokens is loaded, or is in the folder under any name."""
        token, *_ = tokens.values()
        if any(name in self._slots or self.folder.has_token(name, token) for name in self._names.get(_key(token), ())):
            return True
        for name, saved in (await in_the_background(self.folder.all_tokens)).items():
            if token in saved.values() and self.folder.has_token(name, token):
                self.add_links(name, saved)
                return True
        return False

    async def wake_those_without_people(self) -> None:
        """Continue the unfinished matches between bots, which no request would load after a restart."""
        for name in self._without_people:
            with suppress(InputError, Refused):
                if await in_the_background(partial(self.folder.is_unfinished, name)):
                    self.wake(name)

    def summaries(self) -> dict[str, Summary]:
        """Return the summaries of the unfinished matches that are loaded. Their logs change too often to be read."""
        loaded = {name: slot.running.hosted for name, slot in self._slots.items() if slot.running is not None}
        return {
            name: summary_of(
                name, each.match.game.name, each.match.opening, each.step, None, each.decisions.seats_to_move
            )
            for name, each in loaded.items()
            if not each.is_over
        }

    def wake(self, name: str) -> _Slot:
        """Begin to load a match if it is not loaded, so that its bots move."""
        if name not in self._slots:
            self.require_room()
            slot = self._slots[name] = _Slot()
            slot.task = asyncio.create_task(self._run(name, slot))
        return self._slots[name]

    async def load(self, name: str) -> BaseException | None:
        """Load a match. Return the reason why it cannot be played, or None if it can."""
        slot = self.wake(name)
        await slot.ready.wait()
        return slot.failure

    def require_room(self) -> None:
        """Make sure that one more match can be loaded. That may unload the one that has been idle longest."""
        if len(self._slots) >= self._limits.loaded_matches:
            idle = [name for name, slot in self._slots.items() if slot.is_idle_for(0)]
            if not idle:
                raise Refused(503, f"the server has {len(self._slots)} matches in use, which is its limit")
            self._unload(min(idle, key=lambda name: self._slots[name].last_used))

    async def unload_idle_ones(self) -> None:
        """Run until cancelled. Then unload all the matches."""
        try:
            while True:
                await asyncio.sleep(SECONDS_IDLE_WHEN_OVER / 2)
                for name, slot in list(self._slots.items()):
                    is_over = slot.running is not None and slot.running.hosted.is_over
                    if slot.is_idle_for(SECONDS_IDLE_WHEN_OVER if is_over else SECONDS_IDLE):
                        self._unload(name)
                if self._unloaded > UNLOADED_FOR_EACH_LOADED * len(self._slots):
                    self._unloaded = 0
                    gc.collect()
        finally:
            for name in list(self._slots):
                self._unload(name)

    async def _answer(self, token: str, request: web.BaseRequest, path: str) -> web.StreamResponse:
        name = self._only_log_with(token, self._names[_key(token)])
        slot, task = self.wake(name), asyncio.current_task()
        assert task is not None
        slot.requests.add(task)
        try:
            await slot.ready.wait()
            if slot.running is None or slot.links is None:
                if not (self.folder.path / name).exists():
                    raise Refused(404, "the log of this match is no longer in the server's folder")
                raise Refused(503, "this match cannot be played now; the server's terminal says why")
            if (seat := slot.links.seat_of(token)) is None:
                # The name now belongs to another match.
                raise Refused(404, "there is no such link")
            return await slot.running.routes.answer(seat, request, path)
        finally:
            slot.requests.discard(task)
            slot.last_used = time.monotonic()

    async def _run(self, name: str, slot: _Slot) -> None:
        """Load a match and let it run. After a failure, keep it unloaded for a while."""
        hosted = None
        try:
            hosted, slot.links = await in_the_background(partial(self.folder.open, name))
            self.add_links(name, slot.links.tokens)
            hosted.rematch = slot.links.rematch
            on_failure, start_rematch = partial(self._move_failed, name, hosted), partial(self._rematch, name, slot)
            slot.running = RunningMatch(hosted, self._limits, on_failure, start_rematch=start_rematch)
            slot.ready.set()
            error = await slot.running.play_until_it_fails()
            for request in slot.requests:
                request.cancel()
        except Exception as failure:
            error = failure
        self._close(name, slot)
        slot.failure = error
        slot.ready.set()
        self._on_failure(name, error, hosted)
        await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        del self._slots[name]

    def _move_failed(self, name: str, hosted: HostedMatch, error: Exception) -> None:
        self._on_failure(name, error, hosted)
        if isinstance(error, LogMoved) and name in self._slots:
            # The match is loaded again under the name of its new file.
            for request in self._slots[name].requests:
                request.cancel()
            self._unload(name)

    def _unload(self, name: str) -> None:
        slot = self._slots.pop(name)
        self._unloaded += 1
        assert slot.task is not None
        slot.task.cancel()
        # A cancelled task keeps its frames, which refer to the slot. This lets the match be freed without waiting for
        # the garbage collector.
        slot.task = None
        self._close(name, slot)

    def _close(self, name: str, slot: _Slot) -> None:
        running, slot.running = slot.running, None
        if running is None or slot.links is None:
            return
        try:
            running.hosted.close()
        except InputError as error:
            self._on_failure(name, error, running.hosted)
        # If another program has deleted or changed the log, the match is now in a new file, where its links must go.
        path = Path(running.hosted.local_play.path)
        if path.name != name:
            with suppress(InputError, OSError):
                slot.links.save_beside(path)
                os.remove(links_path(self.folder.path / name))
            self.add_links(path.name, slot.links.tokens)

    async def _rematch(self, name: str, slot: _Slot) -> None:
        """Start the rematch of a finished match, unless it has one already that still exists."""
        assert slot.running is not None
        assert slot.links is not None
        hosted, links = slot.running.hosted, slot.links

        def create() -> tuple[str, dict[int, str]]:
            new_name, tokens = self.folder.create(hosted.match.game, rematch_of(self.folder.log(name)))
            count = len(hosted.match.opening.players)
            links.rematch = {seat: tokens[next_seat(seat, count)] for seat in links.tokens}
            links.save(links.port)
            return new_name, tokens

        async with slot.starting_rematch:
            if not hosted.rematch or not await self._still_exists(hosted.rematch):
                try:
                    self.add_links(*await in_the_background(create))
                except InputError as error:
                    self._on_failure(name, error, hosted)
                    reason = error.problem if isinstance(error, FolderIsFull) else "the server's terminal says why"
                    raise Refused(503, f"the rematch cannot be started: {reason}") from None
                hosted.rematch = links.rematch
                hosted.announce()


def _key(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()
