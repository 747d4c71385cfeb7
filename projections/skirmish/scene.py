"""A skirmish in the viewer: the board with row 0 at the bottom, and this move's shots and healing."""

from collections.abc import Sequence

from fourheroes.events import Event
from fourheroes.events.skirmish import ShotFired, SoldierHealed, SoldierMoved
from fourheroes.projections.scene import Piece, Scene
from fourheroes.projections.skirmish.state import Soldier, State

LOOKS = {1: ("circle", "blue"), 2: ("square", "red")}
TILES = {".": ("", "grey", "")}
LARGEST_GRID = 200


def scene(state: State, events: Sequence[Event]) -> Scene:
    def place(row: int, col: int) -> tuple[int, int]:
        return col, state.rows - 1 - row

    def line(shape: str, tone: str, start: Soldier, end: Soldier | ShotFired) -> Piece:
        (x, y), (to_x, to_y) = place(start.row, start.col), place(end.row, end.col)
        return Piece(shape, x + 0.5, y + 0.5, tone, width=to_x - x, height=to_y - y)

    ruled = max(state.rows, state.cols) <= LARGEST_GRID
    pieces = [
        Piece("label", state.cols + 0.1, place(row, 0)[1] + 0.3, "grey", str(row), 1, 0.4)
        for row in range(state.rows * ruled)
    ]
    pieces += [Piece("caption", col, state.rows, "grey", str(col), 1, 0.4) for col in range(state.cols * ruled)]
    for event in events:
        if isinstance(event, SoldierMoved):
            pieces.append(Piece("burst", *place(event.row, event.col), "yellow"))
        elif isinstance(event, ShotFired):
            pieces.append(line("arrow", "orange", state.by_id[event.shooter], event))
            pieces += [Piece("cross", *place(event.row, event.col))] * (event.health <= 0)
        elif isinstance(event, SoldierHealed):
            pieces.append(line("dashed", "green", state.by_id[event.medic], state.by_id[event.soldier]))
    for soldier in state.soldiers:
        (shape, tone), health = LOOKS[soldier.player], (soldier.health, soldier.max_health)
        pieces.append(Piece(shape, *place(soldier.row, soldier.col), tone, soldier.symbol, 1, 1, health, soldier.id))
    legend = {
        **{f"player {player}": Piece(shape, 0, 0, tone) for player, (shape, tone) in LOOKS.items()},
        **{kind.name: Piece("hexagon", 0, 0, "grey", kind.symbol) for kind in state.opening.numbers.kinds},
        "moved": Piece("burst", 0, 0, "yellow"),
        "killed": Piece("cross", 0, 0),
        "shot": Piece("arrow", 0, 0, "orange"),
        "healing": Piece("dashed", 0, 0, "green"),
    }
    totals = {f"Player {side}": sum(s.health for s in state.soldiers if s.player == side) for side in LOOKS}
    ground = ("." * state.cols,) * state.rows if ruled else ()
    caption = f"Player {state.turn} to move" if state.turn else "The board"
    return Scene(state.cols + 0.6, state.rows + 0.4, caption, pieces, totals, legend, ground, TILES)
