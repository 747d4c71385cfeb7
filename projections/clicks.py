"""How a player makes a move on the page of a hosted match."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

Box = tuple[float, float, float, float]
"""A part of a scene: x, y, width and height, in cells."""


class Click(NamedTuple):
    """One click on the way to a move: on a button, or on a part of the board."""

    label: str
    """The text of its button. Clicks with the same label, after the same clicks, are treated as one click."""

    box: Box | None = None
    """Where on the board a click counts as well."""

    stays: bool = False
    """Whether the page makes this click by itself for the next move, if it also makes those before it."""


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


class Choice(NamedTuple):
    """A command, and the clicks that give it: such as a soldier, and then a direction."""

    command: str
    clicks: Sequence[Click]
    is_legal: bool = True
    """An illegal choice is shown faintly. Whoever clicks it is told the rules' reason."""

    steering: Steering | None = None

    def steered_commands(self) -> Iterator[str]:
        if self.steering is not None:
            for unit, _ in self.steering.units:
                for direction in self.steering.directions:
                    yield self.command[:unit] + direction.letter + self.command[unit + 1 :]


def buttons(state: object, legal: Sequence[str], has_script: bool) -> list[Choice]:
    """Give each legal command a button."""
    return [Choice(command, [Click(command)]) for command in legal]
