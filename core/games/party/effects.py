"""What a skill does to each of its targets."""

from collections.abc import Callable

import attrs

from fourheroes.core import Behaviours, Dice, Flow, behaviour
from fourheroes.core.definition.behaviours import Rule, Words
from fourheroes.core.games.party.battle import dodge_odds, hit_odds, standing
from fourheroes.events.errors import one_of
from fourheroes.events.party import (
    AttackMissed,
    DamageDealt,
    DodgeRolled,
    HitRolled,
    Numbers,
    UnitFell,
    UnitHealed,
    UnitShielded,
    XpGained,
)
from fourheroes.projections.games.party.state import Character, State


@attrs.define
class Use:
    """One use of a skill on one target. The function of an effect receives this object.

    Fields:
        state: The state of the match.
        actor: The character that uses the skill.
        target: The character on which it is used.
        power: The power of the skill in this use.
        dice: The `Dice` to use for anything random.
        cause: The `seq` to use as the `cause` of the events that you yield.
    """

    state: State
    actor: Character
    target: Character
    power: int
    dice: Dice
    cause: int

    def strike(self, power: int) -> Flow:
        """Yield the events of an attack on the target: a roll to hit, a roll to dodge, and any damage."""
        state, actor, target, dice, cause = self.state, self.actor, self.target, self.dice, self.cause
        if not target.standing:
            return
        hit = hit_odds(state, actor, target)
        chance, roll = hit.chance, dice.between(1, 100)
        cause = yield HitRolled(actor.id, target.id, hit.base, hit.levels, hit.column, chance, roll, cause=cause)
        if roll > chance:
            yield AttackMissed(actor.id, target.id, dodged=False, cause=cause)
            return

        dodge = dodge_odds(state, actor, target)
        chance, roll = dodge.chance, dice.between(1, 100)
        cause = yield DodgeRolled(
            actor.id, target.id, dodge.base, dodge.levels, dodge.column, chance, roll, cause=cause
        )
        if roll <= chance:
            yield AttackMissed(actor.id, target.id, dodged=True, cause=cause)
            return

        yield from _deal_damage(state, actor, target, power, dice, cause)

    def heal(self, unit: Character, amount: int) -> Flow:
        """Yield the event that gives a unit `amount` HP, up to its maximum."""
        if unit.standing:
            healed = min(amount, unit.max_hp - unit.hp)
            yield UnitHealed(self.actor.id, unit.id, healed, unit.hp + healed, cause=self.cause)

    def shield(self, unit: Character, amount: int) -> Flow:
        """Yield the event that adds `amount` to a unit's shield, which lasts until the end of the fight."""
        if unit.standing:
            yield UnitShielded(self.actor.id, unit.id, amount, unit.shield + amount, cause=self.cause)


def _deal_damage(state: State, actor: Character, target: Character, power: int, dice: Dice, cause: int) -> Flow:
    spread = state.opening.numbers.spread
    roll = dice.between(100 - spread, 100 + spread)
    damage = max(1, power * roll // 100)
    absorbed = min(damage, target.shield)
    hp_left = target.hp - (damage - absorbed)
    dealt = yield DamageDealt(actor.id, target.id, power, roll, damage, absorbed, hp_left, cause=cause)
    if hp_left <= 0:
        fell = yield UnitFell(target.id, actor.id, cause=dealt)
        if target.is_monster:
            yield from _share_xp(state, target, fell)


def _share_xp(state: State, monster: Character, cause: int) -> Flow:
    worth = state.opening.numbers.xp_a_monster_level * monster.level
    standing_members = standing(state.party)
    for member in standing_members:
        share = worth // len(standing_members)
        yield XpGained(member.id, worth, len(standing_members), share, member.xp + share, cause=cause)


def effect(words: Words) -> Callable[[Rule], Rule]:
    """Return a decorator that marks a function as the effect of a skill.

    The function takes a `Use`, and yields events. `words` describes the effect in the help.
    """
    return behaviour("effect", words)


@effect("Deals about its power, unless it misses or is dodged.")
def damage(use: Use) -> Flow:
    yield from use.strike(use.power)


@effect("Restores as many HP as its power.")
def heal(use: Use) -> Flow:
    yield from use.heal(use.target, use.power)


@effect("Adds its power to a shield, which takes damage first and lasts for the fight.")
def shield(use: Use) -> Flow:
    yield from use.shield(use.target, use.power)


def _check_effects(behaviours: Behaviours, numbers: Numbers) -> None:
    for index, skill in enumerate(numbers.skills):
        found = behaviours.find("effect", skill.effect, "skills", index, "effect")
        one_of([found.name], skill.effect, "skills", index, "effect", exactly=True)


BEHAVIOURS = Behaviours((damage, heal, shield), _check_effects)
