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
    """An index of the events of a match. `Story.evidence`, `Story.working` and `Story.diagnose` look up events in it.

    The viewer calls those functions for every event, so they must be fast. Read only the last few events that `about`
    returns, or iterate backwards and stop early. Its result is lazy, so the events that you do not read cost nothing.

    To build a history yourself, create one and call it with each step in order.

    Fields:
        opening: The opening event of the match.
        names: The `Names` of the units.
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
        """Return the event that has this sequence number."""
        return self._fetch([seq])[0]

    def step_of(self, seq: int) -> int:
        """Return the number of the step that contains the event with this sequence number."""
        return bisect_right(self.first_seqs, seq) - 1

    def events_of(self, step: int) -> Sequence[Event]:
        """Return the events of the step that has this number."""
        return self._fetch(range(self.first_seqs[step], self.first_seqs[step + 1]))

    @overload
    def about(self, unit: int, before: Event) -> Sequence[Event]: ...

    @overload
    def about(self, unit: int, before: Event, *kinds: type[E]) -> Sequence[E]: ...

    def about(self, unit: int, before: Event, *kinds: type[Event]) -> Sequence[Event]:
        """Return the events that refer to a unit and that happened before the event `before`, the oldest first.

        If you give `kinds`, only events of those classes are returned.
        """
        return self._events_of_unit(unit).about(before, kinds)

    def groups(self, unit: int, before: Event, key: Callable[[Event], Key | None]) -> dict[Key, Sequence[Event]]:
        """Return the same events as `about`, in a dict that groups them by the result of `key`.

        An event for which `key` returns None is left out. The groups are cached for each `key`, so pass the same
        function object each time.
        """
        return self._events_of_unit(unit).groups(before, key)

    def _events_of_unit(self, unit: int) -> UnitEvents:
        known = self._known_events_of(unit)
        if new_seqs := self._seqs_of_unit[unit][len(known) :]:
            for event in self._fetch(new_seqs):
                known.add(event)
        return known


def _items_of(events: list[Event], seqs: Sequence[int]) -> list[Event]:
    return [events[seq] for seq in seqs]


class Dispute(NamedTuple):
    """The first place where somebody else's feed differs from the correct one. `Story.diagnose` receives it.

    Fields:
        step: The number of the step in which the feeds differ.
        at: The event behind the next correct line. If the step has no further line, it is the last event of the step.
        expected: The event whose line is missing or wrong in their feed. It is None if their feed has an extra line.
        found: The line in their feed, or None if the line is missing.
    """

    step: int
    at: Event
    expected: Event | None
    found: str | None


class Diagnosis(NamedTuple):
    """A game's explanation of a `Dispute`. `Story.diagnose` returns it.

    Fields:
        reason: Required. Lines that say why their line is impossible, or which of its numbers are wrong.
        subject: The event that the audit should explain, if there is one.
        evidence: The events to show as the evidence for `subject`. By default it is explained as `why` explains it.
        absent: Lines that say what did not happen, and why not.
    """

    reason: Sequence[str]
    subject: Event | None = None
    evidence: Sequence[Event] | None = None
    absent: Sequence[str] = ()
