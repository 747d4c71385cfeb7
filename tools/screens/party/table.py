"""Party's screen: the camp or a fight above a menu, and a summary after each fight."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Size

from fourheroes.core.games.party.rules import forced
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.events import Step
from fourheroes.projections import Names, counted
from fourheroes.projections.games.party.state import State
from fourheroes.tools.screens.app import Line, TableApp
from fourheroes.tools.screens.canvas import Canvas, window
from fourheroes.tools.screens.labels import short_names
from fourheroes.tools.screens.party.help import help_lines
from fourheroes.tools.screens.party.menus import Entry, Typed, camp_menu, fight_menu
from fourheroes.tools.screens.party.news import news
from fourheroes.tools.screens.party.record import FIGHTS, NAME_WIDTH, campaign_result, summary
from fourheroes.tools.screens.party.stage import Stage, wrapped

FEWEST_MENU_ROWS = 7
FEWEST_STAGE_ROWS = 8
TITLE_BAR = "bold on #33384a"


class Menu(NamedTuple):
    titles: list[str]
    """The titles of the parent menus, followed by this menu's own title."""

    entries: list[Entry]


class Table(TableApp[State]):
    KEYS = "number, or arrows and enter, or click   esc back"

    path: tuple[int, ...] = ()
    """The indices of the entries that lead to the open menu."""

    cursor = 0

    summaries_read = 0
    """The number of the latest fight whose summary the person has closed."""

    def on_load(self) -> None:
        self._fights = self.match.project(FIGHTS)

    @cached_property
    def tables(self) -> RuleTables:
        return RuleTables(self.view.opening.numbers)

    def _unit_names(self) -> Names:
        labels = short_names(self.units.values(), NAME_WIDTH)
        return Names({unit: labels[name] for unit, name in self.units.items()})

    def help(self) -> Iterable[Line]:
        return help_lines(self.tables, self.view)

    def news(self, step: Step) -> Iterable[Line]:
        return news(self.tables, self.view, step, self._unit_names())

    def verdict(self) -> str:
        who = "You" if self.people else "The party"
        return f"{who} won {self.view.won:,} of {counted(self.view.fights, 'fight')}."

    def result(self) -> Iterable[Line]:
        return campaign_result(self.tables, self.view, self._fights.value, self._unit_names())

    def drop_choices(self) -> None:
        self._close_menus()
        self._fights = self.match.project(FIGHTS)
        ended = [fight for fight in self._fights.value if fight.won is not None]
        self.summaries_read = min(self.summaries_read, len(ended))

    def _close_menus(self) -> None:
        self.path = ()
        self.cursor = 0

    def _shows_summary(self) -> bool:
        return self.view.turn is None and self.view.fights > self.summaries_read

    def _open_menu(self) -> Menu:
        view, names = self.view, self._unit_names()
        if self.over:
            return Menu(["The campaign is over"], [])
        if view.turn is None:
            titles, entries = ["In camp"], camp_menu(self.tables, view, names)
        elif forced(view) is None:
            titles, entries = [f"{names[view.turn]} acts"], fight_menu(self.tables, view, view.unit(view.turn), names)
        else:
            return Menu([f"{names[view.turn]} acts"], [])
        for place in self.path:
            entry = entries[place]
            assert isinstance(entry.leads_to, list)
            titles.append(entry.title)
            entries = entry.leads_to
        return Menu(titles, entries if self.people else [])

    def press(self, key: str) -> None:
        if self._shows_summary():
            if key in ("enter", "space", "escape"):
                self.summaries_read = self.view.fights
            return
        entries = self._open_menu().entries
        self.tell("")
        if key in ("up", "down") and entries:
            self.cursor = (self.cursor + (1 if key == "down" else -1)) % len(entries)
            self.tell(entries[self.cursor].in_full)
        elif key in ("escape", "left", "backspace") and self.path:
            self.cursor = self.path[-1]
            self.path = self.path[:-1]
        elif key in ("enter", "space", "right"):
            self._choose(entries, self.cursor)
        elif key.isdecimal():
            self._choose(entries, int(key) - 1)

    def _choose(self, entries: list[Entry], place: int) -> None:
        if not 0 <= place < len(entries):
            return
        self.cursor = place
        leads_to = entries[place].leads_to
        if leads_to is None:
            self.tell(entries[place].in_full)
        elif isinstance(leads_to, list):
            self.path += (place,)
            self.cursor = 0
        elif isinstance(leads_to, Typed):
            self.ask(leads_to.prompt, lambda answer: self._order(f"{leads_to.start} {answer}"), leads_to.suggestion)
        else:
            self._order(leads_to)

    def _order(self, command: str) -> None:
        # Points are spent one after another, so that menu stays open.
        if not command.startswith("spend"):
            self._close_menus()
        self.give(command)

    def draw(self, space: Size) -> Canvas:
        canvas = Canvas()
        if self._shows_summary():
            self._draw_summary(canvas, space)
            return canvas
        menu_rows = max(FEWEST_MENU_ROWS, space.height // 4)
        # A long status message makes the board shorter. The menu shrinks first, because it can scroll.
        menu_top = max(FEWEST_STAGE_ROWS, space.height - menu_rows - 1)
        stage = Stage(canvas, Size(space.width, menu_top), self.tables, self.view, self.console)
        if self.view.turn is None:
            stage.draw_camp()
        else:
            stage.draw_fight(self.recent)
        self._draw_menu(canvas, menu_top, space)
        return canvas

    def _draw_summary(self, canvas: Canvas, space: Size) -> None:
        lines = summary(self.tables, self.view, self._fights.value[self.view.fights - 1], self._unit_names())
        rows = wrapped(list(lines), space.width - 3, self.console)
        top = space.height - len(rows) - 2
        if top >= FEWEST_STAGE_ROWS:
            Stage(canvas, Size(space.width, top), self.tables, self.view, self.console).draw_camp()
        else:
            top = 0
        title = " Back to camp (Enter)" if self.people and not self.over else " After the fight"
        canvas.put(0, top, title, TITLE_BAR, width=space.width - 1, key="enter")
        for y, (text, style) in enumerate(rows, top + 1):
            canvas.put(1, y, text, style)

    def _draw_menu(self, canvas: Canvas, top: int, space: Size) -> None:
        titles, entries = self._open_menu()
        shown = window(self.cursor, max(1, space.height - top - 1), len(entries))
        more = f" {len(entries) - len(shown)} more ↑↓ " if len(shown) < len(entries) else ""
        canvas.put(0, top, f" {' > '.join(titles)}", TITLE_BAR, width=space.width - len(more), key="escape")
        canvas.put(space.width - len(more), top, more, f"yellow {TITLE_BAR}", key="down")
        if self.path and not entries:
            canvas.put(3, top + 1, "Nothing here yet. Esc goes back.", "dim", key="escape")
        has_columns = any(entry.details or entry.warning for entry in entries)
        labels = short_names([entry.title for entry in entries], space.width // 2 if has_columns else space.width - 7)
        title_width = max(map(cell_len, labels.values()), default=0)
        for y, place in enumerate(shown, top + 1):
            entry = entries[place]
            text = f"{place + 1:>2}. {set_cell_size(labels[entry.title], title_width)}"
            text = "  ".join(part for part in (text, entry.details, entry.warning) if part)
            style = _style_of(entry, is_chosen=place == self.cursor)
            tip = None if labels[entry.title] == entry.title else entry.in_full
            canvas.put(1, y, text, style, width=space.width - 2, key=str(place + 1), tip=tip)


def _style_of(entry: Entry, is_chosen: bool) -> str:
    if is_chosen:
        return "reverse"
    if not entry.warning:
        return ""
    return "dim" if entry.leads_to is None else "yellow"
