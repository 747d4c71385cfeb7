"""What a soldier does after it moves. A new sort of action is one function here, and its line in ACTIONS."""

from collections.abc import Callable

from fourheroes.core import Flow
from fourheroes.events.skirmish import Kind, ShotFired, SoldierDied, SoldierHealed
from fourheroes.projections.skirmish.state import Soldier, State


def shoot_nearest(state: State, soldier: Soldier, kind: Kind, cause: int) -> Flow:
    def distance(enemy: Soldier) -> int:
        return (enemy.row - soldier.row) ** 2 + (enemy.col - soldier.col) ** 2

    return _shoot(state, soldier, kind, "nearest", distance, cause)


def shoot_strongest(state: State, soldier: Soldier, kind: Kind, cause: int) -> Flow:
    return _shoot(state, soldier, kind, "strongest", lambda enemy: -enemy.health, cause)


def heal_around(state: State, medic: Soldier, _: Kind, cause: int) -> Flow:
    for ally in state.soldiers:
        wound = ally.max_health - ally.health
        if wound and ally.player == medic.player and max(abs(ally.row - medic.row), abs(ally.col - medic.col)) == 1:
            yield SoldierHealed(medic.id, ally.id, wound, ally.max_health, cause=cause)


def _shoot(state: State, shooter: Soldier, kind: Kind, aim: str, rank: Callable[[Soldier], int], cause: int) -> Flow:
    """Shoot the enemy of the lowest rank, with row and then column as tie-breakers."""
    enemies = [(rank(other), other.row, other.col, other) for other in state.soldiers if other.player != shooter.player]
    if enemies:
        target = min(enemies)[-1]
        health = target.health - kind.damage
        shot = yield ShotFired(shooter.id, target.id, target.row, target.col, aim, kind.damage, health, cause=cause)
        if target.health <= 0:
            yield SoldierDied(target.id, shooter.id, cause=shot)


ACTIONS: dict[str, Callable[[State, Soldier, Kind, int], Flow]] = {
    "shoot_nearest": shoot_nearest,
    "shoot_strongest": shoot_strongest,
    "heal_around": heal_around,
}
