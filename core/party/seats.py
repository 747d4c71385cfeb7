"""What the party's player sees, which is everything but the dice."""

from collections.abc import Iterator

from fourheroes.core.party.battle import Choice, choices, in_front, odds
from fourheroes.core.party.command import label
from fourheroes.core.party.rules import legal, spelled
from fourheroes.core.party.sheet import Sheet
from fourheroes.events.party import STATS, Item
from fourheroes.projections.party.state import Character, State

HELP = """\
Type a choice's number, or a command. Members are 1, 2, 3 and monsters a, b, c, from the front.
In a fight:  attack a     Cleave a b     Mend 2
In camp:
  fight 3                    monsters of about level 3
  spend 1 str 2              raise a stat, here by 2
  equip 2 Yew Bow            also: unequip 2 Yew Bow
  formation column 1 3 2     line, triangle, reverse triangle or column; then the members from the front
  create 2 mage Name         before the first fight: a new member, with all its points to spend
  retire                     end the campaign
str powers melee; dex a ranger's shots, and initiative; int a mage's attacks; con gives HP;
wis gives mana, and powers heals and shields. Melee needs the front rank, and reaches only the enemy's."""


def describe_item(item: Item) -> str:
    return f"{item.name} ({item.slot}: +{item.bonus} {item.stat or item.skill})"


def describe_choice(view: State, unit: Character, choice: Choice) -> str:
    action = choice.action
    text = f"{action.effect} {action.power}" + f", {action.mana} mana" * bool(action.mana)
    if action.effect != "damage":
        return text
    chances = (odds(view, unit, target) for target in choice.targets)
    return f"{text}, lands {'/'.join(str(hit.chance * (100 - dodge.chance) // 100) for hit, dodge in chances)}%"


def xp_of(sheet: Sheet, member: Character) -> str:
    goal = f"/{sheet.xp_to_reach(member.level + 1)}" if member.level < sheet.numbers.highest_level else ""
    return f"{member.xp}{goal} XP"


def stats_of(sheet: Sheet, member: Character) -> str:
    return " ".join(f"{stat} {sheet.stat(member, stat)}" for stat in STATS)


def show(view: State) -> Iterator[str]:
    sheet = Sheet(view.opening.numbers)
    yield ""
    yield from _camp(sheet, view) if view.turn is None else _fight(sheet, view, view.unit(view.turn))


def _camp(sheet: Sheet, view: State) -> Iterator[str]:
    yield f"In camp, with {view.won} of {view.fights} fight(s) won. Formation: {view.formation}."
    for member in view.party:
        xp = f"{xp_of(sheet, member)}, {member.points} point(s) to spend"
        yield f" {label(view, member)}  {member.name}: level {member.level} {member.kind}, {xp}"
        yield f"    {sheet.max_hp(member)} HP, {sheet.max_mana(member)} mana; {stats_of(sheet, member)}"
        yield from (f"    {describe_item(sheet.items[item])}" for item in member.items)
    yield from (f"In the bag: {describe_item(sheet.items[item])}" for item in view.bag)
    numbered = [f"{number:>3}. {command:<34}" for number, command in enumerate(legal(view), 1)]
    half = (len(numbered) + 1) // 2
    yield from ("".join(numbered[row::half]).rstrip() for row in range(half))


def _fight(sheet: Sheet, view: State, actor: Character) -> Iterator[str]:
    for title, side in (
        (f"Monsters ({view.monster_formation})", view.monsters),
        (f"Party ({view.formation})", view.party),
    ):
        yield title
        for unit in side:
            who = f" {label(view, unit)}  {unit.name:<12} level {unit.level} {unit.kind:<8}"
            if unit.standing:
                figures = f"{unit.hp}/{unit.max_hp} HP{f' +{unit.shield} shield' * bool(unit.shield)}, {unit.mana} mana"
                yield f"{who} {'front' if in_front(view, unit) else 'back':<6} {figures}"
            else:
                yield f"{who} fallen"
    yield f"{actor.name} acts:"
    for number, choice in enumerate(choices(sheet, view, actor), 1):
        yield f"{number:>3}. {spelled(view, choice):<22} {describe_choice(view, actor, choice)}"
