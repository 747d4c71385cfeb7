"""A skirmish in the viewer: the board with row 0 at the bottom, and this move's shots and healing."""

from collections.abc import Sequence

from fourheroes.events import Event
from fourheroes.events.skirmish import ShotFired, SoldierHealed, SoldierMoved
from fourheroes.projections.scene import Piece, Scene
from fourheroes.projections.skirmish.state import State

LOOKS = {1: ("circle", "blue"), 2: ("square", "red")}
TILES = {".": ("", "grey", "")}
LARGEST_GRID = 200


def scene(state: State, events: Sequence[Event]) -> Scene:
    def place(row: int, col: int) -> tuple[int, int]:
        return col, state.rows - 1 - row

    def line(shape: str, tone: str, start: int, end: int) -> list[Piece]:
        if start not in state.by_id or end not in state.by_id:
            return []
        (x, y), (to_x, to_y) = (place(state.by_id[unit].row, state.by_id[unit].col) for unit in (start, end))
        return [Piece(shape, x + 0.5, y + 0.5, tone, width=to_x - x, height=to_y - y)]

    pieces = []
    for event in events:
        if isinstance(event, SoldierMoved):
            pieces.append(Piece("burst", *place(event.row, event.col), "yellow"))
        elif isinstance(event, ShotFired):
            pieces += line("arrow", "orange", event.shooter, event.target)
        elif isinstance(event, SoldierHealed):
            pieces += line("dashed", "green", event.medic, event.soldier)
    for soldier in state.soldiers:
        (shape, tone), health = LOOKS[soldier.player], (soldier.health, soldier.max_health)
        pieces.append(Piece(shape, *place(soldier.row, soldier.col), tone, soldier.symbol, 1, 1, health, soldier.id))
    legend = {
        **{f"player {player}": Piece(shape, 0, 0, tone) for player, (shape, tone) in LOOKS.items()},
        **{kind.name: Piece("hexagon", 0, 0, "grey", kind.symbol) for kind in state.opening.numbers.kinds},
        "moved": Piece("burst", 0, 0, "yellow"),
        "shot": Piece("arrow", 0, 0, "orange"),
        "healing": Piece("dashed", 0, 0, "green"),
    }
    totals = {f"Player {side}": sum(s.health for s in state.soldiers if s.player == side) for side in LOOKS}
    ground = ("." * state.cols,) * state.rows if max(state.rows, state.cols) <= LARGEST_GRID else ()
    caption = f"{f'Player {state.turn} to move; r' if state.turn else 'R'}ow 0 is at the bottom"
    return Scene(state.cols, state.rows, caption, pieces, totals, legend, ground, TILES)
