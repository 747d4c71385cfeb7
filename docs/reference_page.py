"""Writes game-reference.md from the docstrings that `help()` shows: `python docs/reference_page.py`."""

import inspect
import re
from pathlib import Path

from fourheroes.core import (
    Behaviours,
    Exercise,
    Game,
    Inputs,
    NoSeats,
    Option,
    Phase,
    Plan,
    Request,
    RuleFile,
    Rules,
    Seats,
)
from fourheroes.projections import Choice, Click, Piece, Scene, Statistics, Story

PARTS = [Game, Rules, Seats, NoSeats, Phase, Story, Scene, Piece, Choice, Click, Statistics]
PARTS += [Inputs, RuleFile, Option, Request, Plan, Exercise, Behaviours]
HEAD = """\
# The parts of a game

This page lists every field of a game. [The tutorial](new-game.md) shows them in use. `help(Seats)` in Python prints
the same text, and `docs/reference_page.py` makes this page from it.

`Story`, `Scene`, `Piece`, `Choice`, `Click` and `Statistics` are in `fourheroes.projections`, and the others in
`fourheroes.core`.
"""
EVENTS = """
## Events

Subclass `Event`, or one of the kinds below, and annotate the fields. That makes a frozen attrs class; writing
`@attrs.frozen` above it as well does no harm. A subclass of `Value` groups fields inside an event.

| A field may hold | Notes |
|---|---|
| `int` | Within 53 bits. `within(1, 6)` as its default sets bounds. |
| `str`, `bool`, a `Literal` | |
| `Unit` | The id of a unit that has arrived. Phrases print its name, and the tools filter by it. |
| `Seat` | A seat, from 1, as is any int field called `seat`. A player's name replaces "Player {seat}" in a phrase. |
| a `Value` | Of exactly that class |
| `tuple[X, ...]`, `tuple[X, Y]` | Of any of these |
| any of these, or `None` | |

Any other annotation raises a `DefinitionError` that names the field, when the class is defined. A value that does not
fit its field fails the step at the rule's `yield`, with or without a log.

| Kind of event | Gives the tools |
|---|---|
| `Opening` | The match's inputs: `players`, and in a subclass `numbers` and the options |
| `Arrival` | A new unit and its name, from its method `newcomer`. Ids count from 0. |
| `Death`, `Revival` | Marks on the timeline, for the unit in the first `Unit` field |
| `Ending` | The end of the match: the `winner`, which is a seat or None, and a `reason` |
| `SeatForfeited` | The ending [when a seat resigns](playing.md#resigning) or forfeits. Only the engine yields it. |

Seats count from 1. In a game whose first units are its players, `seat_of` and `player_at` in `fourheroes.events`
convert between the two, and `other_seat` gives the opponent in a game for two.
"""


def documented_fields(part):
    listed = inspect.cleandoc(part.__doc__).partition("Fields:\n")[2]
    entries = re.findall(r"^    (\w+): (.*(?:\n        .*)*)", listed, re.MULTILINE)
    return {name: " ".join(text.split()) for name, text in entries}


def page():
    lines = [HEAD.rstrip()]
    for part in PARTS:
        introduction = inspect.cleandoc(part.__doc__).partition("Fields:")[0].strip()
        lines += ["", f"## {part.__name__}", "", introduction, "", "| Field | Meaning |", "|---|---|"]
        lines += [f"| `{name}` | {text} |" for name, text in documented_fields(part).items()]
    return "\n".join(lines) + "\n" + EVENTS


if __name__ == "__main__":
    Path(__file__).with_name("game-reference.md").write_text(page(), encoding="utf-8")
