"""The face and the back of a card, at any size."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from fourheroes.events.cards import Card
from fourheroes.tools.screens.canvas import Canvas

COLOURS = {"attack": "#ffb09c", "defense": "#9cc4ff", "special": "#dfb8ff"}
MOST_EFFECTS = 3


def draw_card(canvas: Canvas, place: Region, card: Card, label: str, style: str = "", key: str | None = None) -> None:
    """Draw a card with `label` as its name. A short card has its effects in one line. A tall one adds its type."""
    room = place.height - 2
    body = list(card.effects)
    if room < len(body):
        body = [", ".join(body)]
    elif room >= MOST_EFFECTS + 2:
        body = [card.type.upper(), "", *body]
    footer = f"[{key}] {card.cost} mana" if key else f"{card.cost} mana"
    _draw_frame(canvas, place, label, body, footer, f"{COLOURS[card.type]} {style}", key, tip=card.name)


def draw_back(canvas: Canvas, place: Region) -> None:
    _draw_frame(canvas, place, "", ["░" * (place.width - 4)] * (place.height - 2), "", "dim")


def _draw_frame(
    canvas: Canvas,
    place: Region,
    title: str,
    body: Sequence[str],
    footer: str,
    style: str,
    key: str | None = None,
    tip: str | None = None,
) -> None:
    width, room = place.width - 2, place.height - 2
    above = (room - len(body)) // 2
    lines = [""] * above + list(body) + [""] * (room - len(body) - above)
    rows = [
        ("╭", _centred(title, width, "─"), "╮"),
        *(("│", _centred(line, width, " "), "│") for line in lines),
        ("╰", _centred(footer, width, "─"), "╯"),
    ]
    for y, (left, middle, right) in enumerate(rows, place.y):
        canvas.put(place.x, y, left, style, key=key)
        canvas.put(place.x + 1, y, middle, style, width, key, tip)
        canvas.put(place.right - 1, y, right, style, key=key)


def _centred(text: str, width: int, filler: str) -> str:
    """Centre a text by its width in cells, because a wide character takes two cells."""
    spare = width - cell_len(text)
    return filler * (spare // 2) + text + filler * (spare - spare // 2)
