"""The events of one unit, as a History returns them."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

from fourheroes.events import Event

Key = TypeVar("Key", bound=Hashable)

_SEQ = attrgetter("seq")


class UnitEvents:
    """The events of one unit. Each selection is cached and kept up to date, so a query costs only a binary search."""

    def __init__(self) -> None:
        self._all: list[Event] = []
        self._by_kinds: dict[tuple[type[Event], ...], list[Event]] = {}
        self._by_key: dict[Callable[[Event], Any], dict[Any, list[Event]]] = {}

    def __len__(self) -> int:
        return len(self._all)

    def add(self, event: Event) -> None:
        self._all.append(event)
        for kinds, events in self._by_kinds.items():
            if isinstance(event, kinds):
                events.append(event)
        for key, groups in self._by_key.items():
            _sort_into(groups, key, event)

    def about(self, before: Event, kinds: tuple[type[Event], ...]) -> Sequence[Any]:
        if not kinds:
            return _Earlier(self._all, before)
        if kinds not in self._by_kinds:
            self._by_kinds[kinds] = [event for event in self._all if isinstance(event, kinds)]
        return _Earlier(self._by_kinds[kinds], before)

    def groups(self, before: Event, key: Callable[[Event], Key | None]) -> dict[Key, Sequence[Event]]:
        if key not in self._by_key:
            self._by_key[key] = {}
            for event in self._all:
                _sort_into(self._by_key[key], key, event)
        earlier = {name: _Earlier(events, before) for name, events in self._by_key[key].items()}
        return {name: events for name, events in earlier.items() if events}


def _sort_into(groups: dict[Any, list[Event]], key: Callable[[Event], Any], event: Event) -> None:
    name = key(event)
    if name is not None:
        groups.setdefault(name, []).append(event)


class _Earlier(Sequence[Any]):
    """A view of the events in a list that come before a given event. It copies none of them."""

    def __init__(self, events: list[Event], before: Event) -> None:
        self._events = events
        self._count = bisect_left(events, before.seq, key=_SEQ)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Event]:
        return islice(self._events, self._count)

    def __reversed__(self) -> Iterator[Event]:
        return map(self._events.__getitem__, reversed(range(self._count)))

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self._events[place] for place in range(self._count)[index]]
        return self._events[range(self._count)[index]]
