"""What a game receives and returns when it explains an event or a line of somebody's feed."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar, overload

from fourheroes.events import Event, Step, units
from fourheroes.projections.text.names import UnitNames
from fourheroes.projections.unit_events import Key, UnitEvents

E = TypeVar("E", bound=Event)

UNITS_KEPT = 64
"""How many units' events stay in memory, when the events are fetched from a log."""


class History:
    """An index of a match's events, in which explanations look things up. Call it with each step.

    The viewer asks about every event, so lookups must be cheap. Use only the last few events that `about` returns, or
    stop early when you iterate backwards. The result is a lazy view: events that you do not read cost nothing.
    """

    def __init__(self, fetch: Callable[[Sequence[int]], list[Event]] | None = None) -> None:
        """`fetch` reads events by their `seq`, in rising order. With it, this keeps only numbers and no events."""
        self.opening: Any = None
        self.names = UnitNames()
        self.first_seqs = [0]
        """The `seq` of each step's first event, and then the number of all events."""

        self._events: list[Event] = []
        self._keeps_events = fetch is None
        self._fetch = fetch or partial(_items_of, self._events)
        self._seqs_of_unit: dict[int, array[int]] = defaultdict(partial(array, "q"))
        self._known_events_of = lru_cache(UNITS_KEPT if fetch else None)(lambda unit: UnitEvents())

    def __call__(self, step: Step) -> None:
        self.opening = self.opening or step.events[0]
        self.names.learn(step.events)
        self.first_seqs.append(self.first_seqs[-1] + len(step.events))
        if self._keeps_events:
            self._events.extend(step.events)
        for event in step.events:
            for unit in set(units(event)):
                self._seqs_of_unit[unit].append(event.seq)

    def event(self, seq: int) -> Event:
        return self._fetch([seq])[0]

    def step_of(self, seq: int) -> int:
        return bisect_right(self.first_seqs, seq) - 1

    def events_of(self, step: int) -> Sequence[Event]:
        return self._fetch(range(self.first_seqs[step], self.first_seqs[step + 1]))

    @overload
    def about(self, unit: int, before: Event) -> Sequence[Event]: ...

    @overload
    def about(self, unit: int, before: Event, *kinds: type[E]) -> Sequence[E]: ...

    def about(self, unit: int, before: Event, *kinds: type[Event]) -> Sequence[Event]:
        """Return the events that a unit took part in before another, in order: all, or those of some kinds."""
        return self._events_of_unit(unit).about(before, kinds)

    def groups(self, unit: int, before: Event, key: Callable[[Event], Key | None]) -> dict[Key, Sequence[Event]]:
        """Group the events of `about` by `key`, leaving out None. Results are cached, so pass the same function."""
        return self._events_of_unit(unit).groups(before, key)

    def _events_of_unit(self, unit: int) -> UnitEvents:
        known = self._known_events_of(unit)
        for event in self._fetch(self._seqs_of_unit[unit][len(known) :]):
            known.add(event)
        return known


def _items_of(events: list[Event], seqs: Sequence[int]) -> list[Event]:
    return [events[seq] for seq in seqs]


class Dispute(NamedTuple):
    """The first place where somebody's feed differs from a match's."""

    step: int
    at: Event
    """The event in that step where it differs: the one behind our next line, or else the step's last event."""

    expected: Event | None
    """The event whose line their feed lacks or has wrong. None if they have an extra line."""

    found: str | None
    """Their line. None if it is missing."""


class Diagnosis(NamedTuple):
    """A game's explanation of a `Dispute`."""

    reason: Sequence[str]
    """Why their line is impossible, or which of its figures differ."""

    subject: Event | None = None
    """The event to explain."""

    evidence: Sequence[Event] | None = None
    """The events to give for it, in place of its own explanation."""

    absent: Sequence[str] = ()
    """What did not happen, and why."""
