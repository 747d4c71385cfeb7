"""The statistics that a war contributes to a balance study."""

from collections.abc import Iterator, Sequence
from typing import cast

from fourheroes.events import Event
from fourheroes.events.nations import (
    AssaultStarted,
    MatchStarted,
    SamuraiConverted,
    WarEnded,
    WarriorDied,
    WarriorEnlisted,
)
from fourheroes.projections import Trial


def trials(events: Sequence[Event]) -> Iterator[Trial]:
    lost = {event.warrior for event in events if isinstance(event, WarriorDied)}
    lost |= {event.former for event in events if isinstance(event, SamuraiConverted)}
    last, names = events[-1], [army.nation for army in cast(MatchStarted, events[0]).armies]
    if names[0] == names[1]:
        names = [f"{name} #{side}" for side, name in enumerate(names, 1)]
    for event in events:
        if isinstance(event, WarriorEnlisted):
            yield Trial("survival by kind", (names[event.side - 1], event.kind), event.warrior not in lost)
        elif isinstance(event, AssaultStarted) and event.assault == 1 and isinstance(last, WarEnded):
            yield Trial("wins when attacking first", (names[event.side - 1],), last.winner == event.side)
