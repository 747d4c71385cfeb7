"""Drawing the four queues of a war. A warrior takes one line, or a card of several lines if there is room."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.geometry import Region, Size

from fourheroes.core import Behaviours
from fourheroes.core.games.nations.guide import power
from fourheroes.core.games.nations.line_mode import in_words
from fourheroes.core.games.nations.view import Queue, View
from fourheroes.events import Event
from fourheroes.events.nations import MatchStarted, title
from fourheroes.projections import counted
from fourheroes.projections.games.nations.scene import damage_by_victim
from fourheroes.projections.games.nations.state import Warrior
from fourheroes.tools.screens.canvas import Canvas, bar, window
from fourheroes.tools.screens.labels import short_names

COLOURS = {1: "#9cc4ff", 2: "#ffb09c"}
TOP = 2
"""The number of lines above the queues, for the heading and the columns' captions."""

SMALLEST = Size(78, 10)
FEWEST_PLACES = 4
"""A queue has room for at least this many warriors, so that cards keep their size when the last ones die."""

LONGEST_DETAIL = 6
"""A longer age or weight is cut in its column."""

CARD_DETAILS_WIDTH = 23


class Cursor(NamedTuple):
    """The selected warrior: the index of its queue in reading order, and its index in that queue. Both start at 0."""

    queue: int
    place: int


def in_reading_order(view: View) -> list[Queue]:
    """Return the queues so that each side's attackers stand opposite the defenders that they strike."""
    return [view.attackers[1], view.defenders[2], view.defenders[1], view.attackers[2]]


class Queues:
    """A renderer that draws the four queues of one position on a canvas."""

    def __init__(
        self,
        canvas: Canvas,
        view: View,
        opening: MatchStarted,
        behaviours: Behaviours,
        recent: Iterable[Event],
        cursor: Cursor | None,
    ) -> None:
        self._canvas = canvas
        self._opening = opening
        self._behaviours = behaviours
        self._cursor = cursor
        self._queues = in_reading_order(view)
        self._losses = damage_by_victim(recent)
        most_energy = max(kind.energy for kind in opening.numbers.warriors)
        self._figure_width = len(str(most_energy)) + 1
        warriors = [warrior for queue in self._queues for warrior in queue.front if warrior.age is not None]
        self._age_width = _column_width([warrior.age for warrior in warriors], least=3)
        self._weight_width = _column_width([warrior.weight for warrior in warriors], least=5)

    def draw(self, space: Size) -> None:
        width = (max(space.width, SMALLEST.width) - 2) // 2
        height = (max(space.height, SMALLEST.height) - TOP) // 2
        places = max(FEWEST_PLACES, *(queue.length for queue in self._queues))
        card_height = max(1, (height - 1) // places)
        for number, queue in enumerate(self._queues):
            row, column = divmod(number, 2)
            area = Region(column * (width + 2), TOP + row * height, width, height)
            chosen = self._cursor.place if self._cursor and self._cursor.queue == number else None
            self._draw_queue(queue, area, card_height, chosen)
            if card_height == 1 and row == 0:
                captions = f"{'age':>{self._age_width}}{'wt.':>{self._weight_width}} energy"
                self._canvas.put(area.x + self._name_width(width), TOP - 1, captions, "dim")
        self._canvas.put(width, TOP, "►", "bold yellow")
        self._canvas.put(width + 1, TOP + height, "◄", "bold yellow")

    def _draw_queue(self, queue: Queue, area: Region, card_height: int, chosen: int | None) -> None:
        colour = COLOURS[queue.side]
        heading = f" {queue.nation} ({queue.side}): {counted(queue.length, queue.role.removesuffix('s'))}"
        self._canvas.put(area.x, area.y, heading, f"bold reverse {colour}", width=area.width)
        room = (area.height - 1) // card_height
        if queue.length > room:
            room -= 1
        shown = window(chosen or 0, room, len(queue.front))
        name_width = self._name_width(area.width) if card_height == 1 else area.width - CARD_DETAILS_WIDTH
        labels = short_names(map(_name, queue.front), name_width)
        for row, place in enumerate(shown):
            warrior, y = queue.front[place], area.y + 1 + row * card_height
            style = f"reverse {colour}" if place == chosen else colour
            self._canvas.put(area.x, y, labels[_name(warrior)], style, width=name_width, tip=in_words(warrior))
            if card_height == 1:
                self._draw_columns(warrior, Region(area.x + name_width, y, area.width - name_width, 1))
            else:
                self._draw_card(warrior, Region(area.x, y, area.width, card_height))
        hidden = []
        if shown.start:
            hidden.append(f"↑ {shown.start:,} ahead")
        if shown.stop < queue.length:
            hidden.append(f"↓ {queue.length - shown.stop:,} more")
        if hidden:
            self._canvas.put(area.x, area.y + 1 + len(shown) * card_height, "   ".join(hidden), "bold")

    def _name_width(self, width: int) -> int:
        """Return the width that is left for the name in a warrior's line, after its numbers and its bar."""
        bar_width = (width - 30) // 3
        return width - self._age_width - self._weight_width - 2 * self._figure_width - 1 - bar_width

    def _draw_columns(self, warrior: Warrior, area: Region) -> None:
        if warrior.age is not None:
            self._canvas.put(area.x, area.y, f" {warrior.age}".rjust(self._age_width), "dim", width=self._age_width)
            weight = f" {warrior.weight}".rjust(self._weight_width)
            self._canvas.put(area.x + self._age_width, area.y, weight, "dim", width=self._weight_width)
        taken = self._age_width + self._weight_width
        self._draw_energy(warrior, Region(area.x + taken, area.y, area.width - taken, 1))

    def _draw_card(self, warrior: Warrior, area: Region) -> None:
        if warrior.age is not None:
            details = f"age {warrior.age}, weight {warrior.weight}".rjust(CARD_DETAILS_WIDTH)
            self._canvas.put(area.right - CARD_DETAILS_WIDTH, area.y, details, "dim", width=CARD_DETAILS_WIDTH)
        # A tall card also has a line for the power, and an empty one below that.
        bar_height = max(1, area.height - 3)
        self._draw_energy(warrior, Region(area.x, area.y + 1, area.width, bar_height))
        if area.height > 3:
            words = power(warrior.kind, warrior.side, self._opening, self._behaviours)
            self._canvas.put(area.x, area.y + 1 + bar_height, words, "dim", width=area.width)

    def _draw_energy(self, warrior: Warrior, area: Region) -> None:
        figure = self._figure_width
        self._canvas.put(area.x, area.y, f"{warrior.energy:>{figure}}", "bold")
        text, style = bar(warrior.energy, warrior.born_with, area.width - 2 * figure - 1)
        for y in area.line_range:
            self._canvas.put(area.x + figure + 1, y, text, style)
        if self._losses[warrior.id]:
            self._canvas.put(area.right - figure, area.y, f"-{self._losses[warrior.id]}".rjust(figure), "bold red")


def _column_width(values: Iterable[object], least: int) -> int:
    """Return the width for a column of ages or weights, with a space before it."""
    longest = max((len(str(value)) for value in values), default=0)
    return max(least, 1 + min(longest, LONGEST_DETAIL))


def _name(warrior: Warrior) -> str:
    name = f"{title(warrior.kind)} {warrior.name}"
    return f"◆ {name}" if warrior.shield else name
