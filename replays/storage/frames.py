"""Where the steps of a log are in its file."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import attrs
import orjson

from fourheroes.core.engine.log_format import hash_in


@attrs.define
class Mark:
    """The place between two steps, from which reading can go on.

    Frames share their marks, so never change one. The class is not frozen only because that makes reading slower.
    """

    step: int
    """The step that comes next."""

    seq: int
    offset: int
    line: int
    """How many lines come before."""

    previous: bytes
    """The Commit line before this place, or the header."""

    @property
    def hash(self) -> str:
        """The hash of the step before this place."""
        return hash_in(self.previous)

    @property
    def full_hash(self) -> str:
        """In a seat's copy, the hash that the step before this place has in the full log, or an empty text."""
        return str(orjson.loads(self.previous).get("full", ""))


@attrs.define
class Frame:
    """One step's lines without its Commit, not yet decoded."""

    start: Mark
    end: Mark
    body: bytes
    """The lines as they are hashed: none is empty, and each ends in a line feed."""

    gaps: Sequence[int] = ()
    """For each empty line in the file, how many of `lines` come before it."""

    _lines: list[bytes] | None = attrs.field(default=None, init=False, eq=False)

    @property
    def lines(self) -> list[bytes]:
        """The lines of the body. They are split on demand, as a reader may want none of them."""
        if self._lines is None:
            self._lines = self.body.split(b"\n")[:-1]
        return self._lines

    @property
    def first_line(self) -> bytes:
        return self.body[: max(0, self.body.find(b"\n"))]

    @property
    def first_event(self) -> int:
        """Where in `lines` the events begin: after the command, if there is one."""
        return 1 if self.start.step else 0

    @property
    def event_lines(self) -> range:
        """The places in `lines` that hold events."""
        return range(self.first_event, len(self.lines))

    def place_of(self, seq: int) -> int:
        """Return the place of an event in `lines`."""
        return self.first_event + seq - self.start.seq

    def line_number(self, index: int) -> int:
        return self.start.line + 1 + index + bisect_right(self.gaps, index)


class Tail(NamedTuple):
    """A torn (incomplete) write: whatever follows a log's last Commit."""

    frame: Frame
    """Its whole lines."""

    @property
    def line_numbers(self) -> range:
        return range(self.frame.line_number(0), self.frame.end.line + 1)
