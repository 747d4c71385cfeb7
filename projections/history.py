"""What a game is given, and gives back, when it explains an event or a line of somebody's feed."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, overload

from fourheroes.events import Event
from fourheroes.projections.text.names import Names

E = TypeVar("E", bound=Event)
Key = TypeVar("Key", bound=Hashable)


class History(Protocol):
    """A match's events, to look things up in.

    The viewer asks about every event. So take only the latest few of what `about` gives, or stop a walk back through
    it early: it is a view, and costs nothing for the events that are not looked at.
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
        """Sort what `about` gives into groups, without those whose key is None. Pass one function each time."""


class Dispute(NamedTuple):
    """The first place where somebody's feed departs from a match's."""

    step: int
    at: Event
    """The event of that step at which it does: the one for our next line, or else the step's last."""

    expected: Event | None
    """The event whose line their feed lacks or has wrong. None if they have an extra line."""

    found: str | None
    """Their line. None if it is missing."""


class Diagnosis(NamedTuple):
    """What a game says about a dispute."""

    reason: Sequence[str]
    """Why their line cannot be, or which of its figures differ."""

    subject: Event | None = None
    """The event to explain."""

    evidence: Sequence[Event] | None = None
    """The events to give for it, in place of its own explanation."""

    absent: Sequence[str] = ()
    """What did not happen, and why."""
