"""One action in a fight: which targets can be reached, and the chances to hit and to dodge."""

from itertools import combinations

import attrs

from fourheroes.core.games.party.tables import Action, RuleTables
from fourheroes.projections.games.party.state import Character, State


@attrs.define
class BattleMove:
    """An action together with its targets."""

    action: Action
    targets: tuple[Character, ...]


@attrs.define
class Odds:
    """A chance in percent, and the three parts that add up to it."""

    base: int
    levels: int
    column: int

    @property
    def chance(self) -> int:
        return max(0, min(100, self.base + self.levels + self.column))


def standing(side: list[Character]) -> list[Character]:
    """Return the units of a side that have not fallen."""
    return [unit for unit in side if unit.standing]


def any_standing(side: list[Character]) -> bool:
    first, second, third = side
    return first.standing or second.standing or third.standing


def front_rank(side: list[Character]) -> list[Character]:
    """Return the standing units of the first rank that still has any."""
    front: list[Character] = []
    for unit in side:
        if unit.standing and (not front or unit.rank == front[0].rank):
            front.append(unit)
    return front


def in_front(state: State, unit: Character) -> bool:
    for ally in state.allies(unit):
        if ally.standing:
            return unit.rank == ally.rank
    return False


def is_melee(state: State, unit: Character) -> bool:
    return unit.kind == "fighter" or (unit.kind == "ranger" and in_front(state, unit))


def reachable_targets(state: State, unit: Character, action: Action) -> list[Character]:
    if not action.is_attack:
        return standing(state.allies(unit))
    return enemies_in_reach(state, unit)


def enemies_in_reach(state: State, unit: Character) -> list[Character]:
    if not is_melee(state, unit):
        return standing(state.enemies(unit))
    if in_front(state, unit):
        return front_rank(state.enemies(unit))
    return []


def choices(tables: RuleTables, state: State, unit: Character) -> list[BattleMove]:
    """Return each action that the unit can pay for, on each full set of targets."""
    found = []
    enemies = enemies_in_reach(state, unit)
    for action in tables.actions(unit, is_melee(state, unit)):
        if action.mana > unit.mana:
            continue
        reachable = enemies if action.is_attack else reachable_targets(state, unit, action)
        if not reachable:
            continue
        for targets in combinations(reachable, min(action.targets, len(reachable))):
            found.append(BattleMove(action, targets))
    return found


def can_act(tables: RuleTables, state: State, unit: Character) -> bool:
    """Tell whether the unit has any choice. The plain attack costs nothing, and only melee needs the front rank."""
    return not is_melee(state, unit) or in_front(state, unit) or bool(choices(tables, state, unit))


def is_last_of_column(state: State, unit: Character) -> bool:
    """Tell whether the unit is at the back of a column whose first unit still stands."""
    # Only a column has a third rank.
    return unit.rank == 2 and state.allies(unit)[0].standing


def hit_odds(state: State, actor: Character, target: Character) -> Odds:
    numbers = state.opening.numbers
    column = -numbers.column if is_last_of_column(state, actor) else 0
    return Odds(base=numbers.hit, levels=actor.level - target.level, column=column)


def dodge_odds(state: State, actor: Character, target: Character) -> Odds:
    numbers = state.opening.numbers
    column = numbers.column if is_last_of_column(state, target) else 0
    return Odds(base=numbers.dodge, levels=target.level - actor.level, column=column)
