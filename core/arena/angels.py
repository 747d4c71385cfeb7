"""The angels' visits. Seven of them are nothing but a row of numbers; three have a rule."""

from bisect import insort
from collections.abc import Sequence

from fourheroes.core import Flow
from fourheroes.core.arena.command import Spawn
from fourheroes.core.arena.fights import gain_xp
from fourheroes.core.arena.tables import RuleTables
from fourheroes.events.arena import Angel, AngelSpawned, AngelVisited, HeroDied, HeroRevived, HpChanged
from fourheroes.projections.arena.state import Cell, Hero, State

SPAWNER = "Spawner"


def angels_visit(tables: RuleTables, state: State, living: Sequence[Hero], spawns: Sequence[Spawn], cause: int) -> Flow:
    """Let a round's angels come. `living` holds the heroes that are alive as the first one appears."""
    heroes_at: dict[Cell, list[int]] = {(row, col): list(state.bodies.get((row, col), ())) for _, row, col in spawns}
    for hero in living:
        if (hero.row, hero.col) in heroes_at:
            insort(heroes_at[hero.row, hero.col], hero.id)
    for name, row, col in spawns:
        angel = tables.angels[name]
        spawned = yield AngelSpawned(name, row, col, cause=cause)
        for hero_id in heroes_at[row, col]:
            hero = state.heroes[hero_id]
            is_visited = not hero.alive if name == SPAWNER else hero.alive
            if is_visited:
                visit = yield AngelVisited(name, hero.id, angel.helps, cause=spawned)
                yield from _RULES.get(name, give_gifts)(tables, angel, hero, visit)


def give_gifts(tables: RuleTables, angel: Angel, hero: Hero, visit: int) -> Flow:
    if percent := angel.modifiers.of(hero.kind):
        yield tables.change_modifiers(hero, percent, angel.name, visit)
    if change := angel.hp.of(hero.kind):
        yield from change_hp(angel, hero, min(change, hero.max_hp - hero.hp), visit)
    if xp := angel.xp.of(hero.kind):
        yield from gain_xp(tables, hero, xp, angel.name, visit)


def change_hp(angel: Angel, hero: Hero, change: int, visit: int) -> Flow:
    changed = yield HpChanged(hero.id, angel.name, change, hero.hp + change, cause=visit)
    if hero.hp <= 0:
        yield HeroDied(hero.id, "angel", None, cause=changed)


def level_up(tables: RuleTables, angel: Angel, hero: Hero, visit: int) -> Flow:
    yield from give_gifts(tables, angel, hero, visit)
    yield from gain_xp(tables, hero, tables.xp_to_leave(hero.level) - hero.xp, angel.name, visit)


def revive(_: RuleTables, angel: Angel, hero: Hero, visit: int) -> Flow:
    yield HeroRevived(hero.id, max(1, min(angel.hp.of(hero.kind), hero.max_hp)), cause=visit)


def doom(_: RuleTables, angel: Angel, hero: Hero, visit: int) -> Flow:
    yield from change_hp(angel, hero, -hero.hp, visit)


_RULES = {"LevelUpAngel": level_up, SPAWNER: revive, "TheDoomer": doom}
