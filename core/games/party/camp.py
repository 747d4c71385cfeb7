"""The commands between fights: create members, spend points, equip items, choose a formation, and start a fight."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fourheroes.core import Dice, Flow, IllegalCommand, MalformedCommand
from fourheroes.core.games.party.command import Command, label, pick
from fourheroes.core.games.party.encounters import start_fight
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.events.party import (
    FORMATIONS,
    STATS,
    CampaignEnded,
    FormationChosen,
    ItemEquipped,
    ItemRemoved,
    MemberJoined,
    PointsSpent,
    Stats,
)
from fourheroes.projections import counted
from fourheroes.projections.games.party.state import Character, State

LONGEST_NAME = 60
EXTRA_MONSTER_LEVELS = 10
"""How many levels above the rules' `highest_level` the monsters of a fight may be."""


def party_level(state: State) -> int:
    """Return the average level of the three members, rounded to the nearest whole number."""
    return (sum(member.level for member in state.party) + 1) // 3


def member_at(state: State, place: str) -> Character:
    return state.party[int(place) - 1]


def create(tables: RuleTables, state: State, place: str, kind: str, name: str | None) -> Command:
    if state.fights > 0:
        raise IllegalCommand("members are created only before the first fight")
    replaced = member_at(state, place)
    kind = pick(kind, tables.classes, "class")
    taken_names = [member.name.casefold() for member in state.party if member is not replaced]
    new_name = _default_name(kind, taken_names) if name is None else name
    if new_name.casefold() in taken_names or len(new_name) > LONGEST_NAME:
        raise IllegalCommand(f"expected a name of up to {LONGEST_NAME} characters that no other member has")

    def events(dice: Dice) -> Flow:
        for item in replaced.items:
            yield ItemRemoved(replaced.id, item)
        yield MemberJoined(
            unit=state.units,
            place=int(place) - 1,
            name=new_name,
            kind=kind,
            level=replaced.level,
            stats=Stats(),
            xp=replaced.xp,
            points=tables.total_points(replaced.level),
        )

    return Command(f"create {place} {kind} {new_name}", events)


def _default_name(kind: str, taken_names: list[str]) -> str:
    for name in (kind.title(), f"{kind.title()} II"):
        if name.casefold() not in taken_names:
            return name
    return f"{kind.title()} III"


def spend(tables: RuleTables, state: State, place: str, stat: str, times: str | None) -> Command:
    member = member_at(state, place)
    stat = pick(stat, STATS, "stat")
    count = 1 if times is None else int(times)
    cost = count * tables.cost(member.kind, stat)
    if cost > member.points:
        price = counted(cost, "point")
        raise IllegalCommand(f"{count} {stat} costs a {member.kind} {price}; {member.name} has {member.points}")

    def events(dice: Dice) -> Flow:
        yield PointsSpent(member.id, stat, cost, value=getattr(member.stats, stat) + count, points=member.points - cost)

    return Command(f"spend {place} {stat} {count}", events)


def equip(tables: RuleTables, state: State, place: str, item: str) -> Command:
    member = member_at(state, place)
    item = pick(item, distinct_items_in_bag(state), "item in the bag")

    def events(dice: Dice) -> Flow:
        for worn in tables.worn_items(member):
            if worn.slot == tables.items[item].slot:
                yield ItemRemoved(member.id, worn.name)
        yield ItemEquipped(member.id, item)

    return Command(f"equip {place} {item}", events)


def distinct_items_in_bag(state: State) -> list[str]:
    return list(dict.fromkeys(state.bag))


def unequip(tables: RuleTables, state: State, place: str, item: str) -> Command:
    member = member_at(state, place)
    item = pick(item, member.items, f"item of {member.name}")

    def events(dice: Dice) -> Flow:
        yield ItemRemoved(member.id, item)

    return Command(f"unequip {place} {item}", events)


