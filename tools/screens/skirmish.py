"""Skirmish on the full screen: pick a soldier and a direction, and see who was shot or healed."""

from typing import NamedTuple

from rich.text import Text

from fourheroes.core.skirmish.rules import DIRECTIONS, Move, neighbour
from fourheroes.events import player_at
from fourheroes.events.skirmish import PLAYERS, ShotFired, SoldierHealed
from fourheroes.projections.skirmish.state import Cell, Soldier, State
from fourheroes.tools.screens.app import TableApp
from fourheroes.tools.screens.canvas import WIDTH, Canvas, window

CELLS_SHOWN = 8
"""How many rows and columns fit on the screen. A larger board scrolls."""

CELL_WIDTH = 8
CELL_HEIGHT = 2
BOARD_X = 3
BOARD_Y = 1
PANEL_X = BOARD_X + CELLS_SHOWN * CELL_WIDTH + 1
BOARD_END_Y = BOARD_Y + CELLS_SHOWN * CELL_HEIGHT
NAME_WIDTH = WIDTH - PANEL_X - 2
NAME_LINES = 5

MARKS = {1: "▲", 2: "▼"}
COLOURS = {1: "#9cc4ff", 2: "#ffb09c"}
HURT_STYLE = "bold #ff8a80"
HEALED_STYLE = "bold #8ef0a0"
CURSOR_BACKGROUND = "#6b5a14"
REACHABLE_BACKGROUND = "#24452c"
DARK_BACKGROUND = "#23262d"
LIGHT_BACKGROUND = "#2e323b"


class _Line(NamedTuple):
    text: str
    style: str = ""


