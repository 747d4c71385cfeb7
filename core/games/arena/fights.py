"""Fights, and the XP and levels that they bring."""

from fourheroes.core import Flow
from fourheroes.core.games.arena.abilities import Blow, Strike
from fourheroes.core.games.arena.tables import RuleTables
from fourheroes.events.arena import TERRAINS, AbilityHit, EffectApplied, FightStarted, HeroDied, LevelGained, XpGained
from fourheroes.projections.games.arena.state import Hero, State


def fight(tables: RuleTables, state: State, first: Hero, second: Hero, cause: int) -> Flow:
    terrain = TERRAINS[state.terrain[first.row][first.col]]
    sides = (first, second), (second, first)
    # All blows are calculated before any of them is applied.
    blows = {attacker.id: Strike(tables, attacker, victim, terrain).blows() for attacker, victim in sides}
    started = yield FightStarted(first.id, second.id, first.row, first.col, terrain, cause=cause)

    fatal_hits: dict[int, int] = {}
    for attacker, victim in sides:
        for blow in blows[attacker.id]:
            hit = yield _hit(attacker, victim, blow, started)
            if victim.hp <= 0:
                fatal_hits.setdefault(victim.id, hit)
            if effect := blow.lingering:
                yield EffectApplied(
                    victim.id,
                    attacker.id,
                    blow.ability,
                    effect.base,
                    effect.damage,
                    effect.rounds,
                    effect.holds,
                    cause=hit,
                )

    # Both rewards follow from the levels before the fight.
    rewards = []
    for killer, victim in sides:
        if victim.id in fatal_hits:
            death = yield HeroDied(victim.id, "fight", killer.id, cause=fatal_hits[victim.id])
            gap = killer.level - victim.level
            rewards.append((killer, tables.experience.kill - tables.experience.kill_per_level_gap * gap, death))
    for killer, xp, death in rewards:
        yield from gain_xp(tables, killer, max(0, xp), "a kill", death)


def _hit(attacker: Hero, victim: Hero, blow: Blow, cause: int) -> AbilityHit:
    return AbilityHit(
        attacker.id,
        victim.id,
        blow.ability,
        blow.base,
        blow.bonus,
        blow.raw,
        blow.basis,
        blow.modifier,
        blow.special,
        blow.damage,
        victim.hp - blow.damage,
        cause=cause,
    )


def gain_xp(tables: RuleTables, hero: Hero, amount: int, source: str, cause: int) -> Flow:
    gained = yield XpGained(hero.id, source, amount, hero.xp + amount, cause=cause)
    while hero.xp >= tables.xp_to_leave(hero.level):
        max_hp = tables.max_hp(hero.kind, hero.level + 1)
        yield LevelGained(hero.id, hero.level + 1, max_hp, max_hp if hero.alive else hero.hp, cause=gained)
