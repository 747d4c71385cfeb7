"""A campaign: the party's arrival, and each step in camp or in a fight."""

from fourheroes.core import Dice, Flow, IllegalCommand, MalformedCommand
from fourheroes.core.party import camp
from fourheroes.core.party.battle import EFFECTS, Choice, choices, is_melee, reach
from fourheroes.core.party.checks import checked_party
from fourheroes.core.party.command import Command, label, pick
from fourheroes.core.party.encounters import next_turn
from fourheroes.core.party.sheet import Sheet
from fourheroes.core.party.tactics import ranked
from fourheroes.events.party import ActionTaken, ItemEquipped, ItemLooted, MemberJoined, UnitWaited
from fourheroes.projections.party.state import Character, State

MONSTER = "monster"
WAIT = "wait"


def begin(state: State, _: Dice) -> Flow:
    sheet, level = Sheet(state.opening.numbers), state.opening.level
    for place, new in enumerate(checked_party(state.opening.party, sheet, level).members):
        points = sheet.points_by(level) - sheet.price(new.kind, new.stats)
        yield MemberJoined(
            place, place, new.name, new.kind, level, new.stats, sheet.xp_to_reach(level), points, cause=0
        )
        for item in new.items:
            yield ItemEquipped(place, item, cause=(yield ItemLooted(item, None, cause=0)))


def forced(state: State) -> str | None:
    if state.turn is None:
        return None
    unit = state.unit(state.turn)
    if unit.is_monster:
        return MONSTER
    return None if any(choices(Sheet(state.opening.numbers), state, unit)) else WAIT


def spelled(state: State, choice: Choice) -> str:
    return " ".join([choice.action.name, *(label(state, target) for target in choice.targets)])


def legal(state: State) -> list[str]:
    sheet = Sheet(state.opening.numbers)
    if state.turn is None:
        return list(camp.options(sheet, state))
    if command := forced(state):
        return [command]
    return [spelled(state, choice) for choice in choices(sheet, state, state.unit(state.turn))]


def parse(state: State, text: str, _: Dice) -> Command:
    """A command, or its number in the list of legal ones."""
    sheet, text = Sheet(state.opening.numbers), " ".join(text.split())
    if text.isdecimal():
        numbered = {str(number): command for number, command in enumerate(legal(state), 1)}
        if text not in numbered:
            raise MalformedCommand(f"there is no such choice, expected 1 to {len(numbered)}")
        text = numbered[text]
    if state.turn is None:
        return camp.parse(sheet, state, text)
    unit = state.unit(state.turn)
    if command := forced(state):
        if text.lower() != command:
            raise IllegalCommand(f"it is the turn of {unit.name}, expected {command}")
        return Command(command, lambda dice: take_turn(sheet, state, unit, sensible(sheet, state, unit), dice))
    choice = _read_choice(sheet, state, unit, text.split())
    return Command(spelled(state, choice), lambda dice: take_turn(sheet, state, unit, choice, dice))


def _read_choice(sheet: Sheet, state: State, unit: Character, words: list[str]) -> Choice:
    """An action's name, then its targets, which may be left out where there is no choice."""
    everyone = {label(state, each): each for each in (*state.party, *state.monsters)}
    named = set()
    while len(words) > 1 and words[-1].lower() in everyone:
        named.add(words.pop().lower())
    actions = {action.name: action for action in sheet.actions(unit, is_melee(state, unit))}
    action = actions[pick(" ".join(words), actions, f"action of {unit.name} on the targets 1, 2, 3, a, b or c")]
    if action.mana > unit.mana:
        raise IllegalCommand(f"{action.name} costs {action.mana} mana, and {unit.name} has {unit.mana}")
    reachable = [label(state, target) for target in reach(state, unit, action)]
    if stray := sorted(named.difference(reachable)):
        raise IllegalCommand(f"{action.name} cannot reach {everyone[stray[0]].name}, expected {' or '.join(reachable)}")
    targets = sorted(named) or reachable
    if len(targets) > action.targets:
        raise IllegalCommand(f"{action.name} takes {action.targets} target(s), expected from {', '.join(reachable)}")
    return Choice(action, tuple(everyone[target] for target in targets))


def decide(_: State, command: Command, dice: Dice) -> Flow:
    return command.events(dice)


def sensible(sheet: Sheet, state: State, unit: Character) -> Choice | None:
    return next(iter(ranked(sheet, state, unit)), None)


def take_turn(sheet: Sheet, state: State, unit: Character, choice: Choice | None, dice: Dice) -> Flow:
    if choice is None:
        cause = yield UnitWaited(unit.id)
    else:
        name, _, mana, _, *power = choice.action
        cause = yield ActionTaken(unit.id, name, mana, unit.mana - mana, *power)
        for target in choice.targets:
            yield from EFFECTS[choice.action.effect](state, unit, target, choice.action.power, dice, cause)
    yield from next_turn(sheet, state, unit.id, cause)
