"""Fights, and the XP and levels that they bring."""

from fourheroes.core import Flow
from fourheroes.core.games.arena.strike import Strike
from fourheroes.core.games.arena.tables import RuleTables
from fourheroes.events.arena import TERRAINS, FightStarted, HeroDied, LevelGained, XpGained
from fourheroes.projections.games.arena.state import Hero, State


def fight(tables: RuleTables, state: State, first: Hero, second: Hero, cause: int) -> Flow:
    terrain = TERRAINS[state.terrain[first.row][first.col]]
    strikes = [Strike(tables, state.behaviours, *side, terrain) for side in ((first, second), (second, first))]
    started = yield FightStarted(first.id, second.id, first.row, first.col, terrain, cause=cause)
    for strike, reply in zip(strikes, reversed(strikes), strict=True):
        strike.cause, strike.reply = started, reply
        yield from strike.use_abilities()

    # Both rewards follow from the levels before the fight.
    rewards = []
    for strike in strikes:
        killer, victim = strike.attacker, strike.victim
        if victim.alive and victim.hp <= 0:
            death = yield HeroDied(victim.id, "fight", killer.id, cause=strike.fatal_hit or started)
            gap = killer.level - victim.level
            rewards.append((killer, tables.experience.kill - tables.experience.kill_per_level_gap * gap, death))
    for killer, xp, death in rewards:
        yield from gain_xp(tables, killer, max(0, xp), "a kill", death)


def gain_xp(tables: RuleTables, hero: Hero, amount: int, source: str, cause: int) -> Flow:
    gained = yield XpGained(hero.id, source, amount, hero.xp + amount, cause=cause)
    while hero.xp >= tables.xp_to_leave(hero.level):
        max_hp = tables.max_hp(hero.kind, hero.level + 1)
        yield LevelGained(hero.id, hero.level + 1, max_hp, max_hp if hero.alive else hero.hp, cause=gained)
