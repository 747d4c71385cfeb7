"""Finding the lines of a step that may hold some kinds of event, without parsing the others."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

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
        self._split_at_wanted = re.compile(rb'\n(?!\{"type":"(?:%b)",)(.*)' % names).split

    def lines_in(self, frames: Sequence[Frame]) -> tuple[list[bytes], list[int]]:
        """Return the lines to decode in some consecutive frames, and the `seq` that each must have."""
        # The parts alternate between a text of skipped lines and a wanted line.
        parts = self._split_at_wanted(b"".join([frame.event_text for frame in frames]))
        skipped, lines = parts[:-1:2], parts[1::2]
        if not lines:
            return [], []
        # Each line's seq is that of the wanted line before it, plus one, plus the number of lines skipped between them.
        distances = [text.count(b"\n") + 1 for text in skipped]
        distances[0] += frames[0].start.seq - 1
        return lines, list(accumulate(distances))


@lru_cache(maxsize=64)
def selection_of(game: AnyGame, kinds: frozenset[Kind]) -> Selection:
    return Selection(game.logged_events, tuple(kinds))
