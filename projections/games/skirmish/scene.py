"""A skirmish in the viewer: the board with row 0 at the bottom, and this move's shots and healing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fourheroes.events import Event, seat_name
from fourheroes.events.skirmish import PLAYERS, ShotFired, SoldierHealed, SoldierMoved
from fourheroes.projections import counted
from fourheroes.projections.games.skirmish.state import Cell, Soldier, State
from fourheroes.projections.scene import Piece, Scene

SHAPES = {1: "circle", 2: "square"}
TONES = {1: "blue", 2: "red"}
TILES = {".": ("", "grey", "")}
LARGEST_GRID = 200


def scene(state: State, events: Sequence[Event]) -> Scene:
    pieces = [piece for event in events for piece in _marks(state, event)]
    pieces += [_token(state, soldier) for soldier in state.soldiers]
    pieces += _health_changes(state, events)
    return Scene(
        width=state.cols,
        height=state.rows,
        caption=" against ".join(counted(len(state.soldiers_of(player)), "soldier") for player in PLAYERS),
        pieces=pieces,
        health={seat_name(state.opening.players, player): _total_health(state, player) for player in PLAYERS},
        legend=_legend(state),
        ground=("." * state.cols,) * state.rows if max(state.rows, state.cols) <= LARGEST_GRID else (),
        tiles=TILES,
        rulers="up",
    )


def marks_of(state: State, events: Sequence[Event]) -> list[Piece]:
    """Return the marks and figures of a move, without the soldiers. `state` is the state after the move."""
    return [*(piece for event in events for piece in _marks(state, event)), *_health_changes(state, events)]


def corner_of(state: State, cell: Cell) -> tuple[int, int]:
    """Return the x and y of a cell's top left corner. Rows count from the bottom, and y from the top."""
    row, col = cell
    return col, state.rows - 1 - row


def _health_changes(state: State, events: Sequence[Event]) -> Iterator[Piece]:
    """Yield a label for each soldier that was shot or healed, in its cell and away from the last arrow."""
    changes: Counter[tuple[int, Cell]] = Counter()
    sources: dict[int, Soldier] = {}
    for event in events:
        if isinstance(event, ShotFired):
            unit, cell, change, source = event.target, (event.row, event.col), -event.damage, event.shooter
        elif isinstance(event, SoldierHealed):
            unit, cell, change, source = event.soldier, state.by_id[event.soldier].cell, event.amount, event.medic
        else:
            continue
        changes[unit, cell] += change
        sources[unit] = state.by_id[source]
    for (unit, cell), change in changes.items():
        x, y = corner_of(state, cell)
        row, _ = cell
        top = 0.75 if sources[unit].row > row else 0
        yield Piece("figure", x, y + top, "green" if change > 0 else "red", f"{change:+}", height=1 - top, unit=unit)


def _marks(state: State, event: Event) -> Iterator[Piece]:
    if isinstance(event, SoldierMoved):
        x, y = corner_of(state, (event.row, event.col))
        yield Piece("burst", x, y, tone="yellow")
    elif isinstance(event, ShotFired):
        target = (event.row, event.col)
        yield _line(state, "arrow", "orange", start=state.by_id[event.shooter].cell, end=target)
        if event.health <= 0:
            x, y = corner_of(state, target)
            yield Piece("cross", x, y, unit=event.target)
    elif isinstance(event, SoldierHealed):
        yield _line(state, "dashed", "green", start=state.by_id[event.medic].cell, end=state.by_id[event.soldier].cell)


def _line(state: State, shape: str, tone: str, start: Cell, end: Cell) -> Piece:
    start_x, start_y = corner_of(state, start)
    end_x, end_y = corner_of(state, end)
    return Piece(shape, start_x + 0.5, start_y + 0.5, tone, width=end_x - start_x, height=end_y - start_y)


def _token(state: State, soldier: Soldier) -> Piece:
    (x, y), health = corner_of(state, soldier.cell), (soldier.health, soldier.max_health)
    return Piece(SHAPES[soldier.player], x, y, TONES[soldier.player], soldier.symbol, health=health, unit=soldier.id)


def _total_health(state: State, player: int) -> int:
    return sum(soldier.health for soldier in state.soldiers_of(player))


def _legend(state: State) -> dict[str, Piece]:
    names = {player: seat_name(state.opening.players, player, "player") for player in PLAYERS}
    legend = {names[player]: Piece(SHAPES[player], 0, 0, TONES[player]) for player in PLAYERS}
    for kind in state.opening.numbers.kinds:
        legend[kind.name] = Piece("hexagon", 0, 0, "grey", kind.symbol)
    legend["moved"] = Piece("burst", 0, 0, "yellow")
    legend["killed"] = Piece("cross", 0, 0)
    legend["shot"] = Piece("arrow", 0, 0, "orange")
    legend["healing"] = Piece("dashed", 0, 0, "green")
    return legend
