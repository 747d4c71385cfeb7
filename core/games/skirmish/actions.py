"""What a soldier does after it moves. A new sort of action is one function here, and its line in ACTIONS."""

from collections.abc import Callable

from fourheroes.core import Flow
from fourheroes.events import other_seat
from fourheroes.events.skirmish import Kind, ShotFired, SoldierDied, SoldierHealed
from fourheroes.projections.games.skirmish.state import Soldier, State


def shoot_nearest(state: State, soldier: Soldier, kind: Kind, cause: int) -> Flow:
    def squared_distance(enemy: Soldier) -> int:
        return (enemy.row - soldier.row) ** 2 + (enemy.col - soldier.col) ** 2

    return _shoot(state, soldier, kind, "nearest", squared_distance, cause)


def shoot_strongest(state: State, soldier: Soldier, kind: Kind, cause: int) -> Flow:
    return _shoot(state, soldier, kind, "strongest", lambda enemy: -enemy.health, cause)


def heal_around(state: State, medic: Soldier, _: Kind, cause: int) -> Flow:
    for ally in state.soldiers_of(medic.player):
        missing_health = ally.max_health - ally.health
        if missing_health > 0 and _are_neighbours(medic, ally):
            yield SoldierHealed(medic.id, ally.id, amount=missing_health, health=ally.max_health, cause=cause)


def _are_neighbours(first: Soldier, second: Soldier) -> bool:
    """Tell whether one soldier stands on one of the eight cells around the other."""
    return max(abs(first.row - second.row), abs(first.col - second.col)) == 1


def _shoot(state: State, shooter: Soldier, kind: Kind, aim: str, rank: Callable[[Soldier], int], cause: int) -> Flow:
    """Shoot the enemy for which `rank` returns the lowest value. Ties are broken by row, and then by column."""
    enemies = state.soldiers_of(other_seat(shooter.player))
    if not enemies:
        return
    target = min(enemies, key=lambda enemy: (rank(enemy), enemy.row, enemy.col))
    shot = yield ShotFired(
        shooter=shooter.id,
        target=target.id,
        row=target.row,
        col=target.col,
        aim=aim,
        damage=kind.damage,
        health=target.health - kind.damage,
        cause=cause,
    )
    if target.health <= 0:
        yield SoldierDied(target.id, shooter.id, cause=shot)


ACTIONS: dict[str, Callable[[State, Soldier, Kind, int], Flow]] = {
    "shoot_nearest": shoot_nearest,
    "shoot_strongest": shoot_strongest,
    "heal_around": heal_around,
}
