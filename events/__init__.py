"""What can happen: the event base, each game's events, their codec and the bus."""

from fourheroes.events.base import (
    Arrival,
    Death,
    Ending,
    Event,
    Opening,
    Revival,
    Step,
    Unit,
    Value,
    units,
    within,
)
from fourheroes.events.bus import Bus, Subscription

__all__ = [
    "Arrival",
    "Bus",
    "Death",
    "Ending",
    "Event",
    "Opening",
    "Revival",
    "Step",
    "Subscription",
    "Unit",
    "Value",
    "units",
    "within",
]
