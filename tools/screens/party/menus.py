"""Party's commands, arranged as menus."""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from fourheroes.core.games.party import camp
from fourheroes.core.games.party.battle import choices
from fourheroes.core.games.party.command import label
from fourheroes.core.games.party.line_mode import Ability, abilities, describe_choice, describe_item, why_useless
from fourheroes.core.games.party.rules import command_text
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.events.party import FORMATIONS, STATS, Item
from fourheroes.projections import Names, counted
from fourheroes.projections.games.party.state import Character, State
from fourheroes.tools.screens.party.record import listed

FORMATION_SHAPES = {"line": "3 abreast", "triangle": "1 then 2", "reverse triangle": "2 then 1", "column": "1, 1, 1"}


class Typed(NamedTuple):
    """A command that the person completes by typing its last part."""

    start: str
    prompt: str
    suggestion: str = ""


class Entry(NamedTuple):
    """One entry of a menu."""

    title: str
    leads_to: "str | Typed | list[Entry] | None"
    """A command, a further menu, or None if the entry can only be read."""

    details: str = ""
    warning: str = ""

    @property
    def in_full(self) -> str:
        rest = "; ".join(part for part in (self.details, self.warning) if part)
        return f"{self.title}: {rest}" if rest else self.title


def fight_menu(tables: RuleTables, view: State, actor: Character, names: Names) -> list[Entry]:
    """Return an entry for each ability. One that can be used leads to a menu of its targets."""
    target_menus: dict[str, list[Entry]] = defaultdict(list)
    for choice in choices(tables, view, actor):
        targets = listed([names[target.id] for target in choice.targets])
        entry = Entry(targets, command_text(view, choice), describe_choice(view, actor, choice))
        target_menus[choice.action.name].append(entry)
    return [_ability_entry(ability, target_menus.get(ability.name)) for ability in abilities(tables, view, actor)]


def _ability_entry(ability: Ability, targets: list[Entry] | None = None) -> Entry:
    return Entry(ability.name, targets, ability.effect, ability.needs)


def camp_menu(tables: RuleTables, view: State, names: Names) -> list[Entry]:
    points = sum(member.points for member in view.party)
    menu = [
        Entry("Fight", _level_menu(tables, view)),
        Entry(f"Spend points ({points})", _spending_menu(tables, view)),
        Entry(f"Equipment ({len(view.bag)} in the bag)", _equipment_menu(tables, view, names)),
        Entry("Formation", _formation_menu(view, names)),
        Entry("Skills", _skills_menu(tables, view)),
    ]
    if view.fights == 0:
        menu.append(Entry("Create a member", _creation_menu(tables, view), "with a name, and all its points to spend"))
    menu.append(Entry("Retire", [Entry("End the campaign for good", "retire")]))
    return menu


def _level_menu(tables: RuleTables, view: State) -> list[Entry]:
    menu = []
    for difference in (0, 1, 2, 3, -1, -2):
        level = camp.party_level(view) + difference
        if level >= 1:
            worth = f"about {tables.numbers.xp_a_monster_level * level} XP a monster"
            menu.append(Entry(f"Monsters of level {level}", f"fight {level}", worth))
    levels = f"from 1 to {tables.numbers.highest_level + camp.EXTRA_MONSTER_LEVELS}"
    menu.append(Entry("Another level", Typed("fight", f"The monsters' level, {levels}"), levels))
    return menu


def _spending_menu(tables: RuleTables, view: State) -> list[Entry]:
    effects = {
        "str": "melee power",
        "dex": "a ranger's shots, and initiative",
        "con": f"{tables.numbers.hp_a_con} HP",
        "int": "a mage's attacks",
        "wis": f"{tables.numbers.mana_a_wis} mana, and heals and shields",
    }
    menu = []
    for member in view.party:
        stats = []
        for stat in STATS:
            cost = tables.cost(member.kind, stat)
            title = f"{stat} for {counted(cost, 'point')}"
            if cost <= member.points:
                stats.append(Entry(title, f"spend {label(view, member)} {stat}", effects[stat]))
            else:
                stats.append(Entry(title, None, effects[stat], f"has {counted(member.points, 'point')}"))
        menu.append(Entry(member.name, stats, f"{counted(member.points, 'point')} to spend"))
    return menu


def _equipment_menu(tables: RuleTables, view: State, names: Names) -> list[Entry]:
    menu = []
    for name in camp.distinct_items_in_bag(view):
        item, wearers = tables.items[name], []
        for member in view.party:
            replaced = "".join(
                f"in place of {worn.name}" for worn in tables.worn_items(member) if worn.slot == item.slot
            )
            command = f"equip {label(view, member)} {name}"
            wearers.append(Entry(f"Give it to {names[member.id]}", command, replaced, _warning(tables, member, item)))
        menu.append(Entry(describe_item(item), wearers))
    for member in view.party:
        for item in tables.worn_items(member):
            command = f"unequip {label(view, member)} {item.name}"
            title = f"Take {describe_item(item)} from {names[member.id]}"
            menu.append(Entry(title, command, warning=_warning(tables, member, item)))
    return menu


def _warning(tables: RuleTables, wearer: Character, item: Item) -> str:
    reason = why_useless(tables, wearer, item)
    return f"no effect: {reason}" if reason else ""


def _formation_menu(view: State, names: Names) -> list[Entry]:
    return [Entry(name, _order_menu(view, name, names), FORMATION_SHAPES[name]) for name in FORMATIONS]


def _order_menu(view: State, formation: str, names: Names) -> list[Entry]:
    menu = []
    for order in permutations(view.party):
        members = ", ".join(names[member.id] for member in order)
        places = " ".join(label(view, member) for member in order)
        menu.append(Entry(f"From the front: {members}", f"formation {formation} {places}"))
    return menu


def _skills_menu(tables: RuleTables, view: State) -> list[Entry]:
    return [
        Entry(member.name, [_ability_entry(ability) for ability in abilities(tables, view, member)])
        for member in view.party
    ]


def _creation_menu(tables: RuleTables, view: State) -> list[Entry]:
    menu = []
    for member in view.party:
        place, classes = label(view, member), []
        for kind, row in tables.classes.items():
            start = f"create {place} {kind}"
            default_name = camp.create(tables, view, place, kind, None).text.removeprefix(f"{start} ")
            typed = Typed(start, f"The {kind}'s name", default_name)
            classes.append(Entry(f"A {kind}", typed, f"{row.hp} HP, {row.mana} mana, attack {row.attack}"))
        menu.append(Entry(f"In place of {member.name}", classes))
    return menu
