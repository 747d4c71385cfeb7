"""How monsters choose: by what each action gains. It is a rule, so `verify` checks it."""

from fourheroes.core.party.battle import Choice, choices
from fourheroes.core.party.sheet import Action, Sheet
from fourheroes.projections.party.state import Character, State


def ranked(sheet: Sheet, state: State, unit: Character) -> list[Choice]:
    """A unit's choices, the most sensible first."""

    def merit(choice: Choice) -> int:
        return sum(_gain(choice.action, target) for target in choice.targets) - choice.action.mana

    return sorted(choices(sheet, state, unit), key=merit, reverse=True)


def _gain(action: Action, target: Character) -> int:
    """In tenths of a hit point."""
    left = target.hp + target.shield
    if action.effect == "damage":
        dealt = min(action.power, left)
        # The larger the share of what is left that a blow takes, the sooner the target stops striking back.
        return 10 * dealt + 6 * target.max_hp * dealt**2 // left**2 + 10 * dealt * dealt // left
    if 2 * left >= target.max_hp:
        return 0
    return 16 * (min(action.power, target.max_hp - target.hp) if action.effect == "heal" else action.power)
