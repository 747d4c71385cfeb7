"""How a player makes a move by clicking, on the page or in the terminal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourheroes.events import Event
from fourheroes.projections.scene import Piece

Box = tuple[float, float, float, float]
"""A part of a scene: x, y, width and height, in cells."""


class Click(NamedTuple):
    """One click on the way to a move: on a button, or on a part of the board.

    Fields:
        label: Required. The text of its button. Clicks with the same label, after the same clicks, are one click.
        box: The x, y, width and height of a part of the scene, in cells. A click there counts as well.
        stays: Whether the screen makes this click by itself for the next move, if it also makes those before it.
        hint: What the click means or leads to, such as a skill's effect. It is shown beside the label.
    """

    label: str
    box: Box | None = None
    stays: bool = False
    hint: str = ""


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
    """A command, and the clicks that give it: such as a soldier, and then a direction.

    Fields:
        command: Required. The text of the command.
        clicks: Required. At least one `Click`. No other command may have the same labels.
        is_legal: An illegal choice is shown faintly. Whoever clicks it is told the rules' reason.
        steering: Arena's way to move one of many units, on the page. Other games leave it out.
        events: What the move would do, such as from `preview`. Their narration is added to the last click's hint.
        pieces: Marks that are drawn over the scene while the player points at this choice, or has no other.
    """

    command: str
    clicks: Sequence[Click]
    is_legal: bool = True
    steering: Steering | None = None
    events: Sequence[Event] = ()
    pieces: Sequence[Piece] = ()

    def steered_commands(self) -> Iterator[str]:
        if self.steering is not None:
            for unit, _ in self.steering.units:
                for direction in self.steering.directions:
                    yield self.command[:unit] + direction.letter + self.command[unit + 1 :]


def buttons(state: object, legal: Sequence[str], has_script: bool) -> list[Choice]:
    """Give each legal command a button."""
    return [Choice(command, [Click(command)]) for command in legal]
