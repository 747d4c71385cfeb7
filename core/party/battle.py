"""One action in a fight: who can be reached, the rolls, and what lands."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from fourheroes.core import Dice, Flow
from fourheroes.core.party.sheet import Action, Sheet
from fourheroes.events.party import (
    AttackMissed,
    DamageDealt,
    DodgeRolled,
    HitRolled,
    UnitFell,
    UnitHealed,
    UnitShielded,
    XpGained,
)
from fourheroes.projections.party.state import Character, State


class Choice(NamedTuple):
    action: Action
    targets: tuple[Character, ...]


class Odds(NamedTuple):
    base: int
    levels: int
    column: int
    chance: int


def standing(side: list[Character]) -> list[Character]:
    return [unit for unit in side if unit.standing]


def front(side: list[Character]) -> list[Character]:
    """The foremost rank with anyone still standing."""
    alive = standing(side)
    return [unit for unit in alive if unit.rank == alive[0].rank]


def in_front(state: State, unit: Character) -> bool:
    return unit.rank == standing(state.allies(unit))[0].rank


def is_melee(state: State, unit: Character) -> bool:
    return unit.kind == "fighter" or (unit.kind == "ranger" and in_front(state, unit))


def reach(state: State, unit: Character, action: Action) -> list[Character]:
    if action.effect != "damage":
        return standing(state.allies(unit))
    if not is_melee(state, unit):
        return standing(state.enemies(unit))
    return front(state.enemies(unit)) if in_front(state, unit) else []


def choices(sheet: Sheet, state: State, unit: Character) -> Iterator[Choice]:
    """Each action that the unit can pay for, on each full set of targets."""
    for action in sheet.actions(unit, is_melee(state, unit)):
        if action.mana <= unit.mana and (targets := reach(state, unit, action)):
            for chosen in combinations(targets, min(action.targets, len(targets))):
                yield Choice(action, chosen)


def last_of_column(state: State, unit: Character) -> bool:
    """Only a column has a third rank."""
    return unit.rank == 2 and state.allies(unit)[0].standing


def odds(state: State, actor: Character, target: Character) -> tuple[Odds, Odds]:
    """The chances to hit and to dodge."""
    numbers, gap = state.opening.numbers, actor.level - target.level
    hit = numbers.hit, gap, -numbers.column * last_of_column(state, actor)
    dodge = numbers.dodge, -gap, numbers.column * last_of_column(state, target)
    return Odds(*hit, max(0, min(100, sum(hit)))), Odds(*dodge, max(0, min(100, sum(dodge))))


def strike(state: State, actor: Character, target: Character, power: int, dice: Dice, cause: int) -> Flow:
    numbers, (hit, dodge) = state.opening.numbers, odds(state, actor, target)
    cause = yield HitRolled(actor.id, target.id, *hit, roll := dice.between(1, 100), cause=cause)
    if roll > hit.chance:
        yield AttackMissed(actor.id, target.id, dodged=False, cause=cause)
        return
    cause = yield DodgeRolled(actor.id, target.id, *dodge, roll := dice.between(1, 100), cause=cause)
    if roll <= dodge.chance:
        yield AttackMissed(actor.id, target.id, dodged=True, cause=cause)
        return
    roll = dice.between(100 - numbers.spread, 100 + numbers.spread)
    damage = max(1, power * roll // 100)
    absorbed = min(damage, target.shield)
    dealt = yield DamageDealt(
        actor.id, target.id, power, roll, damage, absorbed, target.hp - damage + absorbed, cause=cause
    )
    if target.hp <= 0:
        fall = yield UnitFell(target.id, actor.id, cause=dealt)
        if target.is_monster:
            worth, heirs = numbers.xp_a_monster_level * target.level, standing(state.party)
            share = worth // len(heirs)
            for member in heirs:
                yield XpGained(member.id, worth, len(heirs), share, member.xp + share, cause=fall)


def heal(_: State, actor: Character, target: Character, power: int, __: Dice, cause: int) -> Flow:
    amount = min(power, target.max_hp - target.hp)
    yield UnitHealed(actor.id, target.id, amount, target.hp + amount, cause=cause)


def shield(_: State, actor: Character, target: Character, power: int, __: Dice, cause: int) -> Flow:
    yield UnitShielded(actor.id, target.id, power, target.shield + power, cause=cause)


EFFECTS: dict[str, Callable[[State, Character, Character, int, Dice, int], Flow]] = {
    "damage": strike,
    "heal": heal,
    "shield": shield,
}
