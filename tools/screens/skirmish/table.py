"""The skirmish screen: its keys, the board, and the lines under the board."""

from collections.abc import Iterable
from functools import cached_property

from rich.cells import cell_len
from textual.geometry import Region, Size

from fourheroes.core.games.skirmish.guide import power
from fourheroes.core.games.skirmish.rules import DIRECTIONS, kinds_of, neighbour
from fourheroes.events import Step, player_at
from fourheroes.events.skirmish import PLAYERS
from fourheroes.projections import counted
from fourheroes.projections.games.skirmish.state import Cell, Soldier, State
from fourheroes.tools.screens.app import Line, TableApp
from fourheroes.tools.screens.canvas import Canvas
from fourheroes.tools.screens.grid import Grid
from fourheroes.tools.screens.labels import short_names
from fourheroes.tools.screens.skirmish.cells import CellLine, soldier_lines
from fourheroes.tools.screens.skirmish.outcomes import TOTALS, Option, Outcome, options_of
from fourheroes.tools.screens.skirmish.words import COLOURS, HURT_STYLE, MARKS, Words

SMALLEST_CELL = (5, 1)
LARGEST_CELL = (24, 10)
PANEL_LINES = 2
"""The number of lines under the board for the armies and the soldier at the cursor. Its moves follow if they fit."""

ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
CURSOR_BACKGROUND = "#6b5a14"
REACHABLE_BACKGROUND = "#24452c"
AIMED_BACKGROUND = "#2f7d43"
TARGET_BACKGROUND = "#8c2323"
CHECKERBOARD = ("#23262d", "#2e323b")


