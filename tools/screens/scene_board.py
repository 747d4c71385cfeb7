"""Drawing any game's `Scene` with characters."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from fourheroes.projections import Piece, Scene
from fourheroes.projections.clicks import Box
from fourheroes.projections.scene import MARKS, TOKENS
from fourheroes.tools.screens.canvas import Canvas, bar, wrapped
from fourheroes.tools.screens.grid import MORE_STYLE, Grid

COLOURS = {
    "red": ("#ff7a6b", "#50231c"),
    "orange": ("#ffab5e", "#5a3610"),
    "yellow": ("#ffd92e", "#52441a"),
    "green": ("#7fd698", "#194123"),
    "blue": ("#85b4f7", "#1d3a6b"),
    "purple": ("#c8a3f5", "#3d2a5c"),
    "grey": ("#a3acbd", "#2e323b"),
    "white": ("#ffffff", "#6b707a"),
    "black": ("#000000", "#15171c"),
    "ink": ("#e6e9f0", "#23262d"),
}
"""The colour of each tone for pieces, and a dark one for tiles."""

SYMBOLS = dict(zip((*TOKENS, *MARKS), "●■◆▼▲†*!", strict=True))
SMALLEST_CELL = (5, 1)
LARGEST_CELL = (24, 10)


class SceneBoard:
    """A scene that is laid out in an area of a canvas. A grid that is too large shows the part around `centre`."""

    def __init__(self, canvas: Canvas, scene: Scene, area: Region, centre: Box | None = None) -> None:
        self._canvas, self._scene, self._area = canvas, scene, area
        self._backgrounds: list[tuple[Region, str]] = []
        if scene.is_grid:
            self._lay_out_grid(centre or (0, 0, 1, 1))
            return
        across, down = area.width / scene.width, min(area.height / scene.height, LARGEST_CELL[1])
        if not scene.stretch:
            # A character is about twice as high as it is wide.
            down = min(down, across / 2)
            across = 2 * down
        self._cell = across, down
        self._origin = area.x + (area.width - across * scene.width) / 2, float(area.y)

    def _lay_out_grid(self, centre: Box) -> None:
        scene, (row_labels, column_labels) = self._scene, self._scene.labels
        size = int(scene.height), int(scene.width), (int(centre[1]), int(centre[0]))
        smallest = SMALLEST_CELL if any(piece.health for piece in scene.pieces) else (3, 1)
        height = Grid.fit(self._area, *size, smallest, LARGEST_CELL, row_labels=row_labels).cell_height
        widest = max(2 * height + 2, 2 * smallest[0] + 1 if smallest == SMALLEST_CELL else 0)
        grid = Grid.fit(self._area, *size, smallest, (widest, height), row_labels=row_labels)
        grid = grid._replace(x=grid.x + (self._area.right - grid.right) // 2)
        grid.draw_edges(self._canvas, row_labels, column_labels)
        width, height = self._cell = grid.cell_width, grid.cell_height
        self._origin = grid.x - grid.cols.start * width, grid.y - grid.rows[0] * height
        self._area = Region(grid.x, grid.y, grid.right - grid.x, grid.bottom - grid.y)
        for (row, column), x, y in grid.cells():
            _, tone, symbol = scene.tiles.get(scene.ground[row][column : column + 1] if scene.ground else "", _PLAIN)
            self._paint(Region(x, y, grid.cell_width, grid.cell_height), ground_colour(tone, row, column))
            self._write(Region(x, y, 1, 1), [symbol], COLOURS[tone][0])

    def region(self, box: Box) -> Region:
        """Return the visible characters of a part of the scene. There is at least one, unless it is out of sight."""
        (x, y, width, height), (left, top), (across, down) = box, self._origin, self._cell
        first, last = (int(left + edge * across + 0.5) for edge in (x, x + width))
        upper, lower = (int(top + edge * down + 0.5) for edge in (y, y + height))
        if lower == upper:
            upper = int(top + (y + height / 2) * down)
        return Region(first, upper, max(1, last - first), max(1, lower - upper)).intersection(self._area)

    def draw(self, more: Sequence[Piece] = (), highlights: Sequence[tuple[Box, str]] = ()) -> None:
        """Draw the scene's pieces and some more, over boxes that are highlighted with a colour each."""
        # The figures of a preview replace those of the last step, with which they could be confused.
        pieces = [*(piece for piece in self._scene.pieces if not more or piece.shape != "figure"), *more]
        for piece in pieces:
            if piece.shape == "burst":
                self._paint(self.region(piece.box), COLOURS[piece.tone][1])
        for box, colour in highlights:
            self._paint(self.region(box), colour)
        # There is no room for a figure over a unit, so it stands beside the unit's health or its cross.
        units = {piece.unit for piece in pieces if piece.health or piece.shape == "cross"} - {None}
        figures = {piece.unit: piece for piece in pieces if piece.shape == "figure" and piece.unit in units}
        for piece in pieces:
            if piece.shape in TOKENS:
                self._draw_token(piece, figures.get(piece.unit))
            elif piece.shape == "cross" and (figure := figures.get(piece.unit)):
                self._write(self.region(piece.box), [SYMBOLS["cross"] + figure.text], f"bold {COLOURS[figure.tone][0]}")
            elif piece.shape not in ("burst", "arrow", "dashed") and not (
                piece.shape == "figure" and piece.unit in figures
            ):
                self._draw_other(piece)

    def _draw_token(self, piece: Piece, figure: Piece | None) -> None:
        place, colour = self.region(piece.box), COLOURS[piece.tone][0]
        name, style = SYMBOLS[piece.shape] + piece.text, f"bold {colour}"
        if piece.health is None and place.height > 1 and place.width > 3:
            self._draw_disc(piece, place.shrink((0, 1, 0, 1)), colour)
        elif piece.health is None:
            self._write(place, [piece.text or name], style)
        else:
            health = [f"{piece.health[0]}{gap}{figure.text}" for gap in (" ", "")] if figure else []
            health += [str(piece.health[0]), ""]
            if figure:
                style += f" on {COLOURS[figure.tone][1]}"
            if place.height == 1:
                ways = [*(f"{name} {each}" for each in health[:-1]), f"{name}{piece.health[0]}"]
                lines = [next((way for way in ways if cell_len(way) < place.width), name)]
            else:
                lines = [name, next(each for each in health if cell_len(each) <= place.width)]
                lines.append(bar(piece.health[0], max(1, piece.health[1]), max(1, place.width - 2))[0])
            self._write(place, lines, style)

    def _draw_disc(self, piece: Piece, place: Region, colour: str) -> None:
        """Draw a token that has room as a block of its colour. All but a square have their corners cut."""
        inside = "█" * max(0, place.width - 2)
        rows = [f"█{inside}█"] * place.height
        if piece.shape != "square":
            rows[0], rows[-1] = f"▄{inside}▄", f"▀{inside}▀"
        self._write(place, rows, colour)
        if piece.text:
            width, ink = min(place.width, cell_len(piece.text)), "#ffffff" if piece.tone == "black" else "#000000"
            x, y = place.x + (place.width - width) // 2, place.y + (place.height - 1) // 2
            self._canvas.put(x, y, piece.text, f"bold {ink} on {colour}", width)

    def _draw_other(self, piece: Piece) -> None:
        lines, (x, y, width, height), colour = piece.text.split("\n"), piece.box, COLOURS[piece.tone][0]
        if piece.shape in ("label", "caption"):
            height *= len(lines)
        place = self.region((x, y, self._scene.width - x if piece.shape == "label" else width, height))
        if not place:
            return
        if piece.shape in MARKS:
            self._write(place, [SYMBOLS[piece.shape]], f"bold {colour}")
        elif piece.shape == "card":
            self._canvas.frame(place, lines[0], lines[1:], style=colour)
        elif piece.shape == "back":
            self._canvas.frame(place, "", ["░" * (place.width - 4)] * (place.height - 2), style="dim")
        elif piece.shape in ("page", "label"):
            rows = [row for line in lines for row in wrapped(line, place.width - 1)]
            for row_y, row in zip(place.line_range, rows, strict=False):
                self._canvas.put(place.x + 1, row_y, row, colour)
            if len(rows) > place.height:
                self._canvas.put(
                    place.x + 1, place.bottom - 1, f" {len(rows) - place.height + 1} more lines ", MORE_STYLE
                )
        else:
            self._write(place, lines, f"bold {colour}" if piece.shape == "figure" else colour)

    def _paint(self, place: Region, colour: str) -> None:
        self._backgrounds.append((place, colour))
        for y in place.line_range:
            self._canvas.put(place.x, y, "", f"on {colour}", place.width)

    def _write(self, place: Region, lines: Sequence[str], style: str) -> None:
        """Write as many lines as fit in the middle of a region, on the background that is there."""
        lines = lines[: place.height] if place.width else ()
        for y, line in enumerate(lines, place.y + (place.height - len(lines)) // 2):
            if line:
                width = min(place.width, cell_len(line))
                x = place.x + (place.width - width) // 2
                behind = next(
                    (f"on {each} " for region, each in reversed(self._backgrounds) if region.contains(x, y)), ""
                )
                self._canvas.put(x, y, line, behind + style, width)


_PLAIN = ("", "grey", "")


def ground_colour(tone: str, row: int, column: int) -> str:
    """Return the background of a tile. Every second one is slightly darker, so that neighbours can be told apart."""
    eighths = 7 if (row + column) % 2 else 8
    return "#" + bytes(part * eighths // 8 for part in bytes.fromhex(COLOURS[tone][1][1:])).hex()
