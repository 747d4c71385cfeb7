"""Finding the lines of a step that may hold some kinds of event, without parsing the others."""

import re
from functools import lru_cache

from fourheroes.core import AnyGame
from fourheroes.events import Arrival, Ending, Event
from fourheroes.events.bus import Kind
from fourheroes.replays.storage.frames import Frame


class Selection:
    """A choice among the kinds of event of one game.

    A line is skipped only if it begins exactly as we write an event of a kind that is not wanted. So a line of an
    unknown type, or one that another program has written in its own way, is still decoded and checked.
    """

    def __init__(self, events: tuple[type[Event], ...], kinds: tuple[Kind, ...]) -> None:
        # The ending is always wanted, as it tells a reader that the match is over.
        unwanted = [event for event in events if not issubclass(event, (*kinds, Ending))]
        self.is_everything = not unwanted
        self.has_all_arrivals = not any(issubclass(event, Arrival) for event in unwanted)
        names = b"|".join(re.escape(event.__name__.encode()) for event in unwanted)
        self._find_wanted = re.compile(rb'\n(?!\{"type":"(?:%b)",)(.*)' % names).finditer

    def lines_in(self, frame: Frame) -> tuple[list[bytes], list[int]]:
        """Return the lines to decode, and the `seq` that each must have."""
        # Each event's line follows a line feed, except for the first line of step 0.
        body = frame.body if frame.start.step else b"\n" + frame.body
        lines, seqs = [], []
        seq, counted_to = frame.start.seq - 1, 0
        for found in self._find_wanted(body, 0, len(body) - 1):
            line_start = found.start(1)
            seq += body.count(b"\n", counted_to, line_start)
            counted_to = line_start
            lines.append(found[1])
            seqs.append(seq)
        return lines, seqs


@lru_cache(maxsize=64)
def selection_of(game: AnyGame, kinds: frozenset[Kind]) -> Selection:
    return Selection(game.logged_events, tuple(kinds))
