"""Looking events up in a log without holding it."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from fourheroes.events import Event, units
from fourheroes.projections import UnitNames
from fourheroes.replays.framing import Frame, LogError
from fourheroes.replays.log import Log

E = TypeVar("E", bound=Event)
Key = TypeVar("Key", bound=Hashable)

UNITS_KEPT = 64
"""How many units' events stay in memory, unless all events do."""


class Index:
    """A log's History: where each step is, and which events each unit took part in.

    It costs one pass, and eight bytes for each unit in each event. `in_memory` keeps the events themselves,
    for a caller that will look up most of them.
    """

    def __init__(self, log: Log, until: int | None = None, in_memory: bool = False) -> None:
        self.log = log
        self.opening = log.opening
        self.names = UnitNames()
        self._marks = [log.start]
        self._seqs: list[array[int]] = []
        self._events: list[Event] = []
        self._frame = lru_cache(maxsize=4)(self._read_frame)
        self._unit = lru_cache(maxsize=None if in_memory else UNITS_KEPT)(self._read_unit)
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

    def events_of(self, step: int) -> Sequence[Event]:
        if self._events:
            return self._events[self._marks[step].seq : self._marks[step + 1].seq]
        return self.log.decode(self._frame(step)).events

    def about(self, unit: int, before: Event, *kinds: type[E]) -> Sequence[E]:
        return _Earlier(self._unit(unit).of_kinds(kinds), before)

    def groups(self, unit: int, before: Event, key: Callable[[Event], Key | None]) -> dict[Key, Sequence[Event]]:
        earlier = {name: _Earlier(events, before) for name, events in self._unit(unit).grouped(key).items()}
        return {name: events for name, events in earlier.items() if events}

    def _read_frame(self, step: int) -> Frame:
        return next(self.log.frames(self._marks[step]))

    def _read_unit(self, unit: int) -> "_UnitEvents":
        seqs = self._seqs[unit]
        if self._events or not seqs:
            return _UnitEvents([self._events[seq] for seq in seqs])
        # One pass, as a gzipped log would have to be unpacked from its start for each seek.
        events: list[Event] = []
        for frame in self.log.frames(self._marks[self.step_of(seqs[0])]):
            events += self.log.some_events(frame, seqs[len(events) : bisect_left(seqs, frame.end.seq)])
            if len(events) == len(seqs):
                break
        return _UnitEvents(events)


class _UnitEvents:
    """All the events of one unit. Each selection from them is made once, so that a question costs only a search."""

    def __init__(self, events: list[Event]) -> None:
        self._by_kinds: dict[tuple[type[Event], ...], list[Event]] = {(): events}
        self._by_key: dict[object, dict[Any, list[Event]]] = {}

    def of_kinds(self, kinds: tuple[type[Event], ...]) -> list[Event]:
        if kinds not in self._by_kinds:
            self._by_kinds[kinds] = [event for event in self._by_kinds[()] if isinstance(event, kinds)]
        return self._by_kinds[kinds]

    def grouped(self, key: Callable[[Event], Key | None]) -> dict[Key, list[Event]]:
        if key not in self._by_key:
            groups = self._by_key[key] = {}
            for event in self._by_kinds[()]:
                name = key(event)
                if name is not None:
                    groups.setdefault(name, []).append(event)
        return self._by_key[key]


class _Earlier(Sequence[Any]):
    """Those of some events that come before another. It copies none of them."""

    def __init__(self, events: list[Event], before: Event) -> None:
        self._events = events
        self._count = bisect_left(events, before.seq, key=lambda event: event.seq)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Event]:
        return islice(self._events, self._count)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self._events[place] for place in range(self._count)[index]]
        return self._events[range(self._count)[index]]
