"""Events as lines of text."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from fourheroes.events import Arrival, Death, Ending, Event, Opening, Revival, SeatForfeited, seat_name, units
from fourheroes.events.schema.fields import schema_of
from fourheroes.events.schema.shapes import OrNone, Shape, Tuple, UnitId
from fourheroes.projections.text.fields import in_words
from fourheroes.projections.text.names import Names
from fourheroes.projections.text.seat_names import lines_with_names

Wording = Callable[[Any, Names], str | Iterable[str]]
"""A function that returns the line or lines for one kind of event. They may still contain control characters."""

Phrase = str | Wording
"""A template over an event's fields, in which units appear by name, or a function that gives lines."""

Phrases = Mapping[type[Event], Phrase]
"""The type of a dict from each class of events to its phrase, which turns such an event into text.

A phrase is either a template or a function. A template names the fields of the event in braces, as in "{hero} moves",
and a unit appears there by its name. A function takes the event and the `Names`, and returns one line or several. The
phrase for `Event` itself is used for every class that has no phrase of its own.
"""

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class BadPhrase(ValueError):
    """A game's phrase does not fit its event."""


def printable(line: str) -> str:
    r"""Return a line with its control characters escaped, as in `\x1b`, so that it is safe to print in a terminal."""
    if line.isprintable():
        return line
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], line)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Return a number followed by the singular or the plural of a noun, as in "1 step" and "1,200 steps".

    By default the plural is the noun with an "s" added.
    """
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def silence(event: Event, names: Names) -> Iterable[str]:
    return ()


def wording_of(phrases: Phrases, kind: type[Event]) -> Wording:
    """Return the function that turns a kind of event into text. It gives no lines if the kind has no phrase."""
    found: Phrase | None = phrases.get(kind, verdict if kind is SeatForfeited else phrases.get(Event))
    if found is None:
        return silence
    wording = _filling_in(found, kind) if isinstance(found, str) else found
    if not schema_of(kind).holds_seats:
        return wording

    def with_players(event: Event, names: Names) -> str | Iterable[str]:
        return lines_with_names(wording, event, names) if names.has_named_players else wording(event, names)

    return with_players


def _filling_in(template: str, kind: type[Event]) -> Wording:
    has_units = schema_of(kind).holds_units

    def fill_in(event: Event, names: Names) -> str:
        try:
            return template.format_map(_with_names(event, names) if has_units else event.__dict__)
        except (LookupError, AttributeError, ValueError, TypeError) as error:
            raise BadPhrase(f"{template!r} does not fit {kind.__name__}: {error!r}") from error

    return fill_in


def phrase(phrases: Phrases, event: Event, names: Names) -> list[str]:
    """Return the lines for one event, safe to print."""
    lines = wording_of(phrases, type(event))(event, names)
    return [printable(line) for line in ([lines] if isinstance(lines, str) else lines)]


def narrate(narration: Phrases, event: Event, names: Names) -> str:
    """Return one line for any event. Without a phrase, that is its type and its fields."""
    lines = phrase(narration, event, names) or phrase({Event: readably}, event, names)
    return "; ".join(lines)


def _with_names(event: Event, names: Names) -> Mapping[str, Any]:
    """Return an event's fields, with each unit's name in place of its id."""
    fields = event.__dict__.copy()
    for field, shape in schema_of(type(event)).unit_fields.items():
        fields[field] = _named(fields[field], shape, names)
    return fields


def _named(value: Any, shape: Shape, names: Names) -> Any:
    if isinstance(shape, UnitId):
        return names.get(value, value)
    if isinstance(shape, OrNone) and shape.holds_units:
        return "nobody" if value is None else _named(value, shape.inner, names)
    if isinstance(shape, Tuple) and shape.holds_units:
        items = [str(_named(item, item_shape, names)) for item_shape, item in shape.pairs(value)]
        return ", ".join(items) or "nobody"
    return value


def verdict(event: Ending, names: Names) -> list[str]:
    """Return the line for the end of a match between seats."""
    return [result_in_words(event, names.players)]


def result_in_words(ending: Ending, players: Sequence[str]) -> str:
    """Say who has won a match between these players, and why."""
    no_winner = "Nobody wins" if isinstance(ending, SeatForfeited) else "A draw"
    winner = no_winner if ending.winner is None else f"{seat_name(players, ending.winner)} wins"
    return f"{winner}: {ending.reason_among(players)}"


def plainly(event: Event, names: Names) -> list[str]:
    """Describe any event by its type and fields. This is the default feed, so its text must not change."""
    if isinstance(event, Opening):
        return ["The match begins"]
    if isinstance(event, Ending):
        return verdict(event, names)
    fields = [f"{name} {value}" for name, value in _with_names(event, names).items() if name not in ("seq", "cause")]
    if not fields:
        return [type(event).__name__]
    return [f"{type(event).__name__}: {', '.join(fields)}"]


def readably(event: Event, names: Names) -> list[str]:
    """Describe any event by its type and fields in plain words, as in "Cell marked: seat 2, cell 5"."""
    if isinstance(event, Opening | Ending):
        return plainly(event, names)
    title = re.sub("(?<=[a-z0-9])(?=[A-Z])", " ", type(event).__name__).capitalize()
    fields = {name: value for name, value in _with_names(event, names).items() if name not in ("seq", "cause")}
    return [f"{title}: {in_words(fields)}" if fields else title]


def headlines(event: Event, names: Names) -> list[str]:
    """Describe only arrivals, deaths, revivals and the end, without their other fields, which may be secret."""
    if isinstance(event, Ending):
        return verdict(event, names)
    if isinstance(event, Arrival):
        return [f"{names[event.newcomer()[0]]} arrives"]
    if isinstance(event, Death | Revival):
        verb = "dies" if isinstance(event, Death) else "lives again"
        return [f"{names[unit]} {verb}" for unit in units(event)[:1]]
    return []
