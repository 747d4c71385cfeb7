"""An index of a match's events, in which explanations look things up."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, Self, TypeVar

from fourheroes.events import Event, Step, units
from fourheroes.projections import UnitNames
from fourheroes.replays.explain.unit_events import Key, UnitEvents
from fourheroes.replays.log import Log
from fourheroes.replays.storage.format import LogError

E = TypeVar("E", bound=Event)

UNITS_KEPT = 64
"""How many units' events stay in memory, when the events are read from a log."""


class EventIndex:
    """An index of where each step begins, and which events each unit took part in.

    It implements `History`, and is a subscriber to `Step`.

    It keeps all the events in memory. An index from `of_log` keeps only eight bytes for each unit in each event.
    """

    def __init__(self, log: Log | None = None) -> None:
        self.opening: Any = None
        self.names = UnitNames()
        self._log = log
        self._events: list[Event] = []
        self._first_seqs = [0]
        self._seqs_of_unit: dict[int, array[int]] = defaultdict(partial(array, "q"))
        self._known_events_of = lru_cache(None if log is None else UNITS_KEPT)(lambda unit: UnitEvents())
        if log is not None:
            self._marks = [log.reader.start]
            self._frame = lru_cache(4)(lambda step: next(log.reader.frames(self._marks[step])))

    @classmethod
    def of_log(cls, log: Log) -> Self:
        index = cls(log)
        for frame, step in log.reader.read():
            index._marks.append(frame.end)
            index(step)
        return index

    def __call__(self, step: Step) -> None:
        self.opening = self.opening or step.events[0]
        self.names.learn(step.events)
        self._first_seqs.append(self._first_seqs[-1] + len(step.events))
        if self._log is None:
            self._events += step.events
        for event in step.events:
            for unit in set(units(event)):
                self._seqs_of_unit[unit].append(event.seq)

    def seqs(self, step: int) -> range:
        return range(self._first_seqs[step], self._first_seqs[step + 1])

    def step_of(self, seq: int) -> int:
        if not 0 <= seq < self._first_seqs[-1]:
            problem = f"there is no event {seq}, expected 0 to {self._first_seqs[-1] - 1}"
            raise LogError(problem, self._log and self._log.path)
        return bisect_right(self._first_seqs, seq) - 1

    def event(self, seq: int) -> Event:
        return self._fetch([seq])[0]

    def events_of(self, step: int) -> Sequence[Event]:
        return self._fetch(self.seqs(step))

    def about(self, unit: int, before: Event, *kinds: type[E]) -> Sequence[E]:
        return self._events_of_unit(unit).about(before, kinds)

    def groups(self, unit: int, before: Event, key: Callable[[Event], Key | None]) -> dict[Key, Sequence[Event]]:
        return self._events_of_unit(unit).groups(before, key)

    def _events_of_unit(self, unit: int) -> UnitEvents:
        known, seqs = self._known_events_of(unit), self._seqs_of_unit[unit]
        if len(known) < len(seqs):
            for event in self._fetch(seqs[len(known) :]):
                known.add(event)
        return known

    def _fetch(self, seqs: Sequence[int]) -> list[Event]:
        """Return the events with these numbers, which must be in rising order."""
        if self._log is None:
            return [self._events[seq] for seq in seqs]
        reader, first_step = self._log.reader, self.step_of(seqs[0])
        if first_step == self.step_of(seqs[-1]):
            return reader.some_events(self._frame(first_step), seqs)
        # This is one pass, because a gzipped log would have to be unpacked from its start for each seek.
        events: list[Event] = []
        frames = reader.frames(self._marks[first_step])
        while len(events) < len(seqs):
            frame = next(frames)
            events += reader.some_events(frame, seqs[len(events) : bisect_left(seqs, frame.end.seq)])
        return events
