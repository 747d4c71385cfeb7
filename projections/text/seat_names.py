"""Putting a player's name where a phrase writes "Player" and a field that holds a seat.

A phrase may be any function, so only its result can show where it has written that field. So it is called a second
time, with a copy of the event in which each seat writes a mark before its number. No other text is touched: a card that
is called "Player 2 Killer", or the words "each player 2 coins", carry no mark.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from fourheroes.events import Event, player_name
from fourheroes.events.schema.fields import Schema, schema_of
from fourheroes.events.schema.shapes import OrNone, Shape, Tuple
from fourheroes.projections.text.names import Names

_MARK = "\ud800"
"""No text from a user can contain this character: it has no form in UTF-8, so an event's check refuses it."""

_PLAYER_AND_SEAT = re.compile(rf"(?:\b[Pp]layer |(?<=\()P(?={_MARK}[0-9]+\))){_MARK}([0-9]+)")
"""This finds "Player 2", "player 2" and the "P2" of "(P2)"."""


class _MarkedSeat(int):
    def __format__(self, specification: str) -> str:
        return _MARK + format(int(self), specification)

    def __str__(self) -> str:
        return format(self)


def lines_with_names(wording: Callable[[Any, Names], str | Iterable[str]], event: Event, names: Names) -> list[str]:
    """Return a phrase's lines, with a name for each "Player" and seat. Any other seat stays a plain number."""

    def lines_of(event: Event) -> list[str]:
        lines = wording(event, names)
        return [lines] if isinstance(lines, str) else list(lines)

    def name(found: re.Match[str]) -> str:
        seat = int(found[1])
        if seat == names.you:
            is_initial = found[0].startswith(f"P{_MARK}")
            return "you" if is_initial else f"{player_name(names.players[seat - 1]) or found[0]} (you)"
        return (player_name(names.players[seat - 1]) if 1 <= seat <= len(names.players) else "") or found[0]

    plain = lines_of(event)
    try:
        marked = lines_of(_marked(event, schema_of(type(event))))
    except (LookupError, ValueError):
        # The phrase uses a seat's text for something else, such as a key.
        return plain
    if [line.replace(_MARK, "") for line in marked] != plain:
        return plain
    return [_PLAYER_AND_SEAT.sub(name, line).replace(_MARK, "") for line in marked]


def _marked(value: Any, shape: Shape) -> Any:
    if not shape.holds_seats or value is None:
        return value
    if isinstance(shape, OrNone):
        return _marked(value, shape.inner)
    if isinstance(shape, Tuple):
        return tuple(_marked(item, item_shape) for item_shape, item in shape.pairs(value))
    if isinstance(shape, Schema):
        copy = object.__new__(type(value))
        vars(copy).update({name: _marked(field, shape.fields[name]) for name, field in vars(value).items()})
        return copy
    return _MarkedSeat(value)
