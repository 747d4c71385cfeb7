"""What the units of a match are called."""

from collections.abc import Iterable, Mapping

from fourheroes.events import Arrival, Event

Names = Mapping[int, str]
"""Each unit's name, by id."""


class UnitNames(dict[int, str]):
    """The names of the units that have arrived so far."""

    def learn(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Arrival):
                unit, name = event.newcomer()
                self[unit] = name
