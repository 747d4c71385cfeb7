"""Looking events up in a log without holding it."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from fourheroes.events import Event, units
from fourheroes.projections import UnitNames
from fourheroes.replays.explain.unit_events import Key, UnitEvents
from fourheroes.replays.log import Log
from fourheroes.replays.storage.format import Frame, LogError

E = TypeVar("E", bound=Event)

UNITS_KEPT = 64
"""How many units' events stay in memory."""


class Index:
    """A log's History: where each step is, and which events each unit took part in.

    It costs one pass, and eight bytes for each unit in each event.
    """

    def __init__(self, log: Log) -> None:
        self.log = log
        self.opening = log.opening
        self.names = UnitNames()
        self._marks = [log.start]
        self._seqs: list[array[int]] = []
        self._frame = lru_cache(maxsize=4)(self._read_frame)
        self._unit = lru_cache(maxsize=UNITS_KEPT)(self._read_unit)
        for frame, step in log.read():
            self._marks.append(frame.end)
            self.names.learn(step.events)
            self._seqs += [array("q") for _ in range(len(self.names) - len(self._seqs))]
            for event in step.events:
                for unit in set(units(event)):
                    self._seqs[unit].append(event.seq)

    def seqs(self, step: int) -> range:
        return range(self._marks[step].seq, self._marks[step + 1].seq)

    def step_of(self, seq: int) -> int:
        if not 0 <= seq < self._marks[-1].seq:
            raise LogError(f"there is no event {seq}, expected 0 to {self._marks[-1].seq - 1}", self.log.path)
        return bisect_right(self._marks, seq, key=lambda mark: mark.seq) - 1

    def event(self, seq: int) -> Event:
        return self.log.event(self._frame(self.step_of(seq)), seq)

    def events_of(self, step: int) -> Sequence[Event]:
        return self.log.decode(self._frame(step)).events

    def about(self, unit: int, before: Event, *kinds: type[E]) -> Sequence[E]:
        return self._unit(unit).about(before, kinds)

    def groups(self, unit: int, before: Event, key: Callable[[Event], Key | None]) -> dict[Key, Sequence[Event]]:
        return self._unit(unit).groups(before, key)

    def _read_frame(self, step: int) -> Frame:
        return next(self.log.frames(self._marks[step]))

    def _read_unit(self, unit: int) -> UnitEvents:
        seqs = self._seqs[unit]
        if not seqs:
            return UnitEvents()
        # One pass, as a gzipped log would have to be unpacked from its start for each seek.
        events: list[Event] = []
        for frame in self.log.frames(self._marks[self.step_of(seqs[0])]):
            events += self.log.some_events(frame, seqs[len(events) : bisect_left(seqs, frame.end.seq)])
            if len(events) == len(seqs):
                break
        return UnitEvents(events)
