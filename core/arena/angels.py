"""The angels' visits. Seven of them are nothing but a row of numbers; three have a rule."""

from collections.abc import Sequence
from itertools import compress

from fourheroes.core import Flow
from fourheroes.core.arena.book import Book
from fourheroes.core.arena.command import Spawn
from fourheroes.core.arena.fights import gain_xp
from fourheroes.events.arena import Angel, AngelSpawned, AngelVisited, HeroDied, HeroRevived, HpChanged
from fourheroes.projections.arena.state import Hero, State

SPAWNER = "Spawner"


def descend(book: Book, state: State, cells: Sequence[int], spawns: Sequence[Spawn], cause: int) -> Flow:
    """`cells` numbers the cell of each hero, row by row."""
    width = len(state.terrain[0])
    visited: dict[int, list[Hero]] = {row * width + col: [] for _, row, col in spawns}
    for hero in compress(state.heroes, map(visited.__contains__, cells)):
        visited[cells[hero.id]].append(hero)
    for name, row, col in spawns:
        angel = book.angels[name]
        spawned = yield AngelSpawned(name, row, col, cause=cause)
        for hero in visited[row * width + col]:
            if hero.alive != (name == SPAWNER):
                visit = yield AngelVisited(name, hero.id, angel.helps, cause=spawned)
                yield from _RULES.get(name, bestow)(book, angel, hero, visit)


def bestow(book: Book, angel: Angel, hero: Hero, visit: int) -> Flow:
    if percent := angel.modifiers.of(hero.kind):
        yield book.shift(hero, percent, angel.name, visit)
    if change := angel.hp.of(hero.kind):
        yield from change_hp(angel, hero, min(change, hero.max_hp - hero.hp), visit)
    if xp := angel.xp.of(hero.kind):
        yield from gain_xp(book, hero, xp, angel.name, visit)


def change_hp(angel: Angel, hero: Hero, change: int, visit: int) -> Flow:
    changed = yield HpChanged(hero.id, angel.name, change, hero.hp + change, cause=visit)
    if hero.hp <= 0:
        yield HeroDied(hero.id, "angel", None, cause=changed)


def level_up(book: Book, angel: Angel, hero: Hero, visit: int) -> Flow:
    yield from bestow(book, angel, hero, visit)
    yield from gain_xp(book, hero, book.xp_to_leave(hero.level) - hero.xp, angel.name, visit)


def revive(_: Book, angel: Angel, hero: Hero, visit: int) -> Flow:
    yield HeroRevived(hero.id, max(1, min(angel.hp.of(hero.kind), hero.max_hp)), cause=visit)


def doom(_: Book, angel: Angel, hero: Hero, visit: int) -> Flow:
    yield from change_hp(angel, hero, -hero.hp, visit)


_RULES = {"LevelUpAngel": level_up, SPAWNER: revive, "TheDoomer": doom}
