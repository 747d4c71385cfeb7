"""Party on the full screen: the camp or the two formations, above a menu."""

from typing import NamedTuple

from fourheroes.core.party.line_mode import describe_level, describe_stats
from fourheroes.core.party.rules import forced
from fourheroes.core.party.tables import RuleTables
from fourheroes.projections import counted
from fourheroes.projections.party.state import Character, State
from fourheroes.tools.screens.app import TableApp
from fourheroes.tools.screens.canvas import WIDTH, Canvas, bar, window
from fourheroes.tools.screens.party_menus import Entry, camp_menu, fight_menu

MENU_TOP = 10
MENU_ROWS = 6
RANK_WIDTH = 13
PARTY_COLOUR = "#9cc4ff"
MONSTER_COLOUR = "#ffb09c"
UNIT_ROWS = {1: (4,), 2: (2, 6), 3: (1, 4, 7)}
"""The row at which each unit is drawn, by the number of units that stand above each other."""


class Menu(NamedTuple):
    titles: list[str]
    """Those of the menus that lead here, and then its own."""

    entries: list[Entry]


class Table(TableApp[State]):
    KEYS = "number, or arrows and enter, or click   esc back"
    HELP = """\
Choose from the menu by its number, with the arrows and Enter, or by a click.
Esc goes back.

In camp, create members (before the first fight), spend points, hand out loot
and change formation; then pick a level of monsters. A lost fight ends nothing.

In a fight the fronts face each other in the middle, and ► marks who acts.
Melee needs the front rank and reaches only the enemy's. Fighters fight in
melee, and so does a ranger in front; mages reach everyone. Under a name stand
its HP, then its level (L) or its shield (+), its class and its mana (mp)."""

    path: tuple[int, ...] = ()
    """The entries that lead to the open menu."""

    cursor = 0

    def _open_menu(self) -> Menu:
        view = self.view
        if self.over or forced(view) is not None:
            return Menu(titles=[], entries=[])
        tables = RuleTables(view.opening.numbers)
        if view.turn is None:
            titles = ["In camp"]
            entries = camp_menu(tables, view)
        else:
            actor = view.unit(view.turn)
            titles = [f"{actor.name} acts"]
            entries = fight_menu(tables, view, actor)
        for place in self.path:
            entry = entries[place]
            assert isinstance(entry.leads_to, list)
            first_column = entry.text.split("  ")[0]
            titles.append(first_column)
            entries = entry.leads_to
        return Menu(titles, entries)

    def drop_choices(self) -> None:
        self.path = ()
        self.cursor = 0

    def press(self, key: str) -> None:
        entries = self._open_menu().entries
        if key == "down" and entries:
            self.cursor = (self.cursor + 1) % len(entries)
        elif key == "up" and entries:
            self.cursor = (self.cursor - 1) % len(entries)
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
        leads_to = entries[place].leads_to
        if isinstance(leads_to, list):
            self.path += (place,)
            self.cursor = 0
            return
        if leads_to.startswith("spend"):
            # Points are spent one after another, so that menu stays open.
            self.cursor = place
        else:
            self.path = ()
            self.cursor = 0
        self.give(leads_to)

    def draw(self) -> Canvas:
        canvas = Canvas(MENU_TOP + 1 + MENU_ROWS)
        if self.view.turn is None:
            self._draw_camp(canvas)
        else:
            self._draw_fight(canvas)
        self._draw_menu(canvas)
        return canvas

    def _draw_menu(self, canvas: Canvas) -> None:
        titles, entries = self._open_menu()
        canvas.put(0, MENU_TOP, f" {' > '.join(titles)}", "bold on #33384a", width=WIDTH, key="escape")
        for y, place in enumerate(window(self.cursor, MENU_ROWS, len(entries)), MENU_TOP + 1):
            style = "reverse" if place == self.cursor else ""
            canvas.put(1, y, f"{place + 1:>2}. {entries[place].text}", style, width=76, key=str(place + 1))
        if len(entries) > MENU_ROWS:
            canvas.put(78, MENU_TOP + MENU_ROWS, "↓", "bold", key="down")
        if titles and not entries:
            canvas.put(3, MENU_TOP + 1, "Nothing here yet. Esc goes back.", "dim", key="escape")

    def _draw_camp(self, canvas: Canvas) -> None:
        view = self.view
        tables = RuleTables(view.opening.numbers)
        heading = f"{view.won} of {counted(view.fights, 'fight')} won. Formation: {view.formation}, from the top"
        canvas.put(1, 0, heading, "bold")
        for y, member in zip(UNIT_ROWS[3], view.party, strict=True):
            canvas.put(1, y, member.name, f"bold {PARTY_COLOUR}", width=16)
            canvas.put(18, y, describe_level(tables, member))
            if member.points > 0:
                canvas.put(58, y, f"{counted(member.points, 'point')} to spend", "bold yellow")
            canvas.put(18, y + 1, describe_stats(tables, member))
            canvas.put(18, y + 2, ", ".join(member.items), "#a8f0b0")

    def _draw_fight(self, canvas: Canvas) -> None:
        view = self.view
        canvas.put(1, 0, f"Fight {view.fights}. Party: {view.formation}", f"bold {PARTY_COLOUR}")
        canvas.put(42, 0, f"Monsters: {view.monster_formation}", f"bold {MONSTER_COLOUR}")
        for y in range(1, MENU_TOP):
            canvas.put(39, y, "│", "dim")
        for member in view.party:
            self._draw_unit(canvas, member, 26 - member.rank * RANK_WIDTH, PARTY_COLOUR)
        for monster in view.monsters:
            self._draw_unit(canvas, monster, 41 + monster.rank * RANK_WIDTH, MONSTER_COLOUR)

    def _draw_unit(self, canvas: Canvas, unit: Character, x: int, colour: str) -> None:
        same_rank = [ally.id for ally in self.view.allies(unit) if ally.rank == unit.rank]
        y = UNIT_ROWS[len(same_rank)][same_rank.index(unit.id)]
        width = RANK_WIDTH - 1
        if not unit.standing:
            canvas.put(x, y, unit.name, "dim strike", width)
            canvas.put(x, y + 1, "fallen", "dim")
            return
        if unit.id == self.view.turn:
            canvas.put(x, y, f"►{unit.name}", f"bold {colour} reverse", width)
        else:
            canvas.put(x, y, unit.name, f"bold {colour}", width)
        bar_text, bar_style = bar(unit.hp, unit.max_hp, width=4)
        canvas.put(x, y + 1, bar_text, bar_style)
        health = f"{unit.hp}+{unit.shield}" if unit.shield > 0 else f"{unit.hp} L{unit.level}"
        canvas.put(x + 5, y + 1, health, width=RANK_WIDTH - 5)
        canvas.put(x, y + 2, f"{unit.kind} {unit.mana}mp", "dim", width)
