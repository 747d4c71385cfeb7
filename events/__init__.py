"""Events: their base classes, a module a game, their JSON form, and the bus that delivers them."""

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