class Table(TableApp):
    KEYS = "arrows point   enter pick, then an arrow moves   esc drop"
    HELP = """\
Point at a soldier with the arrows and pick it with Enter, or click it.
Then an arrow, or a click on a cell beside it, moves it, and it acts:

  F   FootSoldier: shoots the nearest enemy
  S   Sniper: shoots the enemy with the most health
  P   Paramedic: heals the allies around it
  FC, SC, PC   Commanders: act, and then so do all their kind

▲ is player 1 and ▼ player 2. Under a soldier stand its health, and what it
lost since your last move; + means healed. A player with no soldiers loses."""

    view: State
    cursor: Cell | None = None
    picked: Soldier | None = None

    def _own_soldiers(self) -> list[Soldier]:
        if self.view.turn is None:
            return self.view.soldiers
        return self.view.soldiers_of(self.view.turn)

    def _cursor(self) -> Cell:
        """Return the cursor's cell. Until it is moved, it rests on the player's first soldier."""
        if self.cursor is not None:
            return self.cursor
        soldiers = self._own_soldiers()
        return soldiers[0].cell if soldiers else (0, 0)

    def drop_choices(self) -> None:
        self.cursor = self.picked = None

    def press(self, key: str) -> None:
        if key in DIRECTIONS:
            self._step(key)
        elif key in ("enter", "space"):
            self._pick(self._cursor())
        elif key.startswith("cell "):
            _, row, col = key.split()
            self._pick((int(row), int(col)))
        elif key == "escape":
            self.picked = None
            self.tell("")

    def _step(self, direction: str) -> None:
        """Move the cursor, and with it the soldier that is picked."""
        row, col = self._cursor()
        to_row, to_col = neighbour(row, col, direction)
        if self.view.on_board(to_row, to_col):
            self.cursor = (to_row, to_col)
        soldier = self.picked
        if soldier is not None:
            self.picked = None
            named_player = soldier.player if self.view.turn is None else None
            self.give(str(Move(soldier.id, row, col, direction, named_player)))

    def _pick(self, cell: Cell) -> None:
        self.cursor = cell
        for soldier in self._own_soldiers():
            if soldier.cell == cell:
                self.picked = soldier
                self.tell(f"{soldier.kind}: which way?")
                return
        self.picked = None
        self.tell("None of your soldiers stands there.")

    def draw(self) -> Canvas:
        canvas = Canvas(BOARD_END_Y)
        self._draw_board(canvas)
        for player in PLAYERS:
            self._draw_panel(canvas, player)
        return canvas

    def _draw_board(self, canvas: Canvas) -> None:
        cursor_row, cursor_col = self._cursor()
        rows = window(cursor_row, CELLS_SHOWN, self.view.rows)
        cols = window(cursor_col, CELLS_SHOWN, self.view.cols)
        x_by_col = {col: BOARD_X + place * CELL_WIDTH for place, col in enumerate(cols)}
        y_by_row = {row: BOARD_Y + place * CELL_HEIGHT for place, row in enumerate(reversed(rows))}
        soldiers = self.view.cells()
        for col, x in x_by_col.items():
            canvas.put(x, 0, f"{col:^{CELL_WIDTH}}", "dim")
        for row, y in y_by_row.items():
            canvas.put(0, y, f"{row:>2}", "dim")
            for col, x in x_by_col.items():
                self._draw_cell(canvas, x, y, (row, col), soldiers.get((row, col)))

    def _draw_cell(self, canvas: Canvas, x: int, y: int, cell: Cell, soldier: Soldier | None) -> None:
        row, col = cell
        if soldier is None:
            direction = self._direction_to(cell)
            top = _Line(direction or "")
            bottom = _Line("† dead" if self._someone_died_on(cell) else "", HURT_STYLE)
        else:
            direction = None
            top = self._name_line(soldier)
            bottom = self._health_line(soldier)

        if cell == self._cursor() and not self.over:
            background = CURSOR_BACKGROUND
            top = _Line(f"[{top.text:^{CELL_WIDTH - 2}}]", top.style)
        elif direction is not None:
            background = REACHABLE_BACKGROUND
        elif (row + col) % 2 == 0:
            background = DARK_BACKGROUND
        else:
            background = LIGHT_BACKGROUND

        key = direction or f"cell {row} {col}"
        for line_y, line in enumerate([top, bottom], y):
            style = f"white {line.style} on {background}"
            canvas.put(x, line_y, line.text.center(CELL_WIDTH), style, width=CELL_WIDTH, key=key)

    def _direction_to(self, cell: Cell) -> str | None:
        """Return the direction that takes the picked soldier to a cell, or None if there is none."""
        if self.picked is None:
            return None
        row, col = self._cursor()
        for direction in DIRECTIONS:
            if neighbour(row, col, direction) == cell:
                return direction
        return None

    def _recent_shots(self) -> list[ShotFired]:
        return [event for event in self.recent if isinstance(event, ShotFired)]

    def _someone_died_on(self, cell: Cell) -> bool:
        return any(shot.health <= 0 and (shot.row, shot.col) == cell for shot in self._recent_shots())

    def _name_line(self, soldier: Soldier) -> _Line:
        name = f"{MARKS[soldier.player]}{soldier.symbol}"
        if any(isinstance(event, SoldierHealed) and event.soldier == soldier.id for event in self.recent):
            return _Line(f"{name} +", HEALED_STYLE)
        return _Line(name, f"bold {COLOURS[soldier.player]}")

    def _health_line(self, soldier: Soldier) -> _Line:
        lost = sum(shot.damage for shot in self._recent_shots() if shot.target == soldier.id)
        if lost > 0:
            return _Line(f"{soldier.health} -{lost}", HURT_STYLE)
        return _Line(str(soldier.health))

    def _draw_panel(self, canvas: Canvas, player: int) -> None:
        """Draw player 1's panel at the bottom, and player 2's at the top. A long name takes more lines."""
        style = f"bold {COLOURS[player]}"
        name = Text(self.names.put_in(f"Player {player}")).wrap(self.console, NAME_WIDTH)
        first, *rest = [line.plain for line in name[:NAME_LINES]]
        lines = [
            _Line(f"{MARKS[player]} {first}", style),
            *(_Line(f"  {line}", style) for line in rest),
            _Line(self.players[player_at(player)]),
            _Line(f"{len(self.view.soldiers_of(player))} left"),
            _Line("TO MOVE" if self.view.turn == player else "", style),
        ]
        top = BOARD_END_Y - len(lines) if player == 1 else BOARD_Y
        for y, line in enumerate(lines, top):
            canvas.put(PANEL_X, y, line.text, line.style)
