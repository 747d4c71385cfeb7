"""How a player makes a move on the page of a hosted match."""

from collections.abc import Sequence
from typing import NamedTuple

Box = tuple[float, float, float, float]
"""A part of a scene: x, y, width and height, in cells."""


class Click(NamedTuple):
    label: str
    """The text of its button. Clicks with the same label, after the same clicks, are one and the same."""

    box: Box | None = None
    """Where on the board a click counts as well."""

    stays: bool = False
    """Whether the page makes this first click by itself for the next move, as for the hero that one steers."""


class Choice(NamedTuple):
    """A command, and the clicks that give it: such as a soldier, and then a direction."""

    command: str
    clicks: Sequence[Click]


def buttons(state: object, legal: Sequence[str], has_script: bool) -> list[Choice]:
    """Give each legal command a button."""
    return [Choice(command, [Click(command)]) for command in legal]