def formation(tables: RuleTables, state: State, name: str, order: str | None) -> Command:
    name = pick(name, FORMATIONS, "formation")
    order = order or "1 2 3"
    places = order.split()
    if len(set(places)) != 3:
        raise IllegalCommand("expected each of the members 1, 2 and 3 once, from the front")

    def events(dice: Dice) -> Flow:
        first, second, third = [member_at(state, place) for place in places]
        yield FormationChosen(name, first.id, second.id, third.id)

    return Command(f"formation {name} {order}", events)


def fight(tables: RuleTables, state: State, wanted_level: str | None) -> Command:
    level = party_level(state) if wanted_level is None else int(wanted_level)
    highest = tables.numbers.highest_level + EXTRA_MONSTER_LEVELS
    if not 1 <= level <= highest:
        raise IllegalCommand(f"there are no monsters of level {level}, expected 1 to {highest}")
    return Command(f"fight {level}", lambda dice: start_fight(tables, state, level, dice))


def retire(tables: RuleTables, state: State) -> Command:
    def events(dice: Dice) -> Flow:
        yield CampaignEnded(winner=None, reason="the party retired", fights=state.fights, won=state.won)

    return Command("retire", events)


class Syntax(NamedTuple):
    """The syntax of a command. `build` takes the tables, the state, and one argument for each group of `pattern`."""

    build: Callable[..., Command]
    pattern: str
    usage: str


COMMANDS = {
    "fight": Syntax(fight, r"([0-9]{1,9})?", "fight LEVEL"),
    "spend": Syntax(spend, r"([123]) (\w+)(?: ([1-9][0-9]{0,8}))?", "spend MEMBER STAT [HOW MANY]"),
    "equip": Syntax(equip, r"([123]) (.+)", "equip MEMBER ITEM"),
    "unequip": Syntax(unequip, r"([123]) (.+)", "unequip MEMBER ITEM"),
    "formation": Syntax(formation, r"(\D+?)(?: ([123] [123] [123]))?", "formation NAME [THE MEMBERS FROM THE FRONT]"),
    "create": Syntax(create, r"([123]) (\w+)(?: (.+))?", "create MEMBER CLASS [NAME]"),
    "retire": Syntax(retire, "", "retire"),
}


def parse(tables: RuleTables, state: State, text: str) -> Command:
    verb, _, arguments = text.partition(" ")
    syntax = COMMANDS[pick(verb, COMMANDS, "command between fights")]
    found = re.fullmatch(syntax.pattern, arguments)
    if found is None:
        message = f"expected {syntax.usage}"
        if "MEMBER" in syntax.usage:
            message += ", where a member is 1, 2 or 3"
        raise MalformedCommand(message)
    return syntax.build(tables, state, *found.groups())


def listed_commands(tables: RuleTables, state: State) -> Iterator[str]:
    """Yield the commands that are worth listing. Other levels, amounts, names and orders can be typed."""
    level = party_level(state)
    fourth_level = level - 1 if level > 1 else level + 3
    for monster_level in (level, level + 1, level + 2, fourth_level):
        yield f"fight {monster_level}"
    for name in FORMATIONS:
        yield f"formation {name} 1 2 3"
    yield f"formation {state.formation} 2 1 3"
    yield f"formation {state.formation} 1 3 2"
    yield "retire"

    # Commands that are not always legal are last, so repeating a number never retires the party or replaces a member.
    members = {label(state, member): member for member in state.party}
    if state.fights == 0:
        for place in members:
            for kind in tables.classes:
                yield f"create {place} {kind}"
    for place, member in members.items():
        for stat in STATS:
            if tables.cost(member.kind, stat) <= member.points:
                yield f"spend {place} {stat} 1"
    for item in distinct_items_in_bag(state):
        for place in members:
            yield f"equip {place} {item}"
    for place, member in members.items():
        for item in member.items:
            yield f"unequip {place} {item}"
