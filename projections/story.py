"""Everything that a game says about its events."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import attrs

from fourheroes.events import Arrival, Death, Ending, Event, Revival
from fourheroes.projections.phrases import Phrases
from fourheroes.projections.scene import Scene


class History(Protocol):
    """A match's events, to look things up in."""

    def event(self, seq: int) -> Event: ...

    def about(self, unit: int, before: Event) -> Sequence[Event]:
        """The events in which a unit took part, in order, up to but not including `before`."""


class Trial(NamedTuple):
    """One observation for a balance study: in this row of this table, a success or a failure."""

    table: str
    row: tuple[str, ...]
    success: bool


def tally_by_kind(event: Event) -> str | None:
    for kind, label in (Arrival, "arrivals"), (Death, "deaths"), (Revival, "revivals"):
        if isinstance(event, kind):
            return label
    return None


def match_winner(events: Sequence[Event]) -> list[int | None]:
    return [event.winner for event in events[-1:] if isinstance(event, Ending)]


@attrs.frozen(kw_only=True)
class Story:
    """How a game's events read. Only `narration` and `feed` are required."""

    narration: Phrases
    """A line for every kind of event."""

    feed: Callable[[Any], Phrases]
    """What the Great Wizard reports, given the opening event. It must reveal no secret."""

    output: Callable[[Any], Phrases] = attrs.field(default=attrs.Factory(lambda self: self.feed, takes_self=True))
    """What `run` prints and players are told, given the opening event. It must reveal no secret."""

    step_name: str = "step"
    """The game's own word for a step."""

    evidence: Callable[[Any, History], Iterable[Event]] = lambda event, history: ()
    """The earlier events that explain an event's figures, beyond its chain of causes."""

    tally: Callable[[Event], str | None] = tally_by_kind
    """The total of an audit that an event counts towards."""

    sides: Callable[[Any], Sequence[str]] = lambda opening: opening.players
    """What a balance study calls those who can win, given the opening event."""

    winners: Callable[[Sequence[Event]], list[int | None]] = match_winner
    """The winning side of each contest in a whole match, for balance studies."""

    trials: Callable[[Sequence[Event]], Iterable[Trial]] = lambda events: ()
    """What a whole match adds to the game's own tables in a balance study."""

    scene: Callable[[Any, Sequence[Event]], Scene] | None = None
    """What the viewer draws for the state after a step, given that step's events."""