class Table(TableApp[State]):
    KEYS = "arrows point, aim   tab next   enter pick, move   esc drop"

    is_picked = False
    """Whether the soldier at the cursor is picked, so that the arrows aim its move."""

    aim: str | None = None

    @cached_property
    def _cursors(self) -> dict[int, Cell]:
        """Each seat has a cursor of its own."""
        return {}

    @cached_property
    def _words(self) -> Words:
        return Words(self.view.opening, self.people)

    def help(self) -> Iterable[Line]:
        return self._words.help()

    def news(self, step: Step) -> Iterable[Line]:
        return self._words.news(step)

    def result(self) -> Iterable[Line]:
        return self._words.result(self.view, self.match.project(TOTALS).value)

    # Choosing a move.

    def drop_choices(self) -> None:
        self._cursors.clear()
        self._drop()

    def press(self, key: str) -> None:
        if key in DIRECTIONS and self.is_picked:
            self._aim(key)
        elif key in DIRECTIONS:
            cell = neighbour(*self._cursor(), key)
            if self.view.on_board(*cell):
                self._point_at(cell)
        elif key in ("enter", "space") and self.aim is not None:
            self._aim(self.aim)
        elif key in ("enter", "space"):
            self._pick(self._cursor())
        elif key.startswith("cell "):
            _, row, col = key.split()
            self._pick((int(row), int(col)))
        elif key in ("tab", "shift+tab"):
            self._point_at_next(backwards=key == "shift+tab")
        elif key == "escape":
            self._point_at(self._cursor())

    def _own_soldiers(self) -> list[Soldier]:
        return self.view.soldiers if self.view.opening.board.free else self.view.soldiers_of(self.seat)

    def _cursor(self) -> Cell:
        """Return this seat's cursor. It starts on the seat's first soldier."""
        if self.seat not in self._cursors:
            soldiers = self._own_soldiers()
            if not soldiers:
                return 0, 0
            self._cursors[self.seat] = soldiers[0].cell
        return self._cursors[self.seat]

    def _options(self) -> dict[str, Option]:
        """Return the moves of the soldier at the cursor, if the person may move it now."""
        soldier = self.view.soldier_at(*self._cursor())
        if soldier is None or self.busy or self.over:
            return {}
        return options_of(self.view, soldier)

    def _drop(self) -> None:
        self.is_picked, self.aim = False, None

    def _point_at(self, cell: Cell) -> None:
        self._cursors[self.seat] = cell
        self._drop()
        self.tell("")

    def _point_at_next(self, backwards: bool) -> None:
        cells = sorted((soldier.cell for soldier in self._own_soldiers()), reverse=backwards)
        cursor = self._cursor()
        further = [cell for cell in cells if (cell < cursor if backwards else cell > cursor)]
        if cells:
            self._point_at((further or cells)[0])

    def _pick(self, cell: Cell) -> None:
        self._point_at(cell)
        if not any(soldier.cell == cell for soldier in self._own_soldiers()):
            self.tell("None of your soldiers stands there.")
        elif not self._options():
            self.tell("That soldier has no free cell to move to.")
        else:
            self.is_picked = True
            self.tell("Which way? An arrow shows what that move would hit.")

    def _aim(self, direction: str) -> None:
        """Preview a move, or play it if it is already being previewed."""
        option = self._options().get(direction)
        if option is None:
            self.aim = None
            self.tell(f"There is no free cell that way. Go {' or '.join(self._options())}.")
        elif direction != self.aim:
            self.aim = direction
            self.tell(f"Enter moves {direction} and {self._words.outcome(option.outcome)}.")
        else:
            self._point_at(neighbour(*self._cursor(), direction))
            self.give(str(option.move))

    # Drawing.

    def draw(self, space: Size) -> Canvas:
        canvas, options = Canvas(), self._options()
        lists_moves = 1 + self.view.rows + PANEL_LINES + len(DIRECTIONS) <= space.height
        panel_lines = PANEL_LINES + len(DIRECTIONS) if lists_moves else PANEL_LINES
        top = space.height - panel_lines
        region = Region(0, 0, space.width, top)
        grid = Grid.fit(
            region, self.view.rows, self.view.cols, self._cursor(), SMALLEST_CELL, LARGEST_CELL, upwards=True
        )
        grid.draw_edges(canvas)
        self._draw_cells(canvas, grid, options)
        self._draw_armies(canvas, top, space.width)
        if not self.over:
            self._draw_soldier(canvas, top + 1, space.width)
        if lists_moves:
            self._draw_options(canvas, top + PANEL_LINES, space.width, options)
        return canvas

    def _draw_cells(self, canvas: Canvas, grid: Grid, options: dict[str, Option]) -> None:
        soldiers, cursor = self.view.cells(), self._cursor()
        recent = Outcome.of(self.recent)
        aimed = options[self.aim].outcome if self.aim in options else Outcome.of([])
        graves = {wound.cell for wound in recent.wounds.values() if wound.health == 0}
        ways = {neighbour(*cursor, direction): direction for direction in options if self.is_picked}
        width, height = grid.cell_width, grid.cell_height
        for cell, x, y in grid.cells():
            row, col = cell
            soldier, lines, background = soldiers.get(cell), [], CHECKERBOARD[(row + col) % 2]
            if soldier is not None:
                lines = soldier_lines(soldier, width, height, recent, aimed)
                if soldier.id in aimed.wounds:
                    background = TARGET_BACKGROUND
                elif soldier.id in aimed.healed:
                    background = AIMED_BACKGROUND
            elif cell in ways:
                lines = [CellLine(ARROWS[ways[cell]], "bold")]
                background = AIMED_BACKGROUND if ways[cell] == self.aim else REACHABLE_BACKGROUND
            elif cell in graves:
                lines = [CellLine("†", HURT_STYLE)]
            if cell == cursor and not self.over:
                lines, background = lines or [CellLine("[ ]")], CURSOR_BACKGROUND
            above = (height - len(lines)) // 2
            lines = [CellLine("")] * above + lines + [CellLine("")] * (height - len(lines) - above)
            key, tip = ways.get(cell, f"cell {row} {col}"), soldier.kind if soldier else None
            for line_y, line in enumerate(lines, y):
                canvas.put(x, line_y, line.text.center(width), f"white {line.style} on {background}", width, key, tip)

    def _draw_armies(self, canvas: Canvas, y: int, width: int) -> None:
        """Draw each side's name and strength. The side to move is highlighted."""
        half = width // len(PLAYERS)
        names, figures = {}, {}
        for player in PLAYERS:
            soldiers = self.view.soldiers_of(player)
            names[player] = self.units.player(player)
            figures[player] = f"{counted(len(soldiers), 'soldier')}, {sum(each.health for each in soldiers):,} HP"
        labels = short_names(names.values(), max(4, half - max(map(cell_len, figures.values())) - 5))
        for player in PLAYERS:
            style = f"bold {COLOURS[player]}" + (" reverse" if self.view.turn == player else "")
            text = f" {MARKS[player]} {labels[names[player]]}: {figures[player]}"
            tip = f"{names[player]} ({self.players[player_at(player)]})"
            canvas.put(player_at(player) * half, y, text, style, half, tip=tip)

    def _draw_soldier(self, canvas: Canvas, y: int, width: int) -> None:
        soldier = self.view.soldier_at(*self._cursor())
        if soldier is not None:
            name = f"{MARKS[soldier.player]} {self._words.kinds[soldier.kind]}"
            does = power(kinds_of(self.view)[soldier.kind], self.view.behaviours)
            text = f" {name} {soldier.health}/{soldier.max_health}: {does}"
            canvas.put(0, y, text, COLOURS[soldier.player], width)

    def _draw_options(self, canvas: Canvas, top: int, width: int, options: dict[str, Option]) -> None:
        for y, (direction, option) in enumerate(options.items(), top):
            text = f" {ARROWS[direction]} {direction:<5} {self._words.outcome(option.outcome)}"
            style = f"bold white on {AIMED_BACKGROUND}" if direction == self.aim else ""
            canvas.put(0, y, text, style, width, key=direction if self.is_picked else None)
