"""The default scene, for a game that draws none: its position as text."""

from itertools import islice
from typing import Any

from fourheroes.core import AnyGame
from fourheroes.projections.scene import Piece, Scene
from fourheroes.projections.states.snapshot import as_lines
from fourheroes.tools.position_text import lines_at_any_step

MOST_LINES = 200
LONGEST_LINE = 300
WIDTH, HEIGHT = 14, 10


def plain_scene(game: AnyGame, state: Any) -> Scene:
    """Show the position as line mode does if the game's view is its state, and else the state's fields."""
    lines = lines_at_any_step(game, state) if game.seat_count else as_lines(state)
    text = "\n".join(line[:LONGEST_LINE] for line in islice(lines, MOST_LINES))
    return Scene(WIDTH, HEIGHT, "", [Piece("page", 0, 0, "ink", text, WIDTH, HEIGHT)], {}, stretch=True)
