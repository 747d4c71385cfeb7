"""The statistics that a skirmish contributes to a balance study."""

from collections.abc import Iterator, Sequence
from typing import cast

from fourheroes.events import Event, Opening, seat_name
from fourheroes.events.skirmish import SoldierDeployed, SoldierDied
from fourheroes.projections import Trial


def trials(events: Sequence[Event]) -> Iterator[Trial]:
    dead = {event.soldier for event in events if isinstance(event, SoldierDied)}
    for event in events:
        if isinstance(event, SoldierDeployed):
            player = seat_name(cast(Opening, events[0]).players, event.player, "player")
            yield Trial("survival by kind", (player, event.kind), event.soldier not in dead)
