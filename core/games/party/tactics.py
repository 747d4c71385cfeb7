"""How monsters choose an action: by a score of what it gains. This is part of the rules, so `verify` checks it."""

from fourheroes.core.games.party.battle import BattleMove, choices
from fourheroes.core.games.party.tables import Action, RuleTables
from fourheroes.projections.games.party.state import Character, State


def ranked_choices(tables: RuleTables, state: State, unit: Character) -> list[BattleMove]:
    """Return a unit's choices, the best first."""
    return sorted(choices(tables, state, unit), key=_score, reverse=True)


def best_choice(tables: RuleTables, state: State, unit: Character) -> BattleMove | None:
    """Return what a monster would choose, or None if the unit can only wait."""
    return max(choices(tables, state, unit), key=_score, default=None)


def _score(choice: BattleMove) -> int:
    score = -choice.action.mana
    for target in choice.targets:
        score += _gain(choice.action, target)
    return score


def _gain(action: Action, target: Character) -> int:
    """Return what an action on one target is worth, in tenths of a hit point."""
    left = target.hp + target.shield
    if action.is_attack:
        dealt = min(action.power, left)
        # A blow that takes a larger share of the remaining HP and shield stops the target's attacks sooner.
        finishing_bonus = 6 * target.max_hp * dealt**2 // left**2 + 10 * dealt**2 // left
        return 10 * dealt + finishing_bonus
    needs_help = 2 * left < target.max_hp
    if not needs_help:
        return 0
    if action.effect == "heal":
        return 16 * min(action.power, target.max_hp - target.hp)
    return 16 * action.power
