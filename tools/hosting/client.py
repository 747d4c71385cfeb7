"""An HTTP client with a blocking interface. Its requests run on an event loop in a separate thread."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import CancelledError, Future
from contextlib import asynccontextmanager
from math import inf
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import urlsplit

import aiohttp
import orjson

from fourheroes.core import InputError

T = TypeVar("T")

PAUSES = (0.1, 0.2, 0.5, 1, 2)
"""The delay before each retry, in seconds. The last value is used for all later retries."""

SECONDS_TO_CONNECT = 10
SECONDS_OF_SILENCE = 60
"""A request is retried after this long without data, as a quiet match looks the same as a lost host."""

LARGEST_ANSWER = 2**20
LARGEST_LOG = 2**31
TRY_LATER = (408, 429, 502, 503, 504)


class Left(Exception):
    """The error for a request that was cancelled because the client was closed."""


class Answer(NamedTuple):
    """The host's response to one request."""

    status: int
    data: dict[str, Any]
    was_repeated: bool
    """Whether the request was retried. If it was, an earlier attempt may have reached the host."""

    @property
    def reason(self) -> str:
        return str(self.data.get("error", f"the status {self.status}"))[:1000]


class _TryLater(OSError):
    """A temporary failure: the host, or a proxy in front of it, cannot answer now."""


class Client:
    """The HTTP client for one link.

    Once the host has answered, a lost connection is retried until `close`. `on_news` gets a message when the
    connection is lost and when it is back.
    """

    def __init__(self, link: str) -> None:
        try:
            parts = urlsplit(link.strip())
            is_link = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and parts.path.strip("/")
        except ValueError:
            is_link = False
        if not is_link:
            raise InputError(
                "this is no link, expected one that `host` has printed, such as http://127.0.0.1:8000/7c1f..."
            )
        self.on_news: Callable[[str], object] = lambda news: None
        self.returns = 0
        """How often the host has come back after a lost connection."""

        self._link = parts._replace(path=parts.path.rstrip("/"), query="", fragment="").geturl()
        self._host = parts.netloc
        self._has_answered = self._is_lost = self._is_closed = False
        self._work: list[Future[Any]] = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run_the_loop, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self._loop.call_soon_threadsafe(self._loop.stop)
        # A DNS lookup cannot be cancelled, and may take a long time.
        self._thread.join(timeout=1)

    def _run_the_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):
            self._loop.run_forever()

    def close(self) -> None:
        """Cancel all requests. A caller that is waiting for one gets the exception `Left`."""
        self._is_closed = True
        for work in list(self._work):
            work.cancel()

    def ask(self, name: str, move: dict[str, Any] | None = None) -> Answer:
        """Get LINK/name, or post a move to it."""

        async def attempt(was_repeated: bool) -> Answer:
            async with self._request(name, move) as response:
                body = b"".join([block async for block in self._blocks(response, LARGEST_ANSWER)])
            try:
                data = orjson.loads(body)
            except orjson.JSONDecodeError:
                data = None
            if not isinstance(data, dict):
                raise InputError(f"{self._host} does not answer as a host of fourheroes does")
            return Answer(response.status, data, was_repeated)

        return self.wait_for(self._start(self._with_retries(attempt)))

    def read(
        self, name: str, on_start: Callable[[], object], on_block: Callable[[bytes], object], most_tries: float = inf
    ) -> Future[None]:
        """Start to stream LINK/name. After a lost connection, the stream starts again from its beginning."""

        async def attempt(_: bool) -> None:
            async with self._request(name, None) as response:
                if response.status != 200:
                    raise InputError(f"{self._host} refuses to give LINK/{name}, with the status {response.status}")
                on_start()
                async for block in self._blocks(response, LARGEST_LOG):
                    on_block(block)

        return self._start(self._with_retries(attempt, most_tries))

    def wait_for(self, work: Future[T]) -> T:
        try:
            return work.result()
        except CancelledError:
            raise Left from None

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        self._work.append(future)
        future.add_done_callback(self._work.remove)
        if self._is_closed:
            future.cancel()
        return future

    async def _with_retries(self, attempt: Callable[[bool], Coroutine[Any, Any, T]], most_tries: float = inf) -> T:
        tries = 0
        while True:
            try:
                return await attempt(tries > 0)
            except (aiohttp.ClientError, TimeoutError, _TryLater) as error:
                if not self._has_answered or tries + 1 >= most_tries:
                    # aiohttp's own message would reveal the token.
                    cause = getattr(error, "strerror", None) or str(getattr(error, "certificate_error", "no answer"))
                    raise InputError(f"cannot reach a host at {self._host}: {cause}") from None
                if not self._is_lost and not isinstance(error, aiohttp.SocketTimeoutError):
                    self._is_lost = True
                    self.on_news("The host does not answer. Trying again...")
            await asyncio.sleep(PAUSES[min(tries, len(PAUSES) - 1)])
            tries += 1

    @asynccontextmanager
    async def _request(self, name: str, move: dict[str, Any] | None) -> AsyncIterator[aiohttp.ClientResponse]:
        timeout = aiohttp.ClientTimeout(connect=SECONDS_TO_CONNECT, sock_read=SECONDS_OF_SILENCE)
        method, url = "GET" if move is None else "POST", f"{self._link}/{name}"
        async with aiohttp.request(method, url, json=move, timeout=timeout, allow_redirects=False) as response:
            if response.status in TRY_LATER:
                raise _TryLater(response.status, f"it answers with the status {response.status}")
            if response.status == 404:
                raise InputError(f"{self._host} knows no such link; ask its host for yours again")
            self._has_answered = True
            if self._is_lost:
                self._is_lost = False
                self.returns += 1
                self.on_news("The host is back.")
            yield response

    async def _blocks(self, response: aiohttp.ClientResponse, most: int) -> AsyncIterator[bytes]:
        size = 0
        async for block in response.content.iter_any():
            size += len(block)
            if size > most:
                raise InputError(f"{self._host} sends too much, expected at most {most:,} bytes")
            yield block
