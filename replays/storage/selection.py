"""Finding the lines of a step that may hold some kinds of event, without parsing the others."""

import re
from collections.abc import Iterable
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
        self._split_at_wanted = re.compile(rb'\n(?!\{"type":"(?:%b)",)(.*)(?=\n)' % names).split

    def lines_in(self, frames: Iterable[Frame]) -> tuple[list[bytes], list[int]]:
        """Return the lines to decode in some frames, and the `seq` that each must have."""
        lines: list[bytes] = []
        seqs = []
        for frame in frames:
            # The pattern finds a line by the line feed before it. So it passes over the command, which step 0 lacks.
            parts = self._split_at_wanted(frame.body if frame.start.step else b"\n" + frame.body)
            if len(parts) > 1:
                # The parts alternate between a text of skipped lines and a wanted line.
                lines += parts[1::2]
                seq = frame.start.seq - 1
                for skipped in parts[:-1:2]:
                    # Wanted lines often follow each other, and then the call to `count` can be saved.
                    seq += skipped.count(b"\n") + 1 if skipped else 1
                    seqs.append(seq)
        return lines, seqs


@lru_cache(maxsize=64)
def selection_of(game: AnyGame, kinds: frozenset[Kind]) -> Selection:
    return Selection(game.logged_events, tuple(kinds))
