"""The angels' visits. Seven angels only add their numbers to a hero, and three have a rule of their own."""

from collections.abc import Sequence

from fourheroes.core import Flow
from fourheroes.core.games.arena.cells import Cells
from fourheroes.core.games.arena.command import Spawn
from fourheroes.core.games.arena.fights import gain_xp
from fourheroes.core.games.arena.tables import RuleTables
from fourheroes.events.arena import Angel, AngelSpawned, AngelVisited, HeroDied, HeroRevived, HpChanged
from fourheroes.projections.games.arena.state import Hero, State

SPAWNER = "Spawner"


def angels_visit(tables: RuleTables, state: State, cells: Cells, spawns: Sequence[Spawn], cause: int) -> Flow:
    for name, row, col in spawns:
        spawned = yield AngelSpawned(name, row, col, cause=cause)
        visits_the_living = name != SPAWNER
        if not visits_the_living:
            cells.add(row, col, [state.heroes[body] for body in state.bodies.get((row, col), ())])
        for hero in cells.at(row, col):
            if hero.alive == visits_the_living:
                angel = tables.angels[name]
                visit = yield AngelVisited(name, hero.id, angel.helps, cause=spawned)
                yield from _RULES.get(name, give_gifts)(tables, angel, hero, visit)


def give_gifts(tables: RuleTables, angel: Angel, hero: Hero, visit: int) -> Flow:
    percent, hp, xp = tables.gifts[angel.name, hero.kind]
    if percent:
        yield tables.change_modifiers(hero, percent, angel.name, visit)
    if hp:
        yield from change_hp(angel, hero, min(hp, hero.max_hp - hero.hp), visit)
    if xp:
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
