"""Writes events.md from the event classes: `python docs/event_pages.py`. A test holds the page to it."""

import inspect
import re
from pathlib import Path
from typing import get_args, get_type_hints

import attrs

from fourheroes.core import load_game
from fourheroes.events import Value

GAMES = ["arena", "nations", "skirmish", "cards", "party"]
HEAD = """\
# Events

Every event of log format 1, with its fields in the order in which they are written. `docs/event_pages.py` makes this
page from the classes in `events/`.

| In every game | Meaning |
|---|---|
| `type` | The event's name. Names are scoped by game. |
| `seq` | Its number in the match, from 0. |
| `cause` | Which earlier event brought this one about, by `seq`. Absent if none did. |
| a field of type `unit` | The id of a hero, warrior, soldier, player or character: from 0, in order of arrival. |
| `players` | In the first event: who has each seat. |
| `numbers` | In the first event: the rule numbers. `fourheroes rules GAME` prints them with comments. |
| `winner`, `reason` | In the last event: the winning seat, from 1, or null; and why the match ended. |
| `hp`, `health`, `energy`, `shield`, `mana`, `xp`, `points`, `level` | The figure after the event. |
| `damage`, `amount`, `change`, `cost` | What the event took or gave. |
| `row`, `col` | A cell, from 0. |
"""


def fields(kind):
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name] for name in attrs.fields_dict(kind) if name not in ("seq", "cause")}


def spelled(hint):
    text = (hint.__name__ if isinstance(hint, type) else str(hint)).replace("typing.Annotated[int, 'unit']", "unit")
    text = re.sub(r"typing.Optional\[(.*)\]", r"\1 | None", re.sub(r"fourheroes\.events\.\w+\.", "", text))
    return re.sub(r"tuple\[(.*), \.\.\.\]", r"list of \1", text).replace("| None", "or null")


def values_in(hint):
    if isinstance(hint, type) and issubclass(hint, Value):
        yield hint
    for part in fields(hint).values() if attrs.has(hint) else get_args(hint):
        yield from values_in(part)


def table(title, kinds):
    yield from ["", f"| {title} | Fields | Meaning |", "|---|---|---|"]
    for kind in kinds:
        listed = ", ".join(f"`{name}` {spelled(hint)}" for name, hint in fields(kind).items())
        yield f"| {kind.__name__} | {listed} | {' '.join(inspect.cleandoc(kind.__doc__ or '').split())} |"


def page():
    lines = [HEAD.rstrip()]
    for name in GAMES:
        events = load_game(name).events
        values = dict.fromkeys(value for event in events for value in values_in(event) if value not in events)
        lines += ["", f"## {name}", *table("Event", events), *table("Value", values)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("events.md").write_text(page(), encoding="utf-8")
