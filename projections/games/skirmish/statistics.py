"""The statistics that a skirmish contributes to a balance study."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events.skirmish import SoldierDeployed, SoldierDied
from fourheroes.projections import Trial


def trials(events: Sequence[Event]) -> Iterator[Trial]:
    dead = {event.soldier for event in events if isinstance(event, SoldierDied)}
    for event in events:
        if isinstance(event, SoldierDeployed):
            yield Trial("survival by kind", (f"player {event.player}", event.kind), event.soldier not in dead)
