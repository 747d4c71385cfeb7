"""The kinds of event that every game builds on."""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import get_annotations
from typing import Literal, NamedTuple, Self

import attrs

from fourheroes.events.errors import DefinitionError
from fourheroes.events.schema.fields import Schema, Seat, forget_schema, schema_of
from fourheroes.events.schema.shapes import UnitId
from fourheroes.events.seats import other_seat, seat_name, seat_of
from fourheroes.events.value import Value

UNNUMBERED = -1
"""The `seq` of an event that is not yet part of a match."""


def _forget_schema_if_unfinished(kind: type[Value]) -> None:
    """Cache no schema for a class without fields of its own.

    To send a notebook's class to a worker process, cloudpickle makes an empty class there, and adds its fields later.
    """
    if not get_annotations(kind):
        forget_schema(kind)


class Event(Value):
    """Something that happened. The match gives it its `seq`; `cause` is the `seq` of what led to it.

    A field holds an int, a Unit, a Seat, a str, a bool, a Literal, a Value, a tuple of these, or one of these `| None`.
    Any other annotation is refused when the class is defined.
    """

    seq: int = attrs.field(default=UNNUMBERED, kw_only=True)
    cause: int | None = attrs.field(default=None, kw_only=True)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        super().__attrs_init_subclass__()
        name = cls.__name__
        if name == "Commit":
            raise DefinitionError("Commit: a log closes each step with a line of that type, expected another name")
        for field in attrs.fields(cls):
            if field.name == "type" or (field.name in ("seq", "cause") and not field.inherited):
                raise DefinitionError(f"{name}.{field.name}: every event's line has this key, expected another name")
        forget_schema(cls)
        schema_of(cls)
        _forget_schema_if_unfinished(cls)

    def __deepcopy__(self, _: object) -> Self:
        # Unlike other values, an event is checked to hold nothing that can change.
        return self


# Value leaves these defaults on the class for a user's decorator. Event has none, and rules run faster without them.
del Event.seq, Event.cause


NO_NUMBERS = Value()
"""The rule numbers of a game that has none."""


class Opening(Event):
    """A match's first event, which holds all its inputs.

    A game with rule numbers declares their field in a subclass, as `numbers: Numbers`, beside its options.
    """

    players: tuple[str, ...]

    numbers = NO_NUMBERS

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        super().__attrs_init_subclass__()
        numbers = schema_of(cls).fields.get("numbers")
        if numbers is not None and not isinstance(numbers, Schema):
            raise DefinitionError(f"{cls.__name__}.numbers: these are the rule numbers, expected a subclass of Value")
        _forget_schema_if_unfinished(cls)


class Arrival(Event):
    """A unit enters the match. One that changes form arrives again, under a new id."""

    def newcomer(self) -> tuple[int, str]:
        """Return the unit's id and its name."""
        raise NotImplementedError

    def name_among(self, players: Sequence[str]) -> str:
        """Return the unit's name in a match of these players.

        By default that is the name from `newcomer`. But in a game whose players are its first units, with names such
        as "Player 2", such a unit has the name that its player was given.
        """
        unit, name = self.newcomer()
        return seat_name(players, seat_of(unit)) if name == seat_name((), seat_of(unit)) else name


class Death(Event):
    """A unit dies or falls. It is the event's first Unit field."""


class Revival(Event):
    """A dead unit lives again. It is the event's first Unit field."""


class Ending(Event):
    """A match's last event. `winner` is a seat, counted from 1, or None where nobody wins."""

    winner: Seat | None
    reason: str

    def reason_among(self, players: Sequence[str]) -> str:
        """Return the reason as people read it. A game whose reasons speak of a seat puts that player's name in here."""
        return self.reason


ForfeitReason = Literal["resigned", "out of time", "bot failed"]


class SeatForfeited(Ending):
    """A seat has resigned, has run out of time, or had a bot that failed. Any game with seats can end in this way.

    With two seats, the other one wins. Otherwise there is no winner.
    """

    reason: ForfeitReason
    seat: Seat

    def reason_among(self, players: Sequence[str]) -> str:
        words = {"resigned": "resigned", "out of time": "ran out of time", "bot failed": "forfeited, as its bot failed"}
        return f"{seat_name(players, self.seat)} {words[self.reason]}"


def with_the_losers_name(ending: Ending, players: Sequence[str]) -> str:
    """Return the reason of a two-player ending, with the loser's name in place of a leading "player N"."""
    if ending.winner is None:
        return ending.reason
    loser = other_seat(ending.winner)
    rest = ending.reason.removeprefix(f"player {loser} ")
    return ending.reason if rest == ending.reason else f"{seat_name(players, loser, 'player')} {rest}"


class Step(NamedTuple):
    """One command with the events that it caused. Step 0, the setup, has no command."""

    number: int
    command: str | None
    events: tuple[Event, ...]
    seat: int | None = None
    """The seat whose command it is, if several seats were to move or the seat has forfeited. Otherwise it is None."""

    reason: str | None = None
    """Why the command was given for the seat, and not by it: "out of time" or "bot failed". Usually it is None."""

    @property
    def ending(self) -> Ending | None:
        last = self.events[-1] if self.events else None
        return last if isinstance(last, Ending) else None


def units(event: Event) -> list[int]:
    """Return the ids of the units that take part in an event. The opening has none, as no unit has arrived yet."""
    kind: type = type(event)
    return _finder_of_units(kind)(event)


@cache
def _finder_of_units(kind: type[Event]) -> Callable[[Event], list[int]]:
    schema = schema_of(kind)
    if issubclass(kind, Opening):
        return lambda event: []
    if all(isinstance(shape, UnitId) for shape in schema.unit_fields.values()):
        # This is the usual case, and three times as fast.
        names = list(schema.unit_fields)
        return lambda event: [getattr(event, name) for name in names]
    return lambda event: list(schema.units(event))
