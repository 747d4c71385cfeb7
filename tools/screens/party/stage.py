"""The upper part of party's board: the members in camp, or the two sides of a fight."""

from rich.cells import cell_len
from textual.geometry import Region, Size

from fourheroes.core.games.party.battle import in_front
from fourheroes.core.games.party.line_mode import (
    abilities,
    describe_level,
    describe_stats,
    describe_worn_item,
    turn_order,
    why_useless,
)
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.events import Event
from fourheroes.events.party import FORMATIONS, STATS, DamageDealt, UnitHealed
from fourheroes.projections import counted
from fourheroes.projections.games.party.formation import formation_picture, formation_rules
from fourheroes.projections.games.party.state import Character, State
from fourheroes.tools.screens.app import Line
from fourheroes.tools.screens.canvas import Canvas, bar, wrapped
from fourheroes.tools.screens.labels import short_names

PARTY_COLOUR = "#9cc4ff"
MONSTER_COLOUR = "#ffb09c"
HELPED = "#a8f0b0"
MANA_COLOUR = "#6cb6ff"
CARD = "on #23262e"
LINES_FOR_COLUMNS = 13
"""With at least this many lines, each member in camp has a column of its own."""

StyledLine = tuple[str, str]


def _wrapped_lines(lines: list[Line], width: int) -> list[StyledLine]:
    found = []
    for line in lines:
        text, style = (line, "") if isinstance(line, str) else line
        found += [(part, style) for part in wrapped(text, width)]
    return found


