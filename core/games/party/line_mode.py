"""What line mode prints: the camp, a fight, and the help. The full screen uses the same descriptions."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from fourheroes.core.games.party.battle import BattleMove, choices, dodge_odds, hit_odds, in_front, is_melee
from fourheroes.core.games.party.command import label
from fourheroes.core.games.party.rules import command_text, legal
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.events.party import FORMATIONS, STATS, Item
from fourheroes.projections import counted
from fourheroes.projections.games.party.formation import formation_picture, formation_rules
from fourheroes.projections.games.party.state import Character, State

HELP = """\
Type a choice's number, or a command. Members are 1, 2, 3 and monsters a, b, c, from the front.
In a fight:  attack a     Cleave a b     Mend 2
In camp:
  fight 3                    monsters of about level 3
  spend 1 str 2              raise a stat, here by 2
  equip 2 Yew Bow            also: unequip 2 Yew Bow
  formation column 1 3 2     line, triangle, reverse triangle or column; then the members from the front
  create 2 mage Name         before the first fight: a new member, with all its points to spend
  retire                     end the campaign"""


class Ability(NamedTuple):
    """The description of the plain attack or of a skill."""

    name: str
    effect: str
    needs: str
    """What its user lacks, as in "needs level 6". It is empty if nothing is lacking."""


def abilities(tables: RuleTables, view: State, unit: Character) -> list[Ability]:
    """Return a unit's attack and the skills of its class, the locked ones last. In camp, its mana counts as full."""
    if view.turn is None:
        mana = tables.max_mana(unit)
        stands_in_front = FORMATIONS[view.formation][view.party.index(unit)] == 0
        melee = unit.kind == "fighter" or (unit.kind == "ranger" and stands_in_front)
    else:
        mana, melee = unit.mana, is_melee(view, unit)
    found = []
    for action in tables.actions(unit, melee):
        effect = f"{action.effect} {action.power}, {counted(action.targets, 'target')}, {action.mana} mana"
        needs = f"needs {action.mana} mana, has {mana}" if action.mana > mana else ""
        found.append(Ability(action.name, effect, needs))
    for skill in sorted(tables.numbers.skills, key=lambda skill: skill.level):
        if skill.kind == unit.kind and skill.level > unit.level:
            effect = f"{skill.effect}, {counted(skill.targets, 'target')}, {skill.mana} mana"
            found.append(Ability(skill.name, effect, f"needs level {skill.level}"))
    return found


def why_useless(tables: RuleTables, wearer: Character, item: Item) -> str:
    """Return the reason why an item does nothing for its wearer, or an empty string if it helps."""
    if item.stat == "str" and wearer.kind == "mage":
        return "a mage has no use for str"
    if item.stat == "int" and wearer.kind != "mage":
        return f"a {wearer.kind} has no use for int"
    for skill in tables.numbers.skills:
        if skill.name == item.skill and skill.kind != wearer.kind:
            return f"only a {skill.kind} has {skill.name}"
        if skill.name == item.skill and skill.level > wearer.level:
            return f"{skill.name} needs level {skill.level}"
    return ""


def turn_order(view: State) -> list[Character]:
    """Return the standing units of a fight in the order of their turns, from the one that acts now."""
    assert view.turn is not None
    now = view.order.index(view.turn)
    units = [view.unit(unit) for unit in view.order[now:] + view.order[:now]]
    return [unit for unit in units if unit.standing]


def describe_worn_item(tables: RuleTables, wearer: Character, item: Item) -> str:
    reason = why_useless(tables, wearer, item)
    return f"{describe_item(item)}, no effect: {reason}" if reason else describe_item(item)


def describe_item(item: Item) -> str:
    improves = item.skill if item.stat is None else item.stat
    return f"{item.name} ({item.slot}: +{item.bonus} {improves})"


def describe_choice(view: State, unit: Character, choice: BattleMove) -> str:
    action = choice.action
    text = f"{action.effect} {action.power}"
    if action.mana > 0:
        text += f", {action.mana} mana"
    if action.effect == "damage":
        chances = [str(_chance_to_land(view, unit, target)) for target in choice.targets]
        text += f", lands {'/'.join(chances)}%"
    return text


