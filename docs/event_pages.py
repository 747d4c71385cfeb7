"""Writes events.md from the event classes: `python docs/event_pages.py`. A test holds the page to it."""

import inspect
from pathlib import Path

from fourheroes.core import load_game
from fourheroes.events.schema.fields import Schema, schema_of
from fourheroes.events.schema.shapes import OrNone, Tuple

GAMES = ["arena", "nations", "skirmish", "cards", "party"]
HEAD = """\
# Events

Every event of the five games, with its fields in the order in which they are written. `docs/event_pages.py` makes this
page from the classes in `events/`.

| In every game | Meaning |
|---|---|
| `type` | The event's name. Names are scoped by game. |
| `seq` | Its number in the match, from 0. |
| `cause` | Which earlier event brought this one about, by `seq`. Absent if none did. |
| a field of type `unit` | The id of a hero, warrior, soldier, player or character: from 0, in order of arrival. |
| a field of type `seat` | A seat, from 1. |
| `players` | In the first event: who has each seat. |
| `numbers` | In the first event: the rule numbers. `fourheroes rules GAME` prints them with comments. |
| `winner`, `reason` | In the last event: the winning seat, from 1, or null; and why the match ended. |
| `hp`, `health`, `energy`, `shield`, `mana`, `xp`, `points`, `level` | The figure after the event. |
| `damage`, `amount`, `change`, `cost` | What the event took or gave. |
| `row`, `col` | A cell, from 0. |

A match with seats may also end with the event `SeatForfeited`. It has the `winner`, the `seat` that has forfeited, and
the `reason`: "resigned", "out of time" or "bot failed".
"""


def fields(kind):
    return {name: shape for name, shape in schema_of(kind).fields.items() if name not in ("seq", "cause")}


def values_in(shape):
    if isinstance(shape, Schema):
        yield shape.kind
        for part in shape.fields.values():
            yield from values_in(part)
    elif isinstance(shape, Tuple):
        for part in shape.items:
            yield from values_in(part)
    elif isinstance(shape, OrNone):
        yield from values_in(shape.inner)


def table(title, kinds):
    yield from ["", f"| {title} | Fields | Meaning |", "|---|---|---|"]
    for kind in kinds:
        listed = ", ".join(f"`{name}` {shape.name}" for name, shape in fields(kind).items())
        yield f"| {kind.__name__} | {listed} | {' '.join(inspect.cleandoc(kind.__doc__ or '').split())} |"


def page():
    lines = [HEAD.rstrip()]
    for name in GAMES:
        events = load_game(name).events
        inner = [value for event in events for value in values_in(schema_of(event))]
        values = dict.fromkeys(value for value in inner if value not in events)
        lines += ["", f"## {name}", *table("Event", events), *table("Value", values)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(__file__).parent.joinpath("reference/events.md").write_text(page(), encoding="utf-8")
