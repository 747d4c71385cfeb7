"""The start and the end of a fight: the monsters, initiative, turns, loot and levels."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from fourheroes.core import Dice, Flow
from fourheroes.core.party.battle import standing
from fourheroes.core.party.sheet import Sheet, bought
from fourheroes.events.party import (
    FORMATIONS,
    CampaignEnded,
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
from fourheroes.projections.party.state import State

LETTERS = "abc"


class _Draw(NamedTuple):
    sort: Monster
    level: int


def suits(formation: str, kinds: Sequence[str]) -> bool:
    """Every fighter is in front, where it can strike, and no mage is, unless all are mages."""
    placed = list(zip(FORMATIONS[formation], kinds, strict=True))
    idle_fighter = any(rank > 0 and kind == "fighter" for rank, kind in placed)
    return not idle_fighter and ((0, "mage") not in placed or set(kinds) == {"mage"})


def start_fight(sheet: Sheet, state: State, level: int, dice: Dice) -> Flow:
    numbers = sheet.numbers
    drawn = [_draw(sheet, level, dice) for _ in LETTERS]
    options = [
        (f, order) for f in FORMATIONS for order in permutations(drawn) if suits(f, [d.sort.kind for d in order])
    ]
    formation, order = dice.choice(options)
    started = yield FightStarted(state.fights + 1, level, formation)
    for place, (sort, own_level) in enumerate(order):
        points = numbers.monster_first_points + numbers.monster_points_a_level * (own_level - 1)
        built = bought(sheet.classes[sort.kind], Stats(), points)
        stats = Stats(**{stat: value + getattr(sort.extra, stat) for stat, value in built.items()})
        roll = dice.between(1, 100)
        item = dice.choice(numbers.items).name if roll <= numbers.item_chance else None
        name = f"{sort.name} {LETTERS[place]}"
        yield MonsterAppeared(state.units, place, name, sort.kind, own_level, stats, roll, item, cause=started)

    ranks = FORMATIONS[state.formation] + FORMATIONS[formation]
    rolls = [
        (unit, dice.between(1, numbers.initiative_die), sheet.stat(unit, "dex"), rank)
        for unit, rank in zip([*state.party, *state.monsters], ranks, strict=True)
    ]
    # The sort is stable, so a tie goes to the party, and then to the front.
    for unit, roll, dex, rank in sorted(rolls, key=lambda rolled: -rolled[1] - rolled[2]):
        yield InitiativeRolled(unit.id, roll, dex, rank, sheet.max_hp(unit), sheet.max_mana(unit), cause=started)
    yield TurnStarted(state.order[0], cause=started)


def _draw(sheet: Sheet, around: int, dice: Dice) -> _Draw:
    kind, level = dice.choice(sheet.numbers.classes).name, max(1, dice.between(around - 1, around + 1))
    return _Draw(
        dice.choice([sort for sort in sheet.numbers.monsters if sort.kind == kind and sort.level <= level]), level
    )


def next_turn(sheet: Sheet, state: State, actor: int, cause: int) -> Flow:
    if standing(state.party) and standing(state.monsters):
        place = state.order.index(actor) + 1
        following = (unit for unit in state.order[place:] + state.order[:place] if state.unit(unit).standing)
        yield TurnStarted(next(following), cause=cause)
        return
    won = bool(standing(state.party))
    ended = yield FightEnded(state.fights, won, cause=cause)
    for monster in state.monsters if won else ():
        for item in monster.items:
            yield ItemLooted(item, monster.id, cause=ended)
    for member in state.party:
        if not member.standing:
            yield MemberRecovered(member.id, cause=ended)
        while member.level < sheet.numbers.highest_level and member.xp >= sheet.xp_to_reach(member.level + 1):
            yield LevelGained(member.id, member.level + 1, member.points + sheet.numbers.points_a_level, cause=ended)
    if state.fights == state.opening.fights:
        yield CampaignEnded(None, "the last fight was fought", state.fights, state.won, cause=ended)
