"""Putting a player's name where a phrase writes "Player" and a field that holds a seat.

A phrase may be any function, so only its result can show where it has written that field. The phrase is given a copy
of the event in which each seat writes a mark before its number. No other text is touched: a card that is called
"Player 2 Killer", or the words "each player 2 coins", carry no mark.
"""

import re
from collections.abc import Iterable
from typing import Any

from fourheroes.events import Event
from fourheroes.events.schema import schema_of
from fourheroes.events.shapes import OrNone, SeatNumber, Shape, Tuple
from fourheroes.projections.names import Names

_MARK = "\ud800"
"""No text of a user's can hold this character: it has no form in UTF-8, so an event's check refuses it."""

_PLAYER_AND_SEAT = re.compile(rf"\b([Pp]layer) {_MARK}([0-9]+)")


class _MarkedSeat(int):
    def __format__(self, specification: str) -> str:
        return _MARK + super().__format__(specification)


def with_marked_seats(event: Event) -> Event:
    copy = object.__new__(type(event))
    marked = {name: _marked(vars(event)[name], shape) for name, shape in schema_of(type(event)).seat_fields.items()}
    vars(copy).update(vars(event) | marked)
    return copy


def _marked(value: Any, shape: Shape) -> Any:
    if isinstance(shape, SeatNumber):
        return _MarkedSeat(value)
    if isinstance(shape, OrNone) and value is not None:
        return _marked(value, shape.inner)
    if isinstance(shape, Tuple):
        return tuple(_marked(item, item_shape) for item_shape, item in shape.pairs(value))
    return value


def with_names_for_marks(lines: Iterable[str], names: Names) -> list[str]:
    """Return the lines with a name for each "Player" and marked seat. Any other seat stays a plain number."""

    def name(found: re.Match[str]) -> str:
        return names.player(int(found[2]), unnamed=found[1])

    return [_PLAYER_AND_SEAT.sub(name, line).replace(_MARK, "") for line in lines]
