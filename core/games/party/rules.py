"""The rules of a campaign: creating the party, and each step in camp or in a fight."""

from fourheroes.core import Dice, Flow, IllegalCommand, MalformedCommand
from fourheroes.core.games.party import camp
from fourheroes.core.games.party.battle import BattleMove, can_act, choices, is_melee, reachable_targets
from fourheroes.core.games.party.checks import checked_party
from fourheroes.core.games.party.command import Command, label, pick, units_by_label
from fourheroes.core.games.party.effects import Use
from fourheroes.core.games.party.encounters import end_turn
from fourheroes.core.games.party.tables import RuleTables, tables_for
from fourheroes.core.games.party.tactics import best_choice
from fourheroes.events.party import ActionTaken, ItemEquipped, ItemLooted, MemberJoined, UnitWaited
from fourheroes.projections import counted
from fourheroes.projections.games.party.state import Character, State

MONSTER = "monster"
WAIT = "wait"


def begin(state: State, dice: Dice) -> Flow:
    tables = tables_for(state.opening.numbers)
    level = state.opening.level
    party = checked_party(state.opening.party, tables, level)
    for place, recruit in enumerate(party.members):
        yield MemberJoined(
            unit=place,
            place=place,
            name=recruit.name,
            kind=recruit.kind,
            level=level,
            stats=recruit.stats,
            xp=tables.xp_to_reach(level),
            points=tables.total_points(level) - tables.total_cost(recruit.kind, recruit.stats),
            cause=0,
        )
        for item in recruit.items:
            looted = yield ItemLooted(item, monster=None, cause=0)
            yield ItemEquipped(place, item, cause=looted)


def forced(state: State) -> str | None:
    """Return the command for a turn in which the player has no choice, or else None."""
    if state.turn is None:
        return None
    unit = state.unit(state.turn)
    if unit.is_monster:
        return MONSTER
    if not can_act(tables_for(state.opening.numbers), state, unit):
        return WAIT
    return None


def command_text(state: State, choice: BattleMove) -> str:
    """Return the command that makes a choice, such as "Cleave a b"."""
    targets = " ".join([label(state, target) for target in choice.targets])
    return f"{choice.action.name} {targets}"


def legal(state: State) -> list[str]:
    tables = tables_for(state.opening.numbers)
    if state.turn is None:
        return list(camp.listed_commands(tables, state))
    if forced_command := forced(state):
        return [forced_command]
    return [command_text(state, choice) for choice in choices(tables, state, state.unit(state.turn))]


def parse(state: State, text: str, _: Dice) -> Command:
    """Read a command, or its number in the list of legal ones."""
    tables = tables_for(state.opening.numbers)
    text = " ".join(text.split())
    if text.isdecimal():
        text = _command_by_number(state, text)
    if state.turn is None:
        return camp.parse(tables, state, text)
    unit = state.unit(state.turn)
    forced_command = forced(state)
    if forced_command is None:
        choice = _parse_choice(tables, state, unit, text)
        return Command(command_text(state, choice), lambda dice: take_turn(tables, state, unit, choice, dice))
    if text.lower() != forced_command:
        raise IllegalCommand(f"it is the turn of {unit.name}, expected {forced_command}")
    return Command(forced_command, lambda dice: take_turn(tables, state, unit, best_choice(tables, state, unit), dice))


def _command_by_number(state: State, text: str) -> str:
    commands = {str(number): command for number, command in enumerate(legal(state), 1)}
    if text not in commands:
        raise MalformedCommand(f"there is no such choice, expected 1 to {len(commands)}")
    return commands[text]


def _parse_choice(tables: RuleTables, state: State, unit: Character, text: str) -> BattleMove:
    """Read an action's name and then its targets, which may be left out where there is no choice."""
    units = units_by_label(state)
    words = text.split()
    named_targets = set()
    while len(words) > 1 and words[-1].lower() in units:
        named_targets.add(words.pop().lower())

    actions = {action.name: action for action in tables.actions(unit, is_melee(state, unit))}
    name = pick(" ".join(words), actions, f"action of {unit.name} on the targets 1, 2, 3, a, b or c")
    action = actions[name]
    if action.mana > unit.mana:
        raise IllegalCommand(f"{name} costs {action.mana} mana, and {unit.name} has {unit.mana}")

    reachable = [label(state, target) for target in reachable_targets(state, unit, action)]
    targets = sorted(named_targets) if named_targets else reachable
    for target in targets:
        if target not in reachable:
            raise IllegalCommand(f"{name} cannot reach {units[target].name}, expected {' or '.join(reachable)}")
    if len(targets) > action.targets:
        raise IllegalCommand(f"{name} takes {counted(action.targets, 'target')}, expected from {', '.join(reachable)}")
    return BattleMove(action, tuple(units[target] for target in targets))


def decide(state: State, command: Command, dice: Dice) -> Flow:
    return command.events(dice)


def take_turn(tables: RuleTables, state: State, unit: Character, choice: BattleMove | None, dice: Dice) -> Flow:
    """Play a unit's turn. Without a choice, the unit waits."""
    if choice is None:
        cause = yield UnitWaited(unit.id)
    else:
        action = choice.action
        cause = yield ActionTaken(
            actor=unit.id,
            action=action.name,
            cost=action.mana,
            mana=unit.mana - action.mana,
            base=action.base,
            from_stat=action.from_stat,
            from_items=action.from_items,
            power=action.power,
        )
        apply_effect = state.behaviours.find("effect", action.effect).rule
        for target in choice.targets:
            yield from apply_effect(Use(state, unit, target, action.power, dice, cause))
    yield from end_turn(tables, state, unit.id, cause)
