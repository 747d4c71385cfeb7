"""How a player makes a move by clicking, on the page or in the terminal."""

from collections.abc import Iterator, Sequence
from functools import wraps
from math import isfinite
from typing import Any, NamedTuple, TypeVar

from fourheroes.events import Event
from fourheroes.projections.scene import Piece, refuse

Box = tuple[float, float, float, float]
"""A part of a scene: x, y, width and height, in cells."""

Checked = TypeVar("Checked", bound=type[Any])


def _checked(kind: Checked) -> Checked:
    """Make a NamedTuple call its `_check` for each new value, also in `_replace`. Its body may not define `__new__`."""
    make: Any = kind.__new__

    @wraps(make)
    def new(*arguments: Any, **keywords: Any) -> Any:
        value = make(*arguments, **keywords)
        value._check()
        return value

    kind.__new__ = staticmethod(new)
    kind._make = classmethod(lambda cls, fields: cls(*fields))
    return kind


def _is_box(box: Any) -> bool:
    try:
        _, _, width, height = box
        return isinstance(box, (tuple, list)) and all(map(isfinite, box)) and width > 0 and height > 0
    except (TypeError, ValueError):
        return False


@_checked
class Click(NamedTuple):
    """One of the clicks with which a player makes a move. It is a click on a button, or on a part of the board.

    Fields:
        label: Required. The text of the button. If several moves have the same label after the same earlier clicks,
            they share one button.
        box: A part of the scene that the player can click in place of the button, as x, y, width and height in cells.
        stays: If True, the screen repeats this click by itself for the next move, provided that it also repeats the
            clicks before it.
        hint: A text that is shown beside the label and explains the click, such as the effect of a skill.
    """

    label: str
    box: Box | None = None
    stays: bool = False
    hint: str = ""

    def _check(self) -> None:
        if not isinstance(self.label, str):
            refuse("a click's label", self.label, "a str")
        if not isinstance(self.hint, str):
            refuse("a click's hint", self.hint, "a str")
        if self.box is not None and not _is_box(self.box):
            refuse("a click's box", self.box, "(x, y, width, height), with a width and a height above 0")


class Direction(NamedTuple):
    label: str
    letter: str
    right: int
    down: int


class Steering(NamedTuple):
    """The controls for a command that begins with a letter for each unit: a player clicks a unit, then a direction.

    This replaces a separate choice for each unit and direction, which would be too much to send for 1,000 units.
    """

    units: Sequence[tuple[int, Click]]
    """Each unit's id, which is also the place of its letter, and the click on it."""

    directions: Sequence[Direction]


@_checked
class Choice(NamedTuple):
    """A command, and the clicks with which a player gives it, such as a click on a soldier and then on a direction.

    Fields:
        command: Required. The text of the command.
        clicks: Required. A list of at least one `Click`. No other command may have the same sequence of labels.
        is_legal: If False, the choice is shown faintly, and a player who clicks it is told why the rules refuse it.
        steering: The controls with which arena moves one of many units on the web page. Other games leave this out.
        events: The events that the move would cause, such as those that `preview` returns. Their narration is added to
            the hint of the last click.
        pieces: Marks that are drawn over the scene while the player points at this choice, or while it is the only
            choice.
    """

    command: str
    clicks: Sequence[Click]
    is_legal: bool = True
    steering: Steering | None = None
    events: Sequence[Event] = ()
    pieces: Sequence[Piece] = ()

    def _check(self) -> None:
        if not isinstance(self.command, str):
            refuse("a choice's command", self.command, "a str")
        for name, items, kind, expected in (
            ("clicks", self.clicks or None, Click, "a list of at least one Click"),
            ("events", self.events, Event, "a list of events; `preview` returns (state, events)"),
            ("pieces", self.pieces, Piece, "a list of pieces"),
        ):
            if not (isinstance(items, Sequence) and all(isinstance(item, kind) for item in items)):
                refuse(f"Choice.{name}", getattr(self, name), expected)
        if not isinstance(self.steering, Steering | None):
            refuse("a choice's steering", self.steering, "a Steering or None")

    def steered_commands(self) -> Iterator[str]:
        if self.steering is not None:
            for unit, _ in self.steering.units:
                for direction in self.steering.directions:
                    yield self.command[:unit] + direction.letter + self.command[unit + 1 :]


def buttons(state: object, legal: Sequence[str], has_script: bool) -> list[Choice]:
    """Give each legal command a button."""
    return [Choice(command, [Click(command)]) for command in legal]
