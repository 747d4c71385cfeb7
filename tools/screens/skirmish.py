"""Skirmish on the full screen: pick a soldier and a direction, and see who was shot or healed."""

from fourheroes.core.skirmish.rules import DIRECTIONS, Move
from fourheroes.events.skirmish import ShotFired, SoldierHealed
from fourheroes.projections.skirmish.state import Soldier, State
from fourheroes.tools.screens.app import TableApp
from fourheroes.tools.screens.canvas import Canvas, window

SIDE, CELL = 8, 8
LOOKS = {1: ("▲", "#9cc4ff"), 2: ("▼", "#ffb09c")}
HURT, HEALED = "bold #ff8a80", "bold #8ef0a0"
PANEL = 4 + SIDE * CELL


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
    cursor: tuple[int, int] | None = None
    picked: Soldier | None = None

    def _own(self) -> list[Soldier]:
        return [soldier for soldier in self.view.soldiers if self.view.turn in (None, soldier.player)]

    def _cursor(self) -> tuple[int, int]:
        return self.cursor or next(((soldier.row, soldier.col) for soldier in self._own()), (0, 0))

    def press(self, key: str) -> None:
        row, col = self._cursor()
        if key in DIRECTIONS:
            target = row + DIRECTIONS[key][0], col + DIRECTIONS[key][1]
            if soldier := self.picked:
                self.picked, self.cursor = None, target if self.view.on_board(*target) else (row, col)
                self.give(str(Move(soldier.id, row, col, key, None if self.view.turn else soldier.player)))
            elif self.view.on_board(*target):
                self.cursor = target
        elif key in ("enter", "space") or key.startswith("cell "):
            self.cursor = cell = (int(key.split()[1]), int(key.split()[2])) if " " in key else (row, col)
            self.picked = next((soldier for soldier in self._own() if (soldier.row, soldier.col) == cell), None)
            self.tell(f"{self.picked.kind}: which way?" if self.picked else "None of your soldiers stands there.")
        elif key == "escape":
            self.picked = None
            self.tell("")

    def draw(self) -> Canvas:
        view, canvas, (at_row, at_col) = self.view, Canvas(2 * SIDE + 1), self._cursor()
        cells, cols = view.cells(), window(at_col, SIDE, view.cols)
        graves = {(shot.row, shot.col) for shot in self.recent if isinstance(shot, ShotFired) and shot.health <= 0}
        ways = {(at_row + rows, at_col + cols): way for way, (rows, cols) in DIRECTIONS.items() if self.picked}
        for x, col in enumerate(cols):
            canvas.put(3 + x * CELL, 0, f"{col:^{CELL}}", "dim")
        for y, row in enumerate(reversed(window(at_row, SIDE, view.rows))):
            canvas.put(0, 1 + 2 * y, f"{row:>2}", "dim")
            for x, col in enumerate(cols):
                soldier, here = cells.get((row, col)), (row, col) == (at_row, at_col) and not self.over
                way = None if soldier else ways.get((row, col))
                ground = "#6b5a14" if here else "#24452c" if way else ("#23262d", "#2e323b")[(row + col) % 2]
                lines = (
                    self._soldier(soldier) if soldier else [(way or "", ""), ("† dead" * ((row, col) in graves), HURT)]
                )
                if here:
                    lines[0] = f"[{lines[0][0]:^{CELL - 2}}]", lines[0][1]
                for below, (text, style) in enumerate(lines, 1 + 2 * y):
                    key = way or f"cell {row} {col}"
                    canvas.put(3 + x * CELL, below, text.center(CELL), f"white {style} on {ground}", CELL, key)
        self._armies(canvas)
        return canvas

    def _soldier(self, soldier: Soldier) -> list[tuple[str, str]]:
        lost = sum(e.damage for e in self.recent if isinstance(e, ShotFired) and e.target == soldier.id)
        healed = any(isinstance(e, SoldierHealed) and e.soldier == soldier.id for e in self.recent)
        mark, colour = LOOKS[soldier.player]
        name = f"{mark}{soldier.symbol}{' +' * healed}", HEALED if healed else f"bold {colour}"
        return [name, (f"{soldier.health} -{lost}", HURT) if lost else (str(soldier.health), "")]

    def _armies(self, canvas: Canvas) -> None:
        for player, (mark, colour) in LOOKS.items():
            y, left = 13 if player == 1 else 1, sum(soldier.player == player for soldier in self.view.soldiers)
            canvas.put(PANEL, y, f"{mark} Player {player}", f"bold {colour}")
            canvas.put(PANEL, y + 1, self.players[player - 1])
            canvas.put(PANEL, y + 2, f"{left} left")
            canvas.put(PANEL, y + 3, "TO MOVE" * (self.view.turn == player), f"bold {colour}")
