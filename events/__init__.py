"""The base classes of events, the types of their fields, and the bus that delivers events to subscribers.

The events of each built-in game are in a module of their own, such as `fourheroes.events.arena`.
"""

from fourheroes.events.base import Arrival, Death, Ending, Event, Opening, Revival, SeatForfeited, Step, units
from fourheroes.events.bus import Bus, ErrorHandler, Subscriber, Subscription
from fourheroes.events.errors import DefinitionError, FieldError
from fourheroes.events.schema.fields import Seat, Unit
from fourheroes.events.seats import other_seat, player_at, player_kind, player_name, seat_name, seat_of
from fourheroes.events.value import Value, within

__all__ = [
    "Arrival",
    "Bus",
    "Death",
    "DefinitionError",
    "Ending",
    "ErrorHandler",
    "Event",
    "FieldError",
    "Opening",
    "Revival",
    "Seat",
    "SeatForfeited",
    "Step",
    "Subscriber",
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
