"""The legal commands of a seat in skirmish. Nothing is hidden, so a seat's view is a copy of the state."""

from fourheroes.core.games.skirmish.rules import legal_moves, open_directions
from fourheroes.projections.games.skirmish.state import State


def legal(view: State) -> list[str]:
    """Return the text of each legal move. With alternate turns, each soldier's cell is formatted only once."""
    if view.turn is None:
        return [str(move) for move in legal_moves(view, None)]
    commands = []
    for soldier, directions in open_directions(view, view.turn):
        cell = f"{soldier.row} {soldier.col}"
        for direction in directions:
            commands.append(f"{cell} {direction}")
    return commands
