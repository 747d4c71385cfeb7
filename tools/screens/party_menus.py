"""Party's commands, arranged as menus."""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from fourheroes.core.party.battle import choices
from fourheroes.core.party.camp import distinct_items_in_bag, party_level
from fourheroes.core.party.command import label
from fourheroes.core.party.line_mode import describe_choice, describe_item
from fourheroes.core.party.rules import command_text
from fourheroes.core.party.tables import Action, RuleTables
from fourheroes.events.party import FORMATIONS, STATS
from fourheroes.projections import counted
from fourheroes.projections.party.state import Character, State

STAT_EFFECTS = {
    "str": "melee power",
    "dex": "a ranger's shots; initiative",
    "con": "HP",
    "int": "a mage's attacks",
    "wis": "mana; heals and shields",
}
FORMATION_SHAPES = {"line": "3 abreast", "triangle": "1 then 2", "reverse triangle": "2 then 1", "column": "1, 1, 1"}


class Entry(NamedTuple):
    text: str
    leads_to: "str | list[Entry]"
    """A command, or a further menu."""


def fight_menu(tables: RuleTables, view: State, actor: Character) -> list[Entry]:
    """Return an entry for each action, which leads to a menu of its targets."""
    target_menus: dict[Action, list[Entry]] = defaultdict(list)
    for choice in choices(tables, view, actor):
        names = " and ".join(target.name for target in choice.targets)
        text = f"{names:<30} {describe_choice(view, actor, choice)}"
        target_menus[choice.action].append(Entry(text, command_text(view, choice)))
    return [Entry(_describe_action(action), menu) for action, menu in target_menus.items()]


def _describe_action(action: Action) -> str:
    return f"{action.name:<17}{action.effect} {action.power}, {counted(action.targets, 'target')}, {action.mana} mana"


def camp_menu(tables: RuleTables, view: State) -> list[Entry]:
    points = sum(member.points for member in view.party)
    menu = [
        Entry("Fight", _level_menu(view)),
        Entry(f"Spend points ({points})", _spending_menu(tables, view)),
        Entry(f"Equipment ({len(view.bag)} in the bag)", _equipment_menu(tables, view)),
        Entry("Formation", _formation_menu(view)),
    ]
    if view.fights == 0:
        menu.append(Entry("Create a member, with all its points to spend", _creation_menu(tables, view)))
    menu.append(Entry("Retire", [Entry("End the campaign for good", "retire")]))
    return menu


def _level_menu(view: State) -> list[Entry]:
    levels = [party_level(view) + difference for difference in (0, 1, 2, 3, -1, -2)]
    return [Entry(f"Monsters of level {level}", f"fight {level}") for level in levels if level >= 1]


def _spending_menu(tables: RuleTables, view: State) -> list[Entry]:
    menu = []
    for member in view.party:
        stats = []
        for stat in STATS:
            cost = counted(tables.cost(member.kind, stat), "point")
            stats.append(Entry(f"{stat} for {cost}: {STAT_EFFECTS[stat]}", f"spend {label(view, member)} {stat}"))
        menu.append(Entry(f"{member.name} ({member.points})", stats))
    return menu


def _equipment_menu(tables: RuleTables, view: State) -> list[Entry]:
    menu = []
    for name in distinct_items_in_bag(view):
        wearers = [Entry(f"Give it to {member.name}", f"equip {label(view, member)} {name}") for member in view.party]
        menu.append(Entry(describe_item(tables.items[name]), wearers))
    for member in view.party:
        for item in tables.worn_items(member):
            command = f"unequip {label(view, member)} {item.name}"
            menu.append(Entry(f"Take {describe_item(item)} from {member.name}", command))
    return menu


def _formation_menu(view: State) -> list[Entry]:
    return [Entry(f"{name:<18}{FORMATION_SHAPES[name]}", _order_menu(view, name)) for name in FORMATIONS]


def _order_menu(view: State, formation: str) -> list[Entry]:
    menu = []
    for order in permutations(view.party):
        names = ", ".join(member.name for member in order)
        places = " ".join(label(view, member) for member in order)
        menu.append(Entry(f"From the front: {names}", f"formation {formation} {places}"))
    return menu


def _creation_menu(tables: RuleTables, view: State) -> list[Entry]:
    menu = []
    for member in view.party:
        classes = [Entry(f"A {kind}", f"create {label(view, member)} {kind}") for kind in tables.classes]
        menu.append(Entry(f"In place of {member.name}", classes))
    return menu
