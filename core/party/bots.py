"""Computer players that run the party."""

from fourheroes.core import Dice
from fourheroes.core.engine import imagine
from fourheroes.core.party.battle import Choice
from fourheroes.core.party.camp import HEADROOM, party_level
from fourheroes.core.party.command import label
from fourheroes.core.party.rules import legal, sensible, spelled, take_turn
from fourheroes.core.party.sheet import Sheet, bought
from fourheroes.core.party.tactics import ranked
from fourheroes.events.party import Item
from fourheroes.projections import copy_state
from fourheroes.projections.party.state import Character, State, fold

NODES = 1_200
"""Turns that `strong` plays out for one choice."""

CANDIDATES = 4
HORIZON = 60


def set_out(view: State) -> str:
    if view.opening.fights is None and view.fights:
        # Only a person can end a campaign that has no set length, so a bot that takes one over stops here.
        return "retire"
    level = party_level(view) + view.opening.challenge
    return f"fight {max(1, min(level, view.opening.numbers.highest_level + HEADROOM))}"


def random(view: State, dice: Dice) -> str:
    commands = legal(view)
    if view.turn is not None:
        return dice.choice(commands)
    spending = [command for command in commands if command.startswith("spend")]
    others = [command for command in commands if command.startswith(("equip", "formation"))]
    return dice.choice(spending or (others if dice.below(2) else [set_out(view)]))


def greedy(view: State, _: Dice) -> str:
    """Fights as monsters do."""
    sheet = Sheet(view.opening.numbers)
    return make_camp(sheet, view) if view.turn is None else spelled(view, ranked(sheet, view, view.unit(view.turn))[0])


def make_camp(sheet: Sheet, view: State) -> str:
    """Spend by the class's build, put on what helps, and keep the formation."""
    for member in view.party:
        for stat, value in bought(sheet.classes[member.kind], member.stats, member.points).items():
            if value > getattr(member.stats, stat):
                return f"spend {label(view, member)} {stat} {value - getattr(member.stats, stat)}"
    upgrades = [
        (_upgrade(sheet, member, sheet.items[item]), label(view, member), item)
        for member in view.party
        for item in view.bag
    ]
    gain, place, item = max(upgrades, default=(0, "", ""))
    return f"equip {place} {item}" if gain > 0 else set_out(view)


def _upgrade(sheet: Sheet, member: Character, item: Item) -> int:
    def use(each: Item) -> int:
        if each.stat:
            return each.bonus * int(getattr(sheet.classes[member.kind].build, each.stat))
        return 2 * each.bonus * any(action.name == each.skill for action in sheet.actions(member, melee=True))

    return use(item) - sum(use(sheet.items[worn]) for worn in member.items if sheet.items[worn].slot == item.slot)


def strong(view: State, dice: Dice) -> str:
    """Plays the fight out from each of its most sensible choices, with the same luck for each."""
    sheet = Sheet(view.opening.numbers)
    if view.turn is None:
        return make_camp(sheet, view)
    options = ranked(sheet, view, view.unit(view.turn))[:CANDIDATES]
    totals, nodes = [0] * len(options), 0
    while len(options) > 1 and nodes < NODES:
        world = str(dice.below(2**53))
        for place, choice in enumerate(options):
            score, turns = _play_out(sheet, copy_state(view), choice, Dice(world))
            totals[place] += score
            nodes += turns
    return spelled(view, options[totals.index(max(totals))])


def _play_out(sheet: Sheet, state: State, first: Choice, dice: Dice) -> tuple[int, int]:
    """The two sides' difference in health, in percent, and the turns that it took."""
    choice: Choice | None = Choice(first.action, tuple(state.unit(target.id) for target in first.targets))
    turns = 0
    while state.turn is not None and turns < HORIZON:
        unit = state.unit(state.turn)
        imagine(take_turn(sheet, state, unit, sensible(sheet, state, unit) if turns else choice, dice), fold, state)
        turns += 1
    party, monsters = (
        sum(50 + 100 * u.hp // u.max_hp for u in side if u.hp > 0) for side in (state.party, state.monsters)
    )
    return party - monsters, turns
