"""A match on a server: the handler of its links, and the task that plays for its bots and clocks."""

import asyncio
from collections.abc import Awaitable, Callable

from fourheroes.tools.hosting.hosted import HostedMatch, PublishError
from fourheroes.tools.hosting.limits import Limits
from fourheroes.tools.hosting.routes import MatchRoutes


class RunningMatch:
    """A hosted match with its routes. `on_failure` gets the error of a move that failed but lets the match go on."""

    def __init__(
        self,
        hosted: HostedMatch,
        limits: Limits,
        on_failure: Callable[[Exception], object],
        on_end: Callable[[], object] = lambda: None,
        start_rematch: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self.hosted = hosted
        self._on_failure = on_failure
        self._on_end = on_end
        fatal: asyncio.Queue[BaseException] = asyncio.Queue()

        def move_failed(error: Exception) -> None:
            (fatal.put_nowait if isinstance(error, PublishError) else on_failure)(error)

        self._fatal = fatal
        self.routes = MatchRoutes(hosted, limits, move_failed, start_rematch)

    async def play_until_it_fails(self) -> BaseException:
        """Let the bots and the clocks run. This returns only with an error after which the match cannot go on."""
        playing = asyncio.create_task(self._play_to_the_end())
        try:
            error = await self._fatal.get()
        finally:
            playing.cancel()
        return error.__cause__ if isinstance(error, PublishError) and error.__cause__ else error

    async def _play_to_the_end(self) -> None:
        try:
            await self.hosted.keep_playing(self._on_failure)
            self._on_end()
        except Exception as error:
            self._fatal.put_nowait(error)
