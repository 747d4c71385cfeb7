"""What a host allows its clients."""

import time
from typing import NamedTuple

from fourheroes.core import SPECTATOR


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
