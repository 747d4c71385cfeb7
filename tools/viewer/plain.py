"""The scene of a game that draws none: its position as text."""

from contextlib import suppress
from itertools import islice
from typing import Any

from fourheroes.core import AnyGame
from fourheroes.core.failures import FAILURES
from fourheroes.projections import copy_state
from fourheroes.projections.scene import Piece, Scene
from fourheroes.projections.snapshot import as_lines

MOST_LINES = 200
LONGEST_LINE = 300
WIDTH, HEIGHT = 14, 10


def plain_scene(game: AnyGame, state: Any) -> Scene:
    """Show the position as line mode does if the game's view is its state, and else the state's fields."""
    lines = as_lines(state)
    if game.seat_count and not game.has_secrets and game.seats.show is not None:
        # `show` is written for a seat that is to move, and need not cope with a match that is over.
        with suppress(*FAILURES):
            lines = iter(list(game.seats.show(copy_state(state))))
    text = "\n".join(line[:LONGEST_LINE] for line in islice(lines, MOST_LINES))
    return Scene(WIDTH, HEIGHT, "", [Piece("page", 0, 0, "ink", text, WIDTH, HEIGHT)], {}, stretch=True)
