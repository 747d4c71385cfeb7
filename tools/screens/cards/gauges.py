"""A player's health, shield and mana, as coloured gauges."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from fourheroes.core.games.cards.view import View
from fourheroes.events import Event
from fourheroes.projections.games.cards.scene import changes_of
from fourheroes.projections.games.cards.state import Player
from fourheroes.tools.screens.canvas import Canvas
from fourheroes.tools.screens.labels import shortened

TALL = 4
"""The height, in lines, of a gauge that has large digits under its label."""

DIGITS = [
    "┏━┓ ╺┓  ╺━┓ ╺━┓ ╻ ╻ ┏━╸ ┏━╸ ╺━┓ ┏━┓ ┏━┓ ",
    "┃ ┃  ┃  ┏━┛  ━┫ ┗━┫ ┗━┓ ┣━┓   ┃ ┣━┫ ┗━┫ ",
    "┗━┛ ╺┻╸ ┗━╸ ╺━┛   ╹ ╺━┛ ┗━┛   ╹ ┗━┛ ╺━┛ ",
]
DIGIT_WIDTH = 4


class Gauge(NamedTuple):
    label: str
    value: int
    most: int
    change: int
    filled_colour: str
    empty_colour: str


def gauges_of(player: Player, view: View, recent: Iterable[Event]) -> list[Gauge]:
    """Return a player's gauges. Both players use the same scale, so that the lengths can be compared."""
    start, both = view.opening.numbers, (view.own, view.enemy)
    changes = changes_of(player, recent)
    most_health = max(start.health, *(each.health for each in both))
    most_shield = max(1, start.shield, *(each.shield for each in both))
    most_mana = max(1, start.mana, *(each.mana for each in both))
    return [
        Gauge("♥ Health", max(0, player.health), most_health, changes["health"], "#c62828", "#421616"),
        Gauge("◆ Shield", player.shield, most_shield, changes["shield"], "#1565c0", "#12263f"),
        Gauge("● Mana", player.mana, most_mana, 0, "#7b2fbe", "#2b1740"),
    ]


def draw_gauge(canvas: Canvas, place: Region, gauge: Gauge) -> None:
    """Draw a gauge whose background is its bar."""
    label = f" {gauge.label} {gauge.value}"
    if gauge.change:
        label += f" ({gauge.change:+})"
    lines = [label]
    if place.height >= TALL:
        lines += [f" {row}" for row in _large(gauge.value, place.width - 1)]
    filled = ceil(place.width * gauge.value / gauge.most)
    for y, line in enumerate(lines, place.y):
        text = shortened(line, place.width).ljust(place.width)
        canvas.put(place.x, y, text[:filled], f"bold #ffffff on {gauge.filled_colour}", tip=label.strip())
        canvas.put(place.x + filled, y, text[filled:], f"bold #ffffff on {gauge.empty_colour}", tip=label.strip())


def _large(number: int, width: int) -> list[str]:
    """Return a number in large digits, or empty lines if they do not fit."""
    starts = [int(digit) * DIGIT_WIDTH for digit in str(number)]
    if len(starts) * DIGIT_WIDTH > width:
        return [""] * len(DIGITS)
    return ["".join(row[start : start + DIGIT_WIDTH] for start in starts) for row in DIGITS]
