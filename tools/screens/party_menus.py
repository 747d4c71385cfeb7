"""Party's commands, arranged as menus."""

from itertools import permutations
from typing import NamedTuple

from fourheroes.core.party.battle import choices
from fourheroes.core.party.camp import party_level
from fourheroes.core.party.command import label
from fourheroes.core.party.rules import spelled
from fourheroes.core.party.seats import describe_choice, describe_item
from fourheroes.core.party.sheet import Sheet
from fourheroes.events.party import FORMATIONS, STATS
from fourheroes.projections.party.state import Character, State

GIVES = {
    "str": "melee power",
    "dex": "a ranger's shots; initiative",
    "con": "HP",
    "int": "a mage's attacks",
    "wis": "mana; heals and shields",
}
SHAPES = {"line": "3 abreast", "triangle": "1 then 2", "reverse triangle": "2 then 1", "column": "1, 1, 1"}


class Entry(NamedTuple):
    text: str
    leads_to: "str | list[Entry]"
    """A command, or a further menu."""


def fight_menu(sheet: Sheet, view: State, actor: Character) -> list[Entry]:
    targets: dict[str, list[Entry]] = {}
    titles = {}
    for choice in choices(sheet, view, actor):
        action, names = choice.action, " and ".join(target.name for target in choice.targets)
        titles[action.name] = (
            f"{action.name:<17}{action.effect} {action.power}, {action.targets} target(s), {action.mana} mana"
        )
        entry = Entry(f"{names:<30} {describe_choice(view, actor, choice)}", spelled(view, choice))
        targets.setdefault(action.name, []).append(entry)
    return [Entry(titles[name], entries) for name, entries in targets.items()]


def camp_menu(sheet: Sheet, view: State) -> list[Entry]:
    level, members = party_level(view), [(label(view, member), member) for member in view.party]
    levels = [level, level + 1, level + 2, level + 3, *range(level - 1, max(0, level - 3), -1)]
    points = sum(member.points for member in view.party)
    menu = [
        Entry("Fight", [Entry(f"Monsters of level {each}", f"fight {each}") for each in levels]),
        Entry(f"Spend points ({points})", [_spending(sheet, place, member) for place, member in members]),
        Entry(f"Equipment ({len(view.bag)} in the bag)", _equipment(sheet, view)),
        Entry("Formation", [Entry(f"{name:<18}{SHAPES[name]}", _orders(view, name)) for name in FORMATIONS]),
    ]
    if not view.fights:
        places = [
            Entry(
                f"In place of {member.name}", [Entry(f"A {kind}", f"create {place} {kind}") for kind in sheet.classes]
            )
            for place, member in members
        ]
        menu.append(Entry("Create a member, with all its points to spend", places))
    return [*menu, Entry("Retire", [Entry("End the campaign for good", "retire")])]


def _spending(sheet: Sheet, place: str, member: Character) -> Entry:
    stats = [Entry(f"{s} for {sheet.cost(member.kind, s)} point(s): {GIVES[s]}", f"spend {place} {s}") for s in STATS]
    return Entry(f"{member.name} ({member.points})", stats)


def _equipment(sheet: Sheet, view: State) -> list[Entry]:
    entries = [
        Entry(
            describe_item(sheet.items[item]),
            [Entry(f"Give it to {member.name}", f"equip {label(view, member)} {item}") for member in view.party],
        )
        for item in dict.fromkeys(view.bag)
    ]
    return entries + [
        Entry(f"Take {describe_item(sheet.items[item])} from {member.name}", f"unequip {label(view, member)} {item}")
        for member in view.party
        for item in member.items
    ]


def _orders(view: State, formation: str) -> list[Entry]:
    return [
        Entry(
            "From the front: " + ", ".join(member.name for member in order),
            f"formation {formation} {' '.join(label(view, member) for member in order)}",
        )
        for order in permutations(view.party)
    ]
