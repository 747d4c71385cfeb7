"""A position as text, for the terminal screen and the web page of a game that has no drawing of its own."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from fourheroes.core import AnyGame
from fourheroes.core.failures import FAILURES
from fourheroes.projections import copy_state
from fourheroes.projections.states.snapshot import as_lines


def lines_at_any_step(game: AnyGame, view: Any) -> Iterable[str]:
    """Return the lines of `seats.show` if the game has no secrets and that works, and else the view's fields."""
    if not game.has_secrets and game.seats.show is not None:
        # `show` is written for a seat that is to move, and may fail on a match that is over.
        with suppress(*FAILURES):
            return list(game.seats.show(copy_state(view)))
    return as_lines(view)