class Stage:
    """A renderer that draws the units at the top of a canvas, with as much detail as fits."""

    def __init__(self, canvas: Canvas, space: Size, tables: RuleTables, view: State) -> None:
        self.canvas = canvas
        self.space = space
        self.tables = tables
        self.view = view

    def draw(self, recent: list[Event]) -> None:
        """Draw the camp or the fight, and under it the rules that follow from the formation."""
        view, is_fighting = self.view, self.view.turn is not None
        rules = "; ".join(formation_rules(view.party, view.formation, self.tables.numbers.column, is_fighting))
        # The six cards of a fight leave room for only one line.
        lines = [rules] if is_fighting else [*wrapped(rules, self.space.width - 2), ""][:2]
        self.space -= (0, len(lines))
        for y, line in enumerate(lines, self.space.height):
            self.canvas.put(1, y, line, "yellow", width=self.space.width - 2)
        if is_fighting:
            self._draw_fight(recent)
        else:
            self._draw_camp()

    def _draw_camp(self) -> None:
        view, (width, height) = self.view, self.space
        heading = f"{view.won:,} of {counted(view.fights, 'fight')} won" if view.fights > 0 else "No fights yet"
        if view.opening.fights is not None:
            heading += f", {view.opening.fights - view.fights:,} to go"
        self.canvas.put(1, 0, f"{heading}. {formation_picture(view.party, view.formation)}", "bold", width - 2)
        for place, member in enumerate(view.party):
            if height >= LINES_FOR_COLUMNS:
                column = (width - 1) // 3
                self._draw_member_column(member, Region(1 + place * column, 2, column - 1, height - 3))
            else:
                rows = max(2, (height - 1) // 3)
                self._draw_member_row(member, Region(1, 1 + place * rows, width - 2, rows))

    def _draw_member_row(self, member: Character, area: Region) -> None:
        x, y, name_width = area.x, area.y, area.width - 56
        self._put_name(member, x, y, name_width)
        self.canvas.put(x + name_width + 1, y, describe_level(self.tables, member))
        if member.points > 0:
            self.canvas.put(area.right - 19, y, f"{counted(member.points, 'point')} to spend".rjust(19), "bold yellow")
        stats = f"  {describe_stats(self.tables, member)}"
        self.canvas.put(x, y + 1, stats, width=area.width)
        worn = self.tables.worn_items(member)
        useless = [item for item in worn if why_useless(self.tables, member, item)]
        items = [f"{item.name} (no effect)" for item in useless] + [item.name for item in worn if item not in useless]
        left = x + len(stats) + 2
        if left < area.right:
            self.canvas.put(left, y + 1, ", ".join(items), "yellow" if useless else HELPED, width=area.right - left)

    def _draw_member_column(self, member: Character, area: Region) -> None:
        tables, width = self.tables, area.width - 2
        rank = FORMATIONS[self.view.formation][self.view.party.index(member)]
        lines: list[Line] = [describe_level(tables, member)]
        if member.level < tables.numbers.highest_level:
            start, goal = tables.xp_to_reach(member.level), tables.xp_to_reach(member.level + 1)
            lines.append((bar(member.xp - start, goal - start, width)[0], "yellow"))
        lines.append(f"{tables.max_hp(member)} HP, {tables.max_mana(member)} mana, {'behind' if rank else 'in front'}")
        lines.append((f"{counted(member.points, 'point')} to spend", "bold yellow" if member.points > 0 else "dim"))
        for item in tables.worn_items(member):
            style = "yellow" if why_useless(tables, member, item) else HELPED
            lines.append((describe_worn_item(tables, member, item), style))
        highest = max(1, *(tables.stat(ally, stat) for ally in self.view.party for stat in STATS))
        for stat in STATS:
            value = tables.stat(member, stat)
            lines.append((f"{stat} {value:>3} {bar(value, highest, width - 10)[0]}", PARTY_COLOUR))
        lines.append("")
        for ability in abilities(tables, self.view, member):
            if ability.needs:
                lines.append((f"{ability.name}: {ability.needs}", "dim"))
            else:
                lines += [(ability.name, "bold"), f" {ability.effect}"]
        self._put_name(member, area.x, area.y, area.width)
        self._fill_card(Region(area.x, area.y + 1, area.width, area.height - 1), lines)

    def _draw_fight(self, recent: list[Event]) -> None:
        """Draw both sides, with their front ranks in the middle. `recent` gives each unit's latest change in HP."""
        view, (width, height) = self.view, self.space
        middle, rank_step, rows = width // 2, width // 32, max(2, (height - 2) // 3)
        card_width = middle - 2 - 2 * rank_step
        card_height = rows if rows <= 3 else rows - 1
        self.canvas.put(1, 0, f"Fight {view.fights}. Party: {view.formation}", f"bold {PARTY_COLOUR}")
        self.canvas.put(middle + 2, 0, f"Monsters: {view.monster_formation}", f"bold {MONSTER_COLOUR}")
        for y in range(1, 1 + 3 * rows):
            self.canvas.put(middle, y, "│", "dim")
        for place, (member, monster) in enumerate(zip(view.party, view.monsters, strict=True)):
            y = 1 + place * rows
            member_x = middle - 1 - card_width - member.rank * rank_step
            monster_x = middle + 2 + monster.rank * rank_step
            for unit, x in (member, member_x), (monster, monster_x):
                self._draw_fighting_unit(unit, Region(x, y, card_width, card_height), _health_change(recent, unit.id))
        self._draw_turns(height - 1)

    def _draw_fighting_unit(self, unit: Character, area: Region, change: int) -> None:
        x, y, width, height = area
        position = "front" if in_front(self.view, unit) else "back"
        role = f" L{unit.level} {unit.kind}, {position} " if unit.standing else " "
        self._put_name(unit, x, y, width - len(role))
        self.canvas.put(area.right - len(role), y, role, CARD)
        body = Region(x, y + 1, width, height - 1)
        if not unit.standing:
            self._fill_card(body, [("dead" if unit.is_monster else "fallen", "dim")])
            return
        health = f"{unit.hp}/{unit.max_hp} HP"
        if unit.shield > 0:
            health += f" +{unit.shield} shield" if height > 2 else f" [{unit.shield}]"
        if height > 2:
            self._fill_card(body, self._details(unit, health, body))
        else:
            figures = f"{health} {unit.mana} mana"
            bar_width = max(0, min(width - 26, width - 7 - len(figures)))
            bar_text, bar_style = bar(unit.hp, unit.max_hp, bar_width)
            self.canvas.put(x, y + 1, f" {' ' * bar_width} {figures}", CARD, width=width)
            self.canvas.put(x + 1, y + 1, bar_text, f"{bar_style} {CARD}")
        if change != 0:
            text = f"{change:+} "
            self.canvas.put(area.right - len(text), y + 1, text, f"bold {'red' if change < 0 else 'green'} {CARD}")

    def _details(self, unit: Character, health: str, body: Region) -> list[Line]:
        """Return the lines of a large card: health and mana, and each further detail that fits completely."""
        tables, width = self.tables, body.width - 2
        most_mana = tables.max_mana(unit)
        bar_text, bar_style = bar(unit.hp, unit.max_hp, width)
        if body.height < 4:
            return [f"{health}, {unit.mana} mana", (bar_text, bar_style)]
        lines: list[Line] = [(health, "bold")]
        lines += [(bar_text.replace("■", "█"), bar_style)] * (2 if body.height >= 9 else 1)
        lines += [f"{unit.mana}/{most_mana} mana", (bar(unit.mana, max(1, most_mana), width)[0], MANA_COLOUR)]
        usable = [ability.name for ability in abilities(tables, self.view, unit) if not ability.needs]
        extras: list[Line] = [(f"Wears {', '.join(unit.items)}", HELPED)] if unit.items else []
        extras += [f"Can use: {', '.join(usable)}", " ".join(f"{stat} {tables.stat(unit, stat)}" for stat in STATS)]
        for extra in extras:
            if len(_wrapped_lines([*lines, extra], width)) <= body.height:
                lines.append(extra)
        return lines

    def _draw_turns(self, y: int) -> None:
        order = turn_order(self.view)
        everyone = [unit.name for unit in self.view.party + self.view.monsters]
        names = short_names(everyone, (self.space.width - 7) // len(order) - 2)
        self.canvas.put(1, y, "Turns", "bold")
        x = 7
        for unit in order:
            text = f"{'►' if unit.id == self.view.turn else '→'}{names[unit.name]} "
            self.canvas.put(x, y, text, _colour(unit), tip=unit.name)
            x += cell_len(text)

    def _put_name(self, unit: Character, x: int, y: int, width: int) -> None:
        name = short_names([ally.name for ally in self.view.allies(unit)], width - 1)[unit.name]
        if not unit.standing:
            text, style = f" {name}", f"dim strike {CARD}"
        elif unit.id == self.view.turn:
            text, style = f"►{name}", f"bold reverse {_colour(unit)}"
        else:
            text, style = f" {name}", f"bold {_colour(unit)} {CARD}"
        self.canvas.put(x, y, text, style, width=width, tip=None if name == unit.name else unit.name)

    def _fill_card(self, area: Region, lines: list[Line]) -> None:
        rows = _wrapped_lines(lines, area.width - 2)
        if len(rows) > area.height:
            rows[area.height - 1 :] = [("… ? shows the rest", "dim")]
        rows += [("", "")] * (area.height - len(rows))
        for y, (text, style) in enumerate(rows, area.y):
            self.canvas.put(area.x, y, f" {text}", f"{style} {CARD}", width=area.width)


def _colour(unit: Character) -> str:
    return MONSTER_COLOUR if unit.is_monster else PARTY_COLOUR


def _health_change(events: list[Event], unit: int) -> int:
    """Return a unit's net change in HP in some events: healing, minus the damage that its shield did not absorb."""
    change = 0
    for event in events:
        if isinstance(event, DamageDealt) and event.target == unit:
            change -= event.damage - event.absorbed
        elif isinstance(event, UnitHealed) and event.target == unit:
            change += event.amount
    return change
