"""A skirmish in the viewer: the board with row 0 at the bottom, and this move's shots and healing."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events.skirmish import PLAYERS, ShotFired, SoldierHealed, SoldierMoved
from fourheroes.projections.scene import Piece, Scene
from fourheroes.projections.skirmish.state import Cell, Soldier, State

SHAPES = {1: "circle", 2: "square"}
TONES = {1: "blue", 2: "red"}
TILES = {".": ("", "grey", "")}
LARGEST_GRID = 200


def scene(state: State, events: Sequence[Event]) -> Scene:
    pieces: list[Piece] = []
    ground: tuple[str, ...] = ()
    if max(state.rows, state.cols) <= LARGEST_GRID:
        pieces.extend(_row_and_column_numbers(state))
        ground = tuple("." * state.cols for _ in range(state.rows))
    for event in events:
        pieces.extend(_marks(state, event))
    for soldier in state.soldiers:
        pieces.append(_token(state, soldier))
    return Scene(
        width=state.cols + 0.6,
        height=state.rows + 0.4,
        caption=f"Player {state.turn} to move" if state.turn else "The board",
        pieces=pieces,
        health={f"Player {player}": _total_health(state, player) for player in PLAYERS},
        legend=_legend(state),
        ground=ground,
        tiles=TILES,
    )


def _position(state: State, cell: Cell) -> tuple[int, int]:
    """Return a cell's x and y. Rows count from the bottom, and y from the top."""
    row, col = cell
    return col, state.rows - 1 - row


def _row_and_column_numbers(state: State) -> Iterator[Piece]:
    for row in range(state.rows):
        _, y = _position(state, (row, 0))
        yield Piece("label", state.cols + 0.1, y + 0.3, tone="grey", text=str(row), height=0.4)
    for col in range(state.cols):
        yield Piece("caption", col, state.rows, tone="grey", text=str(col), height=0.4)


def _marks(state: State, event: Event) -> Iterator[Piece]:
    if isinstance(event, SoldierMoved):
        x, y = _position(state, (event.row, event.col))
        yield Piece("burst", x, y, tone="yellow")
    elif isinstance(event, ShotFired):
        target = (event.row, event.col)
        yield _line(state, "arrow", "orange", start=state.by_id[event.shooter].cell, end=target)
        if event.health <= 0:
            x, y = _position(state, target)
            yield Piece("cross", x, y)
    elif isinstance(event, SoldierHealed):
        yield _line(state, "dashed", "green", start=state.by_id[event.medic].cell, end=state.by_id[event.soldier].cell)


def _line(state: State, shape: str, tone: str, start: Cell, end: Cell) -> Piece:
    start_x, start_y = _position(state, start)
    end_x, end_y = _position(state, end)
    return Piece(shape, start_x + 0.5, start_y + 0.5, tone, width=end_x - start_x, height=end_y - start_y)


def _token(state: State, soldier: Soldier) -> Piece:
    x, y = _position(state, soldier.cell)
    return Piece(
        shape=SHAPES[soldier.player],
        x=x,
        y=y,
        tone=TONES[soldier.player],
        text=soldier.symbol,
        health=(soldier.health, soldier.max_health),
        unit=soldier.id,
    )


def _total_health(state: State, player: int) -> int:
    return sum(soldier.health for soldier in state.soldiers_of(player))


def _legend(state: State) -> dict[str, Piece]:
    legend = {f"player {player}": Piece(SHAPES[player], 0, 0, TONES[player]) for player in PLAYERS}
    for kind in state.opening.numbers.kinds:
        legend[kind.name] = Piece("hexagon", 0, 0, "grey", kind.symbol)
    legend["moved"] = Piece("burst", 0, 0, "yellow")
    legend["killed"] = Piece("cross", 0, 0)
    legend["shot"] = Piece("arrow", 0, 0, "orange")
    legend["healing"] = Piece("dashed", 0, 0, "green")
    return legend
