"""The start and the end of a fight: the monsters, initiative, turns, loot and levels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from fourheroes.core import Dice, Flow
from fourheroes.core.games.party.battle import any_standing
from fourheroes.core.games.party.command import MONSTER_LABELS
from fourheroes.core.games.party.tables import RuleTables, stats_after_spending
from fourheroes.events.party import (
    FORMATIONS,
    CampaignEnded,
    Class,
    FightEnded,
    FightStarted,
    InitiativeRolled,
    ItemLooted,
    LevelGained,
    MemberRecovered,
    Monster,
    MonsterAppeared,
    Stats,
    TurnStarted,
)
from fourheroes.projections.games.party.state import Character, State


class _DrawnMonster(NamedTuple):
    species: Monster
    level: int


class _Initiative(NamedTuple):
    unit: Character
    rank: int
    roll: int
    dex: int


def start_fight(tables: RuleTables, state: State, level: int, dice: Dice) -> Flow:
    monsters = [_draw_monster(tables, level, dice) for _ in MONSTER_LABELS]
    formation, order = dice.choice(_suitable_lineups(tuple(monster.species.kind for monster in monsters)))
    started = yield FightStarted(state.fights + 1, level, formation)
    for place, drawn in enumerate(order):
        yield from _add_monster(tables, state, monsters[drawn], place, dice, started)
    yield from _roll_initiative(tables, state, dice, started)
    yield TurnStarted(state.order[0], cause=started)


def _draw_monster(tables: RuleTables, fight_level: int, dice: Dice) -> _DrawnMonster:
    kind = dice.choice(tables.numbers.classes).name
    level = max(1, dice.between(fight_level - 1, fight_level + 1))
    possible = [species for species in tables.numbers.monsters if species.kind == kind and species.level <= level]
    return _DrawnMonster(dice.choice(possible), level)


@lru_cache(maxsize=64)
def _suitable_lineups(kinds: tuple[str, ...]) -> Sequence[tuple[str, Sequence[int]]]:
    """Return each formation and order in which monsters of these classes may stand. An order holds their indexes."""
    lineups: list[tuple[str, Sequence[int]]] = []
    for formation in FORMATIONS:
        for order in permutations(range(len(kinds))):
            if _formation_suits(formation, [kinds[index] for index in order]):
                lineups.append((formation, order))
    return lineups


def _formation_suits(formation: str, kinds: Sequence[str]) -> bool:
    """Tell whether every fighter is in front, where it can strike, and no mage is, unless all are mages."""
    if set(kinds) == {"mage"}:
        return True
    for rank, kind in zip(FORMATIONS[formation], kinds, strict=True):
        if kind == "fighter" and rank > 0:
            return False
        if kind == "mage" and rank == 0:
            return False
    return True


def _add_monster(tables: RuleTables, state: State, monster: _DrawnMonster, place: int, dice: Dice, cause: int) -> Flow:
    item_roll = dice.between(1, 100)
    item = None
    if item_roll <= tables.numbers.item_chance:
        item = dice.choice(tables.numbers.items).name
    yield MonsterAppeared(
        unit=state.units,
        place=place,
        name=f"{monster.species.name} {MONSTER_LABELS[place]}",
        kind=monster.species.kind,
        level=monster.level,
        stats=_monster_stats(tables, monster),
        item_roll=item_roll,
        item=item,
        cause=cause,
    )


def _monster_stats(tables: RuleTables, monster: _DrawnMonster) -> Stats:
    points = tables.numbers.monster_first_points + tables.numbers.monster_points_a_level * (monster.level - 1)
    return _stats_for_points(tables.classes[monster.species.kind], points, monster.species.extra)


@lru_cache(maxsize=1024)
def _stats_for_points(character_class: Class, points: int, extra: Stats) -> Stats:
    values = stats_after_spending(character_class, Stats(), points)
    for stat in values:
        values[stat] += getattr(extra, stat)
    return Stats(**values)


def _roll_initiative(tables: RuleTables, state: State, dice: Dice, cause: int) -> Flow:
    ranks = FORMATIONS[state.formation] + FORMATIONS[state.monster_formation]
    entries = []
    for unit, rank in zip(state.party + state.monsters, ranks, strict=True):
        roll = dice.between(1, tables.numbers.initiative_die)
        entries.append(_Initiative(unit, rank, roll, tables.stat(unit, "dex")))
    # The sort is stable, so a tie goes to the party, and then to the front.
    entries.sort(key=lambda entry: entry.roll + entry.dex, reverse=True)
    for unit, rank, roll, dex in entries:
        yield InitiativeRolled(unit.id, roll, dex, rank, tables.max_hp(unit), tables.max_mana(unit), cause=cause)


def end_turn(tables: RuleTables, state: State, actor: int, cause: int) -> Flow:
    """Start the turn of the next standing unit, or end the fight if one side has fallen."""
    if not any_standing(state.party) or not any_standing(state.monsters):
        yield from _end_fight(tables, state, cause)
        return
    next_place = state.order.index(actor) + 1
    for unit in state.order[next_place:] + state.order[:next_place]:
        if state.unit(unit).standing:
            yield TurnStarted(unit, cause=cause)
            return


def _end_fight(tables: RuleTables, state: State, cause: int) -> Flow:
    won = any_standing(state.party)
    ended = yield FightEnded(state.fights, won, cause=cause)
    if won:
        for monster in state.monsters:
            for item in monster.items:
                yield ItemLooted(item, monster.id, cause=ended)
    for member in state.party:
        if not member.standing:
            yield MemberRecovered(member.id, cause=ended)
        while member.level < tables.numbers.highest_level and member.xp >= tables.xp_to_reach(member.level + 1):
            yield LevelGained(member.id, member.level + 1, member.points + tables.numbers.points_a_level, cause=ended)
    if state.fights == state.opening.fights:
        yield CampaignEnded(
            winner=None, reason="the last fight was fought", fights=state.fights, won=state.won, cause=ended
        )
