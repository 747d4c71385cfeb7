"""Events as lines of text."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from fourheroes.events.base import Ending, Event

Names = Mapping[int, str]
"""What each unit is called, by id."""

Phrase = str | Callable[[Any, Names], Iterable[str]]
"""A template over an event's fields, in which units appear by name, or a function that yields lines."""

Phrases = Mapping[type[Event], Phrase]

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(line: str) -> str:
    r"""A line with its control characters spelled out, as in `\x1b`, so that it cannot steer a terminal."""
    return line if line.isprintable() else _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], line)


def phrase(phrases: Phrases, event: Event, names: Names) -> list[str]:
    """The lines for one event, safe to print; none if there is no phrase for its kind."""
    wording = phrases.get(type(event))
    if wording is None:
        return []
    if callable(wording):
        return list(map(printable, wording(event, names)))
    fields = vars(event).copy()
    for field in event.unit_fields:
        fields[field] = names.get(fields[field], "nobody")
    return [printable(wording.format_map(fields))]


def narrate(narration: Phrases, event: Event, names: Names) -> str:
    """One line for any event."""
    return "; ".join(phrase(narration, event, names)) or type(event).__name__


def verdict(event: Ending, _: Names) -> list[str]:
    """A phrase for the end of a match between numbered players."""
    return [f"{'A draw' if event.winner is None else f'Player {event.winner} wins'}: {event.reason}"]
