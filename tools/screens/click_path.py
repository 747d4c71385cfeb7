"""A move that is being chosen: the clicks so far, and those that can come next."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from fourheroes.projections import Choice, Click
from fourheroes.projections.clicks import Box

DONE = Click("Done")
"""The click that plays a move which could also go on, as with one target out of two."""


class Entry(NamedTuple):
    """A click that can come next. It may have several places on the board, as with two cards of one name."""

    click: Click
    boxes: list[Box]
    is_legal: bool
    finishes: Choice | None
    """The choice that this click completes, if no further click can follow."""


class ClickPath:
    def __init__(self) -> None:
        self.made: list[Click] = []
        self._choices: Sequence[Choice] = ()

    def offer(self, choices: Sequence[Choice]) -> None:
        """Begin a new move. The clicks that stay are made again, as far as they are still possible."""
        kept = [click.label for click in takewhile(lambda click: click.stays, self.made)]
        self._choices, self.made = choices, []
        for label in kept:
            again = [entry.click for entry in self.entries() if entry.click.label == label and not entry.finishes]
            if not again:
                break
            self.made.append(again[0])

    def entries(self, made: Sequence[Click] | None = None) -> list[Entry]:
        """Return the clicks that can follow those that are made, or some others."""
        labels = [click.label for click in (self.made if made is None else made)]
        depth, whole = len(labels), []
        following: dict[str, list[Choice]] = {}
        for choice in self._choices:
            if [click.label for click in choice.clicks[:depth]] != labels:
                continue
            if len(choice.clicks) == depth:
                whole = [Entry(DONE, [], choice.is_legal, choice)]
            else:
                following.setdefault(choice.clicks[depth].label, []).append(choice)
        return [_entry(choices, depth) for choices in following.values()] + whole


def _entry(choices: list[Choice], depth: int) -> Entry:
    boxes = dict.fromkeys(box for choice in choices if (box := choice.clicks[depth].box))
    goes_on = any(len(choice.clicks) > depth + 1 for choice in choices)
    is_legal = any(choice.is_legal for choice in choices)
    return Entry(choices[0].clicks[depth], list(boxes), is_legal, None if goes_on else choices[0])


def nearest_in_direction(entries: Sequence[Entry], start: int, right: int, down: int) -> int:
    """Return the place of the entry that an arrow key leads to on the board, or `start` if there is none that way."""

    def middle(entry: Entry) -> tuple[float, float]:
        x, y, width, height = entry.boxes[0]
        return x + width / 2, y + height / 2

    from_x, from_y = middle(entries[start])
    costs = {}
    for place, (x, y) in enumerate(map(middle, entries)):
        along, across = (x - from_x) * right + (y - from_y) * down, abs((x - from_x) * down + (y - from_y) * right)
        if along > 0:
            costs[place] = along + 2 * across
    return min(costs, key=costs.__getitem__, default=start)
