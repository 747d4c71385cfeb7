"""Events as lines of text."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from fourheroes.events import Arrival, Death, Ending, Event, Opening, Revival, units
from fourheroes.events.schema import schema_of
from fourheroes.events.shapes import OrNone, Shape, Tuple, UnitId
from fourheroes.projections.names import Names

Phrase = str | Callable[[Any, Names], Iterable[str]]
"""A template over an event's fields, in which units appear by name, or a function that yields lines."""

Phrases = Mapping[type[Event], Phrase]
"""The phrase for each kind of event. One under `Event` itself serves every kind that has none of its own."""

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class BadPhrase(ValueError):
    """A game's phrase does not fit its event."""


def printable(line: str) -> str:
    r"""Spell out a line's control characters, as in `\x1b`, so that it cannot steer a terminal."""
    if line.isprintable():
        return line
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], line)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Return a number with its noun, as in "1 step" and "1,200 steps"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def phrase(phrases: Phrases, event: Event, names: Names) -> list[str]:
    """Return the lines for one event, safe to print. There are none if its kind has no phrase."""
    wording = phrases.get(type(event))
    if wording is None:
        wording = phrases.get(Event)
    if wording is None:
        return []
    if isinstance(wording, str):
        try:
            return [printable(wording.format_map(_with_names(event, names)))]
        except (LookupError, AttributeError, ValueError, TypeError) as error:
            raise BadPhrase(f"{wording!r} does not fit {type(event).__name__}: {error!r}") from error
    lines = wording(event, names)
    if isinstance(lines, str):
        return [printable(lines)]
    return [printable(line) for line in lines]


def narrate(narration: Phrases, event: Event, names: Names) -> str:
    """Return one line for any event. Without a phrase, that is its type and its fields."""
    lines = phrase(narration, event, names) or phrase({Event: plainly}, event, names)
    return "; ".join(lines)


def _with_names(event: Event, names: Names) -> Mapping[str, Any]:
    """Return an event's fields, with each unit's name in place of its id."""
    unit_fields = schema_of(type(event)).unit_fields
    if not unit_fields:
        return vars(event)
    fields = vars(event).copy()
    for field, shape in unit_fields.items():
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


def verdict(event: Ending, _: Names) -> list[str]:
    """Word the end of a match between numbered players."""
    if event.winner is None:
        return [f"A draw: {event.reason}"]
    return [f"Player {event.winner} wins: {event.reason}"]


def plainly(event: Event, names: Names) -> list[str]:
    """Word any event, for a game that has no words of its own."""
    if isinstance(event, Opening):
        return ["The match begins"]
    if isinstance(event, Ending):
        return verdict(event, names)
    fields = [f"{name} {value}" for name, value in _with_names(event, names).items() if name not in ("seq", "cause")]
    if not fields:
        return [type(event).__name__]
    return [f"{type(event).__name__}: {', '.join(fields)}"]


def headlines(event: Event, names: Names) -> list[str]:
    """Word only arrivals, deaths, revivals and the end, and none of their other fields, which may be secret."""
    if isinstance(event, Ending):
        return verdict(event, names)
    if isinstance(event, Arrival):
        return [f"{event.newcomer()[1]} arrives"]
    if isinstance(event, Death | Revival):
        verb = "dies" if isinstance(event, Death) else "lives again"
        return [f"{names[unit]} {verb}" for unit in units(event)[:1]]
    return []
