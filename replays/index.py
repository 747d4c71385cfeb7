"""Looking events up in a log without holding it."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache

from fourheroes.events import Event, units
from fourheroes.projections import UnitNames
from fourheroes.replays.framing import Frame, LogError
from fourheroes.replays.log import Log


class Index:
    """A log's History: where each step is, and which events each unit took part in.

    It costs one pass, and eight bytes for each unit in each event. `in_memory` keeps the events themselves,
    for a caller that will look up most of them.
    """

    def __init__(self, log: Log, until: int | None = None, in_memory: bool = False) -> None:
        self.log = log
        self.names = UnitNames()
        self._marks = [log.start]
        self._seqs: list[array[int]] = []
        self._events: list[Event] = []
        self._frame = lru_cache(maxsize=2)(self._read_frame)
        self._all_about = lru_cache(maxsize=None if in_memory else 16)(self._read_about)
        for frame, step in log.read(until):
            self._marks.append(frame.end)
            self.names.learn(step.events)
            self._seqs += [array("q") for _ in range(len(self.names) - len(self._seqs))]
            if in_memory:
                self._events += step.events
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
        if 0 <= seq < len(self._events):
            return self._events[seq]
        return self.log.event(self._frame(self.step_of(seq)), seq)

    def about(self, unit: int, before: Event) -> Sequence[Event]:
        return self._all_about(unit)[: bisect_left(self._seqs[unit], before.seq)]

    def _read_frame(self, step: int) -> Frame:
        return next(self.log.frames(self._marks[step]))

    def _read_about(self, unit: int) -> list[Event]:
        seqs = self._seqs[unit]
        if self._events:
            return [self._events[seq] for seq in seqs]
        # One pass, as a gzipped log would have to be unpacked from its start for each seek.
        events: list[Event] = []
        for frame in self.log.frames(self._marks[self.step_of(seqs[0])]):
            within = seqs[len(events) : bisect_left(seqs, frame.end.seq)]
            events += [self.log.event(frame, seq) for seq in within]
            if len(events) == len(seqs):
                break
        return events
