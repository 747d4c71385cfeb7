"""The screen that fits any game: its scene, above a menu of the clicks that can come next."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rich.cells import cell_len
from textual.geometry import Region, Size

from fourheroes.projections import Piece
from fourheroes.tools.screens.app import Line, TableApp, View
from fourheroes.tools.screens.canvas import Canvas, window, wrapped
from fourheroes.tools.screens.click_path import ClickPath, Entry, nearest_in_direction
from fourheroes.tools.screens.labels import short_names
from fourheroes.tools.screens.scene_board import COLOURS, SYMBOLS, SceneBoard

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
LONGEST_LABEL = 40
NUMBERED = 9
MORE_IN_HELP = "? lists all"
TITLE_BAR = "bold on #33384a"
MADE, NEXT, POINTED = "#6b5a14", "#24452c", "#2f7d43"

KEYS = """\
Choose by a number, by a click, or with the arrows or Tab and then Enter or space.
Esc goes back by one choice, and t lets you type a command.
Click a unit to read about it."""


class Table(TableApp[View]):
    """The default screen. A game whose own board is better overrides `draw_board`, and keeps the menu."""

    KEYS = "number, arrows, enter, click   esc back   t type"
    MOST_MENU_ROWS = 4
    """The menu's greatest height in the smallest terminal."""

    cursor = 0
    _menu_rows = 1
    """The menu only grows, so that the board keeps its size from move to move."""

    @cached_property
    def path(self) -> ClickPath:
        return ClickPath()

    def help(self) -> Iterable[Line]:
        return [*KEYS.splitlines(), *((f"  {text}", style) for text, style in self._legend())]

    def _legend(self) -> list[tuple[str, str]]:
        """Return the text and the style of each entry of the legend that the terminal draws as a symbol."""
        return [
            (f"{piece.text or SYMBOLS[piece.shape]} {name}", COLOURS[piece.tone][0])
            for name, piece in self.scene.legend.items()
            if piece.shape in SYMBOLS and piece.shape != "burst"
        ]

    def begin_turn(self) -> None:
        depth = len(self.path.made)
        self.path.offer(self.choices)
        if len(self.path.made) != depth or not depth or self.cursor >= len(self.path.entries()):
            self.cursor = 0

    def _entries(self) -> list[Entry]:
        return [] if self.busy or self.over else self.path.entries()

    # Choosing.

    def press(self, key: str) -> None:
        entries, (word, _, number) = self._entries(), key.partition(" ")
        self.tell("")
        if key == "t" or (not entries and key in ("enter", "space")):
            self.ask("Your command", self.give)
        elif key in ("escape", "backspace") and self.path.made:
            last = self.path.made.pop()
            self.cursor = [entry.click.label for entry in self._entries()].index(last.label)
        elif word == "unit":
            self.tell(f"{self.units[int(number)]}: {'; '.join(self.figures(int(number)))}".removesuffix(": "))
        elif word == "first":
            self.path.made.clear()
            self._choose(self._entries(), int(number))
        elif word == "entry":
            self._click(entries, int(number))
        elif not entries:
            return
        elif key in ("enter", "space"):
            self._choose(entries, self.cursor)
        elif key in ARROWS and self.points_on_the_board(entries):
            self.cursor = nearest_in_direction(entries, self.cursor, *ARROWS[key])
        elif key in (*ARROWS, "tab", "shift+tab"):
            self.cursor = (self.cursor + (1 if key in ("down", "right", "tab") else -1)) % len(entries)
        elif key in (keys := _keys_of(entries)):
            self._choose(entries, keys.index(key))

    def points_on_the_board(self, entries: Sequence[Entry]) -> bool:
        """Tell whether the arrow keys go by the places on the board, and not by the order of the menu."""
        return all(entry.boxes for entry in entries)

    def _click(self, entries: list[Entry], place: int) -> None:
        """A move that has a preview is only shown at the first click, and is played at the second."""
        choice = entries[place].finishes
        if choice is not None and choice.pieces and place != self.cursor:
            self.cursor = place
        else:
            self._choose(entries, place)

    def _choose(self, entries: list[Entry], place: int) -> None:
        entry, self.cursor = entries[place], place
        if entry.finishes is not None:
            self.give(entry.finishes.command)
        else:
            self.path.made.append(entry.click)
            self.cursor = 0

    # Drawing.

    def draw(self, space: Size) -> Canvas:
        canvas, entries = Canvas(), self._entries()
        rows = self._menu_lines(entries, space.width - 2)
        has_hints = any(click.hint for choice in self.choices for click in choice.clicks)
        most = max(self.MOST_MENU_ROWS, space.height // 5)
        self._menu_rows = max(self._menu_rows, most if has_hints else len(rows))
        top = space.height - min(most, self._menu_rows) - 1
        self.draw_board(canvas, Size(space.width, top))
        self._draw_menu(canvas, Region(0, top, space.width, space.height - top), rows)
        return canvas

    def draw_board(self, canvas: Canvas, space: Size) -> None:
        scene, entries = self.scene, self._entries()
        pointed = entries[self.cursor] if entries else None
        made = [click.box for click in self.path.made if click.box] if entries else []
        centre = next(iter([*(pointed.boxes if pointed else ()), *made]), None) or _last_change(scene.pieces)
        self._draw_caption(canvas, space.width)
        board = SceneBoard(canvas, scene, Region(0, 1, space.width - 1, space.height - 1), centre)
        highlights = [(box, MADE) for box in made]
        highlights += [(box, NEXT) for entry in entries for box in entry.boxes if made and entry.is_legal]
        highlights += [(box, POINTED) for box in (pointed.boxes if pointed else ())]
        board.draw(pointed.finishes.pieces if pointed and pointed.finishes else (), highlights)
        # Later areas win: a click that can come next, over one that starts again, over looking at a unit.
        for piece in scene.pieces:
            if piece.unit is not None:
                canvas.clickable(board.region(piece.box), f"unit {piece.unit}")
        for word, each in ("first", self.path.entries([]) if made else []), ("entry", entries):
            for place, entry in enumerate(each):
                for box in entry.boxes:
                    canvas.clickable(board.region(box), f"{word} {place}")

    def _draw_caption(self, canvas: Canvas, width: int) -> None:
        """Write where the match stands, and as much of the legend as fits beside it. The help has all of it."""
        caption = "" if self.over else self.scene.caption
        canvas.put(1, 0, caption, "bold", min(width - 2, cell_len(caption)))
        x = cell_len(caption) + 4
        legend = self._legend()
        fits = x + cell_len("  ".join(text for text, _ in legend)) < width
        for place, (text, style) in enumerate(legend):
            if not fits and x + cell_len(f"{text}  {MORE_IN_HELP}" if place else text) >= width:
                canvas.put(x, 0, MORE_IN_HELP * (x + len(MORE_IN_HELP) < width), "dim")
                return
            canvas.put(x, 0, text, style)
            x += cell_len(text) + 2

    def _menu_lines(self, entries: list[Entry], width: int) -> list[list[tuple[int, str]]]:
        """Return the menu's rows, as the place and the text of each entry. Entries without hints share rows."""
        labels = short_names([entry.click.label for entry in entries], LONGEST_LABEL)
        label_width = max(map(cell_len, labels.values()), default=0)
        texts = []
        for entry, key in zip(entries, _keys_of(entries), strict=True):
            label = labels[entry.click.label]
            texts.append(f" {' ' if key in (None, label) else key} {label}{' ' * (label_width - cell_len(label))} ")
        if not any(entry.click.hint or labels[entry.click.label] != entry.click.label for entry in entries):
            across = max(1, width // (label_width + 5))
            return [list(enumerate(texts[start : start + across], start)) for start in range(0, len(texts), across)]
        rows = []
        for place, (entry, text) in enumerate(zip(entries, texts, strict=True)):
            is_cut = labels[entry.click.label] != entry.click.label
            hint = f"{entry.click.label}  {entry.click.hint}" if is_cut else entry.click.hint
            # The entry at the cursor has its whole hint. The others have what fits in one line.
            first, *rest = wrapped(hint, width - cell_len(text) - 1) if place == self.cursor else [entry.click.hint]
            rows += [[(place, f"{text} {first}")], *([(place, f"{' ' * cell_len(text)} {line}")] for line in rest)]
        return rows

    def _draw_menu(self, canvas: Canvas, area: Region, rows: list[list[tuple[int, str]]]) -> None:
        entries = self._entries()
        at_cursor = [y for y, row in enumerate(rows) if any(place == self.cursor for place, _ in row)] or [0]
        shown = window(
            min(at_cursor[0] + len(at_cursor) // 2, at_cursor[0] + (area.height - 1) // 2), area.height - 1, len(rows)
        )
        hidden = len(entries) - len({place for y in shown for place, _ in rows[y]})
        more = f" {hidden:,} more (Tab) " if hidden else ""
        title = " > ".join([self.title_of_menu(), *(click.label for click in self.path.made if entries)])
        canvas.put(0, area.y, f" {title}", TITLE_BAR, area.width - len(more), key="escape")
        canvas.put(area.width - len(more), area.y, more, f"yellow {TITLE_BAR}", key="tab")
        for y, row in enumerate(rows[shown.start : shown.stop], area.y + 1):
            x = 1
            for place, text in row:
                style = "reverse" if place == self.cursor else "" if entries[place].is_legal else "dim"
                canvas.put(x, y, text, style, min(cell_len(text), area.width - 2), key=f"entry {place}")
                x += cell_len(text) + 1

    def title_of_menu(self) -> str:
        if self.over:
            return "The match is over"
        if self.busy:
            return "Waiting"
        return f"Your turn, {self.units.player(self.seat, 'player')}" if len(self.players) > 1 else "Your turn"


def _keys_of(entries: Sequence[Entry]) -> list[str | None]:
    """Return each entry's key. A command that is a digit is its own key, so that the key 5 never plays "7"."""
    commands = [entry.finishes.command if entry.finishes else "" for entry in entries]
    if any(command.isdecimal() for command in commands):
        return [command if len(command) == 1 and command.isdecimal() else None for command in commands]
    return [str(place) if place <= NUMBERED else None for place in range(1, len(entries) + 1)]


def _last_change(pieces: Sequence[Piece]) -> tuple[float, float, float, float] | None:
    """Return the place that a large board shows while there is nothing to choose."""
    return next((piece.box for piece in pieces if piece.shape in ("burst", "figure")), None)
