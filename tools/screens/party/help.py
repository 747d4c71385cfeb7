"""Party's help, built from the campaign's own rule numbers."""

from collections.abc import Iterator

from fourheroes.core.games.party.line_mode import abilities, describe_level, describe_stats, describe_worn_item
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.projections import counted
from fourheroes.projections.games.party.state import Character, State
from fourheroes.tools.screens.app import Line


def help_lines(tables: RuleTables, view: State) -> Iterator[Line]:
    numbers, fights = tables.numbers, view.opening.fights
    length = "until you retire" if fights is None else f"in a campaign of {counted(fights, 'fight')}"
    yield f"The goal: win as many fights as you can, {length}.", "bold"
    yield "Choose from the menu by its number, with the arrows and Enter, or by a click. Esc goes back."
    yield ""
    yield (
        "In camp, create members (before the first fight), spend points, hand out loot and change formation. "
        "Then pick a level of monsters. A lost fight costs nothing."
    )
    yield (
        "In a fight, ► marks who acts. Melee needs the front rank, and reaches only the enemy's. Fighters fight "
        "in melee, and so does a ranger in front. "
        "Beside its HP, [12] is a unit's shield, and -12 is the change since your last move."
    )
    yield (
        f"An attack hits at {numbers.hit}% plus its lead in levels, and is dodged at {numbers.dodge}% less that lead. "
        f"Damage is its power, give or take {numbers.spread}%. A monster is worth {numbers.xp_a_monster_level} XP "
        f"a level, shared by the members who stand. A level brings {counted(numbers.points_a_level, 'point')}, "
        f"and {numbers.growth}% more HP and power."
    )
    for unit in view.party if view.turn is None else view.party + view.monsters:
        yield ""
        yield from _powers(tables, view, unit)


def _powers(tables: RuleTables, view: State, unit: Character) -> Iterator[Line]:
    level = f"level {unit.level} {unit.kind}" if unit.is_monster else describe_level(tables, unit)
    yield f"{unit.name}: {level}", "bold"
    yield f"  {describe_stats(tables, unit)}"
    for item in tables.worn_items(unit):
        yield f"  {describe_worn_item(tables, unit, item)}"
    for ability in abilities(tables, view, unit):
        if ability.needs:
            yield f"  {ability.name}: {ability.effect}; {ability.needs}", "dim"
        else:
            yield f"  {ability.name}: {ability.effect}"
