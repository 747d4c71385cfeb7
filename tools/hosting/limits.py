"""The limits that a host puts on its clients."""

import sys
import time
from typing import NamedTuple

from fourheroes.core import SPECTATOR, InputError

ACCEPTED_AT_ONCE = 8
"""How many connections the server accepts in one event loop iteration. Each is open before it can be counted."""

OTHER_FILES = 64
"""File descriptors that a host needs besides its connections: for its own files, and for connections it will refuse."""

FEWEST_CONNECTIONS = 32


class Limits(NamedTuple):
    body_bytes: int = 256 * 1024
    connections: int = 512
    spectators_streams: int = 400
    seats_streams: int = 16
    other_requests: int = 32
    """How many requests a link may have open besides its streams, so that spectators cannot use all connections."""

    requests_a_second: float = 200
    """The rate limit for each link, after a burst of `requests_at_once`."""

    requests_at_once: int = 1_000
    seconds_to_send: float = 10
    """How long a client may take to send a request's headers, and how long to send its body."""

    seconds_to_take: float = 30
    """How long a client may leave a part of an answer unread, or keep its connection between requests."""

    loaded_matches: int = 1
    """How many matches a server keeps in memory at once. Each holds two files open."""

    def streams_of(self, seat: int) -> int:
        return self.spectators_streams if seat == SPECTATOR else self.seats_streams

    def within_open_files(self, allowed: int) -> "Limits":
        """Return limits for a process that may open only `allowed` files. The streams of players are not reduced."""
        connections = min(self.connections, allowed - OTHER_FILES - self._files_of_matches(allowed))
        if connections < FEWEST_CONNECTIONS:
            problem = f"this process may open only {allowed} files"
            raise InputError(f"{problem}, expected at least {FEWEST_CONNECTIONS + OTHER_FILES}; see `ulimit -n`")
        return self._replace(
            connections=connections,
            loaded_matches=1 + self._files_of_matches(allowed) // 2,
            spectators_streams=self.spectators_streams * connections // self.connections,
            other_requests=self.other_requests * connections // self.connections,
        )

    def _files_of_matches(self, allowed: int) -> int:
        """Return how many files the matches after the first may hold open: at most a third of all."""
        return min(2 * (self.loaded_matches - 1), allowed // 3)


ONE_MATCH = Limits()
MANY_MATCHES = Limits(connections=4_096, loaded_matches=500)


def limits_of_this_process(usual: Limits = ONE_MATCH) -> Limits:
    """Return the usual limits, or lower ones if the system allows too few open files for those."""
    wanted = usual.connections + OTHER_FILES + 2 * (usual.loaded_matches - 1)
    return usual.within_open_files(_allow_open_files(wanted))


def _allow_open_files(wanted: int) -> int:
    """Raise the limit on open files towards `wanted`, and return how many are now allowed, at most `wanted`."""
    if sys.platform == "win32":
        return wanted
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    now, most = (wanted if limit == resource.RLIM_INFINITY else min(limit, wanted) for limit in limits)
    if now < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
    return most


class RateLimiter:
    """A token bucket that limits the rate of one link's requests."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._left = float(limits.requests_at_once)
        self._counted_at = time.monotonic()

    def take_one(self) -> bool:
        now = time.monotonic()
        regained = (now - self._counted_at) * self._limits.requests_a_second
        self._left, self._counted_at = min(self._left + regained, self._limits.requests_at_once), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
