"""What a host allows its clients."""

import sys
import time
from typing import NamedTuple

from fourheroes.core import SPECTATOR, InputError

ACCEPTED_AT_ONCE = 8
"""How many connections the server accepts in one turn of its event loop. Each is open before it can be counted."""

OTHER_FILES = 64
"""The files that a host needs beside its connections: its own, and those of connections that it is about to refuse."""

FEWEST_CONNECTIONS = 32


class Limits(NamedTuple):
    body_bytes: int = 256 * 1024
    connections: int = 512
    spectators_streams: int = 400
    seats_streams: int = 16
    other_requests: int = 32
    """How many a link may have open beyond its streams. So spectators cannot use up all the connections."""

    requests_a_second: float = 200
    """For each link, after a burst of `requests_at_once`."""

    requests_at_once: int = 1_000
    seconds_to_send: float = 10
    """How long a client may take over a request's headers, and again over its body."""

    seconds_to_take: float = 30
    """How long a client may leave a part of an answer unread, or keep its connection between requests."""

    def streams_of(self, seat: int) -> int:
        return self.spectators_streams if seat == SPECTATOR else self.seats_streams

    @property
    def open_files(self) -> int:
        """How many files the process must be allowed to open."""
        return self.connections + OTHER_FILES

    def within_open_files(self, allowed: int) -> "Limits":
        """Return limits that a process can keep if it may open only so many files. Players keep their share."""
        connections = min(self.connections, allowed - OTHER_FILES)
        if connections < FEWEST_CONNECTIONS:
            problem = f"this process may open only {allowed} files"
            raise InputError(f"{problem}, expected at least {FEWEST_CONNECTIONS + OTHER_FILES}; see `ulimit -n`")
        return self._replace(
            connections=connections,
            spectators_streams=self.spectators_streams * connections // self.connections,
            other_requests=self.other_requests * connections // self.connections,
        )


def limits_of_this_process() -> Limits:
    """Return the usual limits, or lower ones if the system allows too few open files for those."""
    return Limits().within_open_files(_allow_open_files(Limits().open_files))


def _allow_open_files(wanted: int) -> int:
    """Raise the limit on open files as far as is wanted and permitted, and return how many of those it allows."""
    if sys.platform == "win32":
        return wanted
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    now, most = (wanted if limit == resource.RLIM_INFINITY else min(limit, wanted) for limit in limits)
    if now < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
    return most


class Allowance:
    """Counts one link's requests. What is used up comes back at a steady rate."""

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
