"""Events: their base classes and schema, a module for each game, their JSON form, and the bus that delivers them."""

from fourheroes.events.base import Arrival, Death, Ending, Event, Opening, Revival, SeatForfeited, Step, units
from fourheroes.events.bus import Bus, Subscription
from fourheroes.events.errors import DefinitionError
from fourheroes.events.schema.fields import Seat, Unit
from fourheroes.events.seats import other_seat, player_at, player_kind, player_name, seat_name, seat_of
from fourheroes.events.value import Value, within

__all__ = [
    "Arrival",
    "Bus",
    "Death",
    "DefinitionError",
    "Ending",
    "Event",
    "Opening",
    "Revival",
    "Seat",
    "SeatForfeited",
    "Step",
    "Subscription",
    "Unit",
    "Value",
    "other_seat",
    "player_at",
    "player_kind",
    "player_name",
    "seat_name",
    "seat_of",
    "units",
    "within",
]
