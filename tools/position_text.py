"""A position as text: for line mode, and as the scene of a game that draws none."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from fourheroes.core import AnyGame
from fourheroes.core.failures import FAILURES
from fourheroes.projections import Piece, Scene, copy_state
from fourheroes.projections.scene import TOKENS, TONES
from fourheroes.projections.text.fields import as_lines

MOST_LINES = 200
LONGEST_LINE = 300
WIDTH, HEIGHT = 14, 10
LETTERS = {tone: tone[0].upper() for tone in TONES} | {"black": "K", "grey": "E"}
"""Each tone has a letter of its own. B and G stand for blue and green."""


def text_scene(lines: Iterable[str]) -> Scene:
    text = "\n".join(line[:LONGEST_LINE] for line in islice(lines, MOST_LINES))
    return Scene(WIDTH, HEIGHT, pieces=[Piece("page", text=text, width=WIDTH, height=HEIGHT)], stretch=True)


def lines_of_state(game: AnyGame, state: Any, is_over: bool) -> Iterable[str]:
    """Return the lines of `Seats.show` if any reader may see them, and else the state's fields.

    `show` is written for a seat that is to move. So it is not used at the end, where it would ask for a move.
    """
    if game.seat_count and not game.has_secrets and not is_over and game.seats.show is not None:
        # A `show` that asks for a seat fails here too, as these lines are for every reader.
        with suppress(*FAILURES):
            return list(game.seats.show(copy_state(state)))
    return as_lines(state)


def scene_as_text(scene: Scene) -> Iterator[str]:
    """Yield a grid's rows, or else the text of each piece; and then the caption."""
    if scene.is_grid:
        yield from _grid_as_text(scene)
    else:
        yield from (piece.text.replace("\n", ", ") for piece in scene.pieces if piece.text)
    if scene.caption:
        yield scene.caption


def _grid_as_text(scene: Scene) -> Iterator[str]:
    """Show a token without a text by the letter of its tone."""
    cells = {
        (int(piece.y + piece.height / 2), int(piece.x + piece.width / 2)): piece.text or LETTERS[piece.tone]
        for piece in scene.pieces
        if piece.shape in TOKENS or (piece.text and piece.shape != "figure")
    }
    rows, columns = scene.labels
    width, margin = max(map(len, [".", *cells.values(), *columns])), max(map(len, rows), default=-1) + 1
    if columns:
        yield " " * margin + " ".join(label.ljust(width) for label in columns)
    for row in range(int(scene.height)):
        texts = (cells.get((row, column), ".").ljust(width) for column in range(int(scene.width)))
        yield (rows[row].ljust(margin) if rows else "") + " ".join(texts).rstrip()
