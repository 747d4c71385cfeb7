"""What a seat of a skirmish may choose. Nothing is hidden, so its view is a copy of the state."""

from fourheroes.core.skirmish.rules import legal_moves
from fourheroes.projections.skirmish.state import State


def legal(view: State) -> list[str]:
    return [str(move) for move in legal_moves(view, view.turn)]
