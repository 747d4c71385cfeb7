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
    """The base class of all events. An event is an immutable record of something that has happened in a match.

    To define a kind of event, write a subclass and annotate its fields. A field may hold an `int`, a `Unit`, a `Seat`,
    a `str`, a `bool`, a `Literal`, a `Value` or a tuple of these, and its type may also allow None. Any other
    annotation raises a `DefinitionError` when the class is defined.

    Fields:
        seq: The sequence number of the event, counted from 0. The match sets it. Until then it is -1.
        cause: The `seq` of the earlier event that led to this one, or None.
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
    """The first event of a match, which holds all the inputs of that match.

    A game with options or rule numbers declares them as fields of a subclass. The field for the rule numbers must be
    called `numbers`, and its type must be a subclass of `Value`.

    Fields:
        players: The player in each seat, written as `KIND` or `NAME=KIND`, such as "human" or "Red=strong".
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
    """The base class of events in which a unit enters the match. A subclass must define `newcomer`.

    A unit that changes into something else arrives again, with a new id.
    """

    def newcomer(self) -> tuple[int, str]:
        """Return the id and the name of the unit that arrives."""
        raise NotImplementedError

    def name_among(self, players: Sequence[str]) -> str:
        """Return the name of the unit in a match between these players.

        By default this is the name from `newcomer`. There is one exception, for games in which the players are the
        first units. If such a unit is called "Player 2", it gets the name of the player in seat 2.
        """
        unit, name = self.newcomer()
        return seat_name(players, seat_of(unit)) if name == seat_name((), seat_of(unit)) else name


class Death(Event):
    """The base class of events in which a unit dies or falls. The first `Unit` field says which unit it is."""


class Revival(Event):
    """The base class of events in which a dead unit comes back to life. The first `Unit` field says which it is."""


class Ending(Event):
    """The last event of a match.

    Fields:
        winner: The seat that has won, counted from 1, or None if nobody has won.
        reason: A few words that say why the match has ended.
    """

    winner: Seat | None
    reason: str

    def reason_among(self, players: Sequence[str]) -> str:
        """Return the reason as it is shown to people. By default this is `reason` itself.

        If the reasons of your game mention a seat, override this method to put in the name of that seat's player.
        """
        return self.reason


ForfeitReason = Literal["resigned", "out of time", "bot failed"]


class SeatForfeited(Ending):
    """The ending of a match in which a seat has resigned, has run out of time, or had a bot that failed.

    Any game with seats can end in this way, and only the engine produces this event. If there are two seats, the other
    seat wins. Otherwise there is no winner.

    Fields:
        reason: One of "resigned", "out of time" and "bot failed".
        seat: The seat that has forfeited the match.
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
    """One command, together with the events that it caused.

    Fields:
        number: The number of the step. Step 0 sets the match up.
        command: The text of the command. It is None in step 0, and for the commands of others in a seat's copy of a
            log.
        events: The events, in the order in which they happened.
        seat: The seat that gave the command, if several seats were to move or the seat has forfeited. Otherwise it is
            None.
        reason: Usually None. If the engine gave the command on behalf of the seat, this says why: "out of time" or "bot
            failed".
    """

    number: int
    command: str | None
    events: tuple[Event, ...]
    seat: int | None = None
    reason: str | None = None

    @property
    def ending(self) -> Ending | None:
        """The event that ends the match, if this is the last step. Otherwise it is None."""
        last = self.events[-1] if self.events else None
        return last if isinstance(last, Ending) else None


def units(event: Event) -> list[int]:
    """Return the ids of the units that an event refers to.

    For an opening event the list is empty, because no unit has arrived yet.
    """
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
