"""The statistics that a war contributes to a balance study."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events.nations import AssaultStarted, SamuraiConverted, WarEnded, WarriorDied, WarriorEnlisted
from fourheroes.projections import Trial


def trials(events: Sequence[Event]) -> Iterator[Trial]:
    lost = {event.warrior for event in events if isinstance(event, WarriorDied)}
    lost |= {event.former for event in events if isinstance(event, SamuraiConverted)}
    last = events[-1]
    for event in events:
        if isinstance(event, WarriorEnlisted):
            yield Trial("survival by kind", (f"side {event.side}", event.kind), event.warrior not in lost)
        elif isinstance(event, AssaultStarted) and event.assault == 1 and isinstance(last, WarEnded):
            yield Trial("wins when attacking first", (f"side {event.side}",), last.winner == event.side)
