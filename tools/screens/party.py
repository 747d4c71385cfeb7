"""Party on the full screen: the camp or the two formations, above a menu."""

from fourheroes.core.party.rules import forced
from fourheroes.core.party.seats import stats_of, xp_of
from fourheroes.core.party.sheet import Sheet
from fourheroes.projections.party.state import Character, State
from fourheroes.tools.screens.app import TableApp
from fourheroes.tools.screens.canvas import Canvas, bar, window
from fourheroes.tools.screens.party_menus import Entry, camp_menu, fight_menu

TOP, MENU, RANK = 10, 6, 13


class Table(TableApp):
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

    view: State
    path: tuple[int, ...] = ()
    """The entries that lead to the open menu."""

    cursor = 0

    def _menu(self) -> tuple[list[str], list[Entry]]:
        view, sheet = self.view, Sheet(self.view.opening.numbers)
        if self.over or forced(view):
            return [], []
        actor = None if view.turn is None else view.unit(view.turn)
        titles = [f"{actor.name} acts" if actor else "In camp"]
        entries = fight_menu(sheet, view, actor) if actor else camp_menu(sheet, view)
        for place in self.path:
            title, below = entries[place]
            assert isinstance(below, list)
            titles, entries = [*titles, title.split("  ")[0]], below
        return titles, entries

    def press(self, key: str) -> None:
        entries = self._menu()[1]
        if key in ("up", "down") and entries:
            self.cursor = (self.cursor + (1 if key == "down" else -1)) % len(entries)
        elif key in ("escape", "left", "backspace") and self.path:
            self.path, self.cursor = self.path[:-1], self.path[-1]
        elif key in ("enter", "space", "right") or key.isdecimal():
            place = int(key) - 1 if key.isdecimal() else self.cursor
            if 0 <= place < len(entries):
                self._choose(place, entries[place].leads_to)

    def _choose(self, place: int, leads_to: str | list[Entry]) -> None:
        if isinstance(leads_to, list):
            self.path, self.cursor = (*self.path, place), 0
            return
        # Points are spent one after another, so that menu stays open.
        self.path, self.cursor = (self.path, place) if leads_to.startswith("spend") else ((), 0)
        self.give(leads_to)

    def draw(self) -> Canvas:
        canvas = Canvas(TOP + 1 + MENU)
        (self._camp if self.view.turn is None else self._fight)(canvas)
        titles, entries = self._menu()
        canvas.put(0, TOP, f" {' > '.join(titles)}", "bold on #33384a", 80, "escape")
        for y, place in enumerate(window(self.cursor, MENU, len(entries)), TOP + 1):
            style = "reverse" if place == self.cursor else ""
            canvas.put(1, y, f"{place + 1:>2}. {entries[place].text}", style, 76, str(place + 1))
        if len(entries) > MENU:
            canvas.put(78, TOP + MENU, "↓", "bold", key="down")
        if titles and not entries:
            canvas.put(3, TOP + 1, "Nothing here yet. Esc goes back.", "dim", key="escape")
        return canvas

    def _camp(self, canvas: Canvas) -> None:
        view, sheet = self.view, Sheet(self.view.opening.numbers)
        canvas.put(1, 0, f"{view.won} of {view.fights} fight(s) won. Formation: {view.formation}, from the top", "bold")
        for y, member in zip((1, 4, 7), view.party, strict=True):
            canvas.put(1, y, member.name, "bold #9cc4ff", 16)
            canvas.put(18, y, f"level {member.level} {member.kind}, {xp_of(sheet, member)}")
            canvas.put(58, y, f"{member.points} point(s) to spend" * bool(member.points), "bold yellow")
            canvas.put(
                18, y + 1, f"{sheet.max_hp(member)} HP, {sheet.max_mana(member)} mana; {stats_of(sheet, member)}"
            )
            canvas.put(18, y + 2, ", ".join(member.items), "#a8f0b0")

    def _fight(self, canvas: Canvas) -> None:
        view = self.view
        canvas.put(1, 0, f"Fight {view.fights}. Party: {view.formation}", "bold #9cc4ff")
        canvas.put(42, 0, f"Monsters: {view.monster_formation}", "bold #ffb09c")
        for y in range(1, TOP):
            canvas.put(39, y, "│", "dim")
        for side in view.party, view.monsters:
            for unit in side:
                peers = [each.id for each in side if each.rank == unit.rank]
                x = 41 + unit.rank * RANK if unit.is_monster else 26 - unit.rank * RANK
                self._unit(canvas, x, {1: (4,), 2: (2, 6), 3: (1, 4, 7)}[len(peers)][peers.index(unit.id)], unit)

    def _unit(self, canvas: Canvas, x: int, y: int, unit: Character) -> None:
        colour, acts = "#ffb09c" if unit.is_monster else "#9cc4ff", unit.id == self.view.turn
        style = f"bold {colour}{' reverse' * acts}" if unit.standing else "dim strike"
        canvas.put(x, y, f"{'►' * acts}{unit.name}", style, RANK - 1)
        if not unit.standing:
            canvas.put(x, y + 1, "fallen", "dim")
            return
        canvas.put(x, y + 1, *bar(unit.hp, unit.max_hp, 4))
        canvas.put(x + 5, y + 1, f"{unit.hp}{f'+{unit.shield}' if unit.shield else f' L{unit.level}'}", width=RANK - 5)
        canvas.put(x, y + 2, f"{unit.kind} {unit.mana}mp", "dim", RANK - 1)
