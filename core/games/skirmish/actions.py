"""What a soldier does after it moves."""

from collections.abc import Callable

import attrs

from fourheroes.core import Behaviours, Flow, behaviour
from fourheroes.core.definition.behaviours import Rule, Words
from fourheroes.events import other_seat
from fourheroes.events.skirmish import Kind, Numbers, ShotFired, SoldierDied, SoldierHealed
from fourheroes.projections.games.skirmish.state import Soldier, State


@attrs.define
class Act:
    """One soldier's turn to act. The function of an action receives this object.

    Fields:
        state: The state of the match.
        soldier: The soldier that acts.
        kind: The rule numbers of that soldier's kind.
        cause: The `seq` to use as the `cause` of the events that you yield.
    """

    state: State
    soldier: Soldier
    kind: Kind
    cause: int

    @property
    def enemies(self) -> list[Soldier]:
        """The soldiers of the other side."""
        return self.state.soldiers_of(other_seat(self.soldier.player))

    @property
    def allies(self) -> list[Soldier]:
        """The other soldiers of the same side."""
        return [ally for ally in self.state.soldiers_of(self.soldier.player) if ally is not self.soldier]

    def first_enemy(self, rank: Callable[[Soldier], int]) -> Soldier | None:
        """Return the enemy for which `rank` gives the lowest value. Ties are broken by row, and then by column."""
        return min(self.enemies, key=lambda enemy: (rank(enemy), enemy.row, enemy.col), default=None)

    def squared_distance(self, other: Soldier) -> int:
        """Return the square of the straight-line distance from the acting soldier to another."""
        return (other.row - self.soldier.row) ** 2 + (other.col - self.soldier.col) ** 2

    def shoot(self, target: Soldier, damage: int, aim: str) -> Flow:
        """Yield the events in which the soldier shoots an enemy, which dies if it has no health left.

        `aim` is a word such as "nearest", which completes the sentence "shoots the ... enemy". A target on the
        soldier's own side raises a `ValueError`.
        """
        if target.player == self.soldier.player:
            raise ValueError("a soldier cannot shoot its own side")
        if target.id not in self.state.by_id:
            return
        shooter, health = self.soldier.id, target.health - damage
        shot = yield ShotFired(shooter, target.id, target.row, target.col, aim, damage, health, cause=self.cause)
        if health <= 0:
            yield SoldierDied(target.id, shooter, cause=shot)

    def heal(self, ally: Soldier, amount: int) -> Flow:
        """Yield the event that heals an ally, up to its full health. Any other soldier raises a `ValueError`."""
        if ally is self.soldier or ally.player != self.soldier.player:
            raise ValueError("a soldier can heal only another soldier of its side")
        if (healed := min(amount, ally.max_health - ally.health)) > 0:
            yield SoldierHealed(self.soldier.id, ally.id, healed, ally.health + healed, cause=self.cause)


def action(words: Words) -> Callable[[Rule], Rule]:
    """Return a decorator that marks a function as a soldier's action. The function takes an `Act`, and yields events.

    `words` describes the action in the help. In it, `{damage}` stands for the damage of the soldier's kind.
    """
    return behaviour("action", words, ["damage"])


def are_neighbours(first: Soldier, second: Soldier) -> bool:
    """Tell whether one soldier stands on one of the eight cells around the other."""
    return max(abs(first.row - second.row), abs(first.col - second.col)) == 1


@action("Shoots the nearest enemy for {damage}.")
def shoot_nearest(act: Act) -> Flow:
    if target := act.first_enemy(act.squared_distance):
        yield from act.shoot(target, act.kind.damage, "nearest")


@action("Shoots the enemy with the most health for {damage}.")
def shoot_strongest(act: Act) -> Flow:
    if target := act.first_enemy(lambda enemy: -enemy.health):
        yield from act.shoot(target, act.kind.damage, "strongest")


@action("Fully heals the allies on the 8 cells around it.")
def heal_around(act: Act) -> Flow:
    for ally in act.allies:
        if ally.health < ally.max_health and are_neighbours(act.soldier, ally):
            yield from act.heal(ally, ally.max_health)


def _check_actions(behaviours: Behaviours, numbers: Numbers) -> None:
    for place, kind in enumerate(numbers.kinds):
        behaviours.find("action", kind.action, "kinds", place, "action")


BEHAVIOURS = Behaviours((shoot_nearest, shoot_strongest, heal_around), _check_actions)
