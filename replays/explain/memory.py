"""A History that holds all its events, for a caller that will look most of them up."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from fourheroes.events import Event, Step, units
from fourheroes.projections import UnitNames
from fourheroes.replays.explain.unit_events import Key, UnitEvents

E = TypeVar("E", bound=Event)


class MemoryHistory:
    """It is given each step in turn, from step 0 on, and so can follow a match that is still being played."""

    def __init__(self) -> None:
        self.names = UnitNames()
        self._events: list[Event] = []
        self._first_seqs = [0]
        self._units: dict[int, UnitEvents] = defaultdict(UnitEvents)

    def add(self, step: Step) -> None:
        self.names.learn(step.events)
        self._events += step.events
        self._first_seqs.append(len(self._events))
        for event in step.events:
            for unit in set(units(event)):
                self._units[unit].add(event)

    @property
    def opening(self) -> Any:
        return self._events[0]

    def event(self, seq: int) -> Event:
        return self._events[seq]

    def step_of(self, seq: int) -> int:
        return bisect_right(self._first_seqs, seq) - 1

    def events_of(self, step: int) -> Sequence[Event]:
        return self._events[self._first_seqs[step] : self._first_seqs[step + 1]]

    def about(self, unit: int, before: Event, *kinds: type[E]) -> Sequence[E]:
        return self._units[unit].about(before, kinds)

    def groups(self, unit: int, before: Event, key: Callable[[Event], Key | None]) -> dict[Key, Sequence[Event]]:
        return self._units[unit].groups(before, key)
