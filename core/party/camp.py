"""The commands between fights: creating members, spending points, equipping, forming up, and setting out."""

import re
from collections.abc import Callable, Iterator

from fourheroes.core import Dice, Flow, IllegalCommand, MalformedCommand
from fourheroes.core.party.command import Command, label, pick
from fourheroes.core.party.encounters import start_fight
from fourheroes.core.party.sheet import Sheet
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
from fourheroes.projections.party.state import State

LONGEST_NAME = 60
HEADROOM = 10
"""How far above the highest level of a member the monsters may be asked for."""


def party_level(state: State) -> int:
    return (sum(member.level for member in state.party) + 1) // 3


def create(sheet: Sheet, state: State, place: str, kind: str, name: str | None) -> Command:
    if state.fights:
        raise IllegalCommand("members are created only before the first fight")
    old, kind = state.party[int(place) - 1], pick(kind, sheet.classes, "class")
    others = [member.name.casefold() for member in state.party if member is not old]
    spare = (kind.title(), f"{kind.title()} II", f"{kind.title()} III")
    called = name or next(each for each in spare if each.casefold() not in others)
    if called.casefold() in others or len(called) > LONGEST_NAME:
        raise IllegalCommand(f"expected a name of up to {LONGEST_NAME} characters that no other member has")

    def events(_: Dice) -> Flow:
        for item in old.items:
            yield ItemRemoved(old.id, item)
        yield MemberJoined(
            state.units, int(place) - 1, called, kind, old.level, Stats(), old.xp, sheet.points_by(old.level)
        )

    return Command(f"create {place} {kind} {called}", events)


def spend(sheet: Sheet, state: State, place: str, stat: str, times: str | None) -> Command:
    member, stat, count = state.party[int(place) - 1], pick(stat, STATS, "stat"), int(times or 1)
    cost = count * sheet.cost(member.kind, stat)
    if cost > member.points:
        raise IllegalCommand(f"{count} {stat} costs a {member.kind} {cost} point(s); {member.name} has {member.points}")

    def events(_: Dice) -> Flow:
        yield PointsSpent(member.id, stat, cost, getattr(member.stats, stat) + count, member.points - cost)

    return Command(f"spend {place} {stat} {count}", events)


def equip(sheet: Sheet, state: State, place: str, item: str) -> Command:
    member, item = state.party[int(place) - 1], pick(item, dict.fromkeys(state.bag), "item in the bag")

    def events(_: Dice) -> Flow:
        for worn in member.items:
            if sheet.items[worn].slot == sheet.items[item].slot:
                yield ItemRemoved(member.id, worn)
        yield ItemEquipped(member.id, item)

    return Command(f"equip {place} {item}", events)


def unequip(_: Sheet, state: State, place: str, item: str) -> Command:
    member = state.party[int(place) - 1]
    item = pick(item, member.items, f"item of {member.name}")

    def events(_: Dice) -> Flow:
        yield ItemRemoved(member.id, item)

    return Command(f"unequip {place} {item}", events)


def formation(_: Sheet, state: State, name: str, order: str | None) -> Command:
    name, places = pick(name, FORMATIONS, "formation"), (order or "1 2 3").split()
    if len(set(places)) != 3:
        raise IllegalCommand("expected each of the members 1, 2 and 3 once, from the front")

    def events(_: Dice) -> Flow:
        yield FormationChosen(name, *(state.party[int(place) - 1].id for place in places))

    return Command(f"formation {name} {' '.join(places)}", events)


def fight(sheet: Sheet, state: State, wanted: str | None) -> Command:
    level, highest = int(wanted or party_level(state)), sheet.numbers.highest_level + HEADROOM
    if not 1 <= level <= highest:
        raise IllegalCommand(f"there are no monsters of level {level}, expected 1 to {highest}")
    return Command(f"fight {level}", lambda dice: start_fight(sheet, state, level, dice))


def retire(_: Sheet, state: State) -> Command:
    def events(_: Dice) -> Flow:
        yield CampaignEnded(None, "the party retired", state.fights, state.won)

    return Command("retire", events)


COMMANDS: dict[str, tuple[Callable[..., Command], str, str]] = {
    "fight": (fight, r"([0-9]{1,9})?", "fight LEVEL"),
    "spend": (spend, r"([123]) (\w+)(?: ([1-9][0-9]{0,8}))?", "spend MEMBER STAT [HOW MANY]"),
    "equip": (equip, r"([123]) (.+)", "equip MEMBER ITEM"),
    "unequip": (unequip, r"([123]) (.+)", "unequip MEMBER ITEM"),
    "formation": (formation, r"(\D+?)(?: ([123] [123] [123]))?", "formation NAME [THE MEMBERS FROM THE FRONT]"),
    "create": (create, r"([123]) (\w+)(?: (.+))?", "create MEMBER CLASS [NAME]"),
    "retire": (retire, "", "retire"),
}


def parse(sheet: Sheet, state: State, text: str) -> Command:
    verb, _, rest = text.partition(" ")
    build, pattern, usage = COMMANDS[pick(verb, COMMANDS, "command between fights")]
    found = re.fullmatch(pattern, rest)
    if not found:
        raise MalformedCommand(f"expected {usage}" + ", where a member is 1, 2 or 3" * ("MEMBER" in usage))
    return build(sheet, state, *found.groups())


def options(sheet: Sheet, state: State) -> Iterator[str]:
    """The commands worth listing; other levels, amounts, names and orders can be typed.

    Those that come and go are last, so that repeating a number never retires the party or replaces a member.
    """
    level = party_level(state)
    yield from (f"fight {each}" for each in (level, level + 1, level + 2, level - 1 or level + 3))
    yield from (f"formation {name} 1 2 3" for name in FORMATIONS)
    yield from (f"formation {state.formation} {order}" for order in ("2 1 3", "1 3 2"))
    yield "retire"
    members = [(label(state, member), member) for member in state.party]
    if not state.fights:
        yield from (f"create {place} {kind}" for place, _ in members for kind in sheet.classes)
    for place, member in members:
        yield from (f"spend {place} {stat} 1" for stat in STATS if sheet.cost(member.kind, stat) <= member.points)
    yield from (f"equip {place} {item}" for item in dict.fromkeys(state.bag) for place, _ in members)
    yield from (f"unequip {place} {item}" for place, member in members for item in member.items)
