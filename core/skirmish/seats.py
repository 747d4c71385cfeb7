"""What a skirmish's players see, which is everything."""

from collections.abc import Iterator

from fourheroes.core.skirmish.rules import moves
from fourheroes.projections.skirmish.state import State

HELP = """\
A move is ROW COL DIRECTION, such as 1 2 up. With free turns the player comes first: 2 6 2 down.
Up is row + 1, down is row - 1, right is column + 1, left is column - 1.
A cell shows player, kind and health. After its move a soldier acts:
  F  FootSoldier shoots the nearest enemy         FC  FootCommander: then all FootSoldiers
  S  Sniper shoots the healthiest enemy           SC  SniperCommander: then all Snipers
  P  Paramedic heals the allies around it         PC  ParamedicCommander: then all Paramedics"""

LARGEST_DRAWN = 20


def legal(view: State) -> list[str]:
    return [str(move) for move in moves(view, view.turn)]


def show(view: State) -> Iterator[str]:
    labels = {cell: f"{s.player}{s.symbol:<2} {s.health}" for cell, s in view.cells().items()}
    if max(view.rows, view.cols) > LARGEST_DRAWN:
        yield from (f"{row} {col}: {label}" for (row, col), label in sorted(labels.items()))
    else:
        for row in reversed(range(view.rows)):
            yield f"{row:>2} |" + "|".join(f"{labels.get((row, col), '   .'):<8}" for col in range(view.cols)) + "|"
        yield "    " + " ".join(f"{col:^8}" for col in range(view.cols)).rstrip()
    yield f"Player {view.turn} to move: ROW COL DIRECTION" if view.turn else "Move: PLAYER ROW COL DIRECTION"