def _chance_to_land(view: State, actor: Character, target: Character) -> int:
    """Return the chance, in percent, that an attack hits and is not dodged."""
    hit = hit_odds(view, actor, target).chance
    dodge = dodge_odds(view, actor, target).chance
    return hit * (100 - dodge) // 100


def describe_level(tables: RuleTables, member: Character) -> str:
    """Return a text such as "level 2 mage, 150/360 XP"."""
    xp = str(member.xp)
    if member.level < tables.numbers.highest_level:
        xp += f"/{tables.xp_to_reach(member.level + 1)}"
    return f"level {member.level} {member.kind}, {xp} XP"


def describe_stats(tables: RuleTables, member: Character) -> str:
    """Return a member's full HP and mana, and its stats with the bonuses of its items."""
    stats = " ".join(f"{stat} {tables.stat(member, stat)}" for stat in STATS)
    return f"{tables.max_hp(member)} HP, {tables.max_mana(member)} mana; {stats}"


def show(view: State) -> Iterator[str]:
    tables = RuleTables(view.opening.numbers)
    yield ""
    if view.turn is None:
        yield from _camp_lines(tables, view)
    else:
        yield from _fight_lines(tables, view, view.unit(view.turn))


def _camp_lines(tables: RuleTables, view: State) -> Iterator[str]:
    yield f"In camp, with {view.won} of {counted(view.fights, 'fight')} won. Formation: {view.formation}."
    yield f" {formation_picture(view.party, view.formation)}"
    yield from (f" {rule}" for rule in formation_rules(view.party, view.formation, tables.numbers.column, False))
    for member in view.party:
        points = counted(member.points, "point")
        yield f" {label(view, member)}  {member.name}: {describe_level(tables, member)}, {points} to spend"
        yield f"    {describe_stats(tables, member)}"
        yield f"    {', '.join(_with_needs(ability) for ability in abilities(tables, view, member))}"
        for item in tables.worn_items(member):
            yield f"    {describe_worn_item(tables, member, item)}"
    for name in view.bag:
        yield f"In the bag: {describe_item(tables.items[name])}"
    yield from _in_two_columns([f"{number:>3}. {command:<34}" for number, command in enumerate(legal(view), 1)])


def _with_needs(ability: Ability) -> str:
    return f"{ability.name} ({ability.needs})" if ability.needs else ability.name


def _in_two_columns(cells: list[str]) -> Iterator[str]:
    rows = ceil(len(cells) / 2)
    for left, right in zip_longest(cells[:rows], cells[rows:], fillvalue=""):
        yield (left + right).rstrip()


def _fight_lines(tables: RuleTables, view: State, actor: Character) -> Iterator[str]:
    yield f"Monsters ({view.monster_formation})"
    for monster in view.monsters:
        yield _unit_line(view, monster)
    yield f"Party ({view.formation})"
    for member in view.party:
        yield _unit_line(view, member)
    yield from (f" {rule}" for rule in formation_rules(view.party, view.formation, tables.numbers.column, True))
    yield f"Turns: {', '.join(unit.name for unit in turn_order(view))}"
    lacking = [_with_needs(ability) for ability in abilities(tables, view, actor) if ability.needs]
    if lacking:
        yield f"Not now: {', '.join(lacking)}"
    yield f"{actor.name} acts:"
    for number, choice in enumerate(choices(tables, view, actor), 1):
        yield f"{number:>3}. {command_text(view, choice):<22} {describe_choice(view, actor, choice)}"


def _unit_line(view: State, unit: Character) -> str:
    who = f" {label(view, unit)}  {unit.name:<12} level {unit.level} {unit.kind:<8}"
    if not unit.standing:
        return f"{who} fallen"
    position = "front" if in_front(view, unit) else "back"
    health = f"{unit.hp}/{unit.max_hp} HP"
    if unit.shield > 0:
        health += f" +{unit.shield} shield"
    line = f"{who} {position:<6} {health}, {unit.mana} mana"
    if unit.is_monster:
        line += f", worth {view.opening.numbers.xp_a_monster_level * unit.level} XP"
    return line
