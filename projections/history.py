"""The types that a game receives and returns when it explains an event or a line of somebody's feed."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, overload

from fourheroes.events import Event
from fourheroes.projections.text.names import Names

E = TypeVar("E", bound=Event)
Key = TypeVar("Key", bound=Hashable)


class History(Protocol):
    """An index of a match's events, in which explanations look things up.

    The viewer asks about every event, so lookups must be cheap. Use only the last few events that `about` returns, or
    stop early when you iterate backwards. The result is a lazy view: events that you do not read cost nothing.
    """

    @property
    def opening(self) -> Any:
        """The match's first event."""

    @property
    def names(self) -> Names: ...

    def event(self, seq: int) -> Event: ...

    def step_of(self, seq: int) -> int: ...

    def events_of(self, step: int) -> Sequence[Event]: ...

    @overload
    def about(self, unit: int, before: Event) -> Sequence[Event]: ...

    @overload
    def about(self, unit: int, before: Event, *kinds: type[E]) -> Sequence[E]: ...

    def about(self, unit: int, before: Event, *kinds: type[Event]) -> Sequence[Event]:
        """Return the events that a unit took part in before another, in order: all, or those of some kinds."""

    def groups(self, unit: int, before: Event, key: Callable[[Event], Key | None]) -> dict[Key, Sequence[Event]]:
        """Group the events of `about` by `key`, leaving out None. Results are cached, so pass the same function."""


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
