"""Fights, and the XP and levels that they bring."""

from collections.abc import Sequence

from fourheroes.core import Flow
from fourheroes.core.arena.abilities import Strike
from fourheroes.core.arena.book import Book
from fourheroes.events.arena import (
    TERRAINS,
    AbilityHit,
    EffectApplied,
    FightStarted,
    HeroDied,
    LevelGained,
    XpGained,
)
from fourheroes.projections.arena.state import Hero, State


def pairs(heroes: Sequence[Hero], cells: Sequence[int]) -> list[tuple[Hero, Hero]]:
    """Living heroes on one cell pair off by id, and pairs fight in the order of their lower id."""
    waiting: dict[int, Hero] = {}
    found = []
    for hero, cell in zip(heroes, cells, strict=True):
        if hero.alive and waiting.setdefault(cell, hero) is not hero:
            found.append((waiting.pop(cell), hero))
    return sorted(found, key=lambda pair: pair[0].id)


def fight(book: Book, state: State, first: Hero, second: Hero, cause: int) -> Flow:
    terrain = TERRAINS[state.terrain[first.row][first.col]]
    sides = (first, second), (second, first)
    blows = [Strike(book, attacker, victim, terrain).blows() for attacker, victim in sides]
    started = yield FightStarted(first.id, second.id, first.row, first.col, terrain, cause=cause)

    fatal: dict[int, int] = {}
    for (attacker, victim), dealt in zip(sides, blows, strict=True):
        for ability, base, bonus, modifier, damage, raw, basis, special, lingering in dealt:
            figures = base, bonus, raw, basis, modifier, special, damage, victim.hp - damage
            hit = yield AbilityHit(attacker.id, victim.id, ability, *figures, cause=started)
            if victim.hp <= 0:
                fatal.setdefault(victim.id, hit)
            if lingering:
                yield EffectApplied(victim.id, attacker.id, ability, *lingering, cause=hit)

    rewards = []
    for killer, victim in sides:
        if victim.id in fatal:
            death = yield HeroDied(victim.id, "fight", killer.id, cause=fatal[victim.id])
            gap = killer.level - victim.level
            rewards.append((killer, book.experience.kill - book.experience.kill_per_level_gap * gap, death))
    for killer, xp, death in rewards:
        yield from gain_xp(book, killer, max(0, xp), "a kill", death)


def gain_xp(book: Book, hero: Hero, amount: int, source: str, cause: int) -> Flow:
    gained = yield XpGained(hero.id, source, amount, hero.xp + amount, cause=cause)
    while hero.xp >= book.xp_to_leave(hero.level):
        max_hp = book.max_hp(hero.kind, hero.level + 1)
        yield LevelGained(hero.id, hero.level + 1, max_hp, max_hp if hero.alive else hero.hp, cause=gained)
