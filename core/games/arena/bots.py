"""The bot that chooses heroes' moves, and the generators of random moves and angels."""

from collections.abc import Iterator
from itertools import islice

from fourheroes.core import Dice
from fourheroes.core.games.arena.angels import behaviours_by_angel
from fourheroes.core.games.arena.command import ANY, DIRECTIONS, STAY, Round, Spawn
from fourheroes.core.games.arena.strike import Strike
from fourheroes.core.games.arena.tables import RuleTables, tables_for
from fourheroes.events.arena import TERRAINS
from fourheroes.projections.games.arena.state import Cell, Hero, State

SIGHT = 5
DANGER = 2
_AROUND = sorted(
    (abs(down) + abs(right), down, right)
    for down in range(-SIGHT, SIGHT + 1)
    for right in range(-SIGHT, SIGHT + 1)
    if abs(down) + abs(right) <= SIGHT
)


def steer(view: State, moves: str, dice: Dice) -> str:
    """Replace each `?` in the moves with the bot's move for that hero."""
    tables = tables_for(view.opening.numbers)
    cells: dict[Cell, list[Hero]] = {}
    for hero in view.heroes:
        if hero.alive:
            cells.setdefault((hero.row, hero.col), []).append(hero)
    return "".join(
        choose_move(tables, view, cells, hero, dice) if move == ANY else move
        for hero, move in zip(view.heroes, moves, strict=True)
    )


def choose_move(tables: RuleTables, view: State, cells: dict[Cell, list[Hero]], hero: Hero, dice: Dice) -> str:
    """Flee a stronger hero that is close, chase the nearest weaker one in sight, or else wander."""
    if not hero.alive:
        return STAY
    options = {
        move: (hero.row + down, hero.col + right)
        for move, (down, right) in dice.shuffled(DIRECTIONS.items())
        if view.on_map(hero.row + down, hero.col + right)
    }
    for distance, down, right in _AROUND:
        for other in cells.get((hero.row + down, hero.col + right), [])[:2]:
            if other is hero:
                continue
            gaps = {move: abs(row - other.row) + abs(col - other.col) for move, (row, col) in options.items()}
            if would_win(tables, view, hero, other):
                return min(gaps, key=gaps.__getitem__)
            if distance <= DANGER:
                return max(gaps, key=gaps.__getitem__)
    return next(iter(options))


def would_win(tables: RuleTables, view: State, hero: Hero, other: Hero) -> bool:
    """Tell whether a hero would survive a fight on the other's cell, and lose a smaller share of its HP."""
    terrain = TERRAINS[view.terrain[other.row][other.col]]
    own, reply = (Strike(tables, view.behaviours, *side, terrain) for side in ((hero, other), (other, hero)))
    dealt = sum(hit.damage for hit in own.preview(reply))
    taken = sum(hit.damage for hit in reply.preview(own))
    return taken < hero.hp and dealt * hero.hp >= taken * other.hp


def random_angels(state: State, moves: str, dice: Dice) -> Iterator[Spawn]:
    """Yield random angels forever. Three in four land on a hero's next cell, or on a body if they visit the dead."""
    living = [hero for hero in state.heroes if hero.alive]
    dead = [hero for hero in state.heroes if not hero.alive]
    behaviours = behaviours_by_angel(state)
    while True:
        name = dice.choice(state.opening.numbers.angels).name
        heroes = dead if behaviours[name].traits["visits_the_dead"] else living
        if not heroes or dice.below(4) == 3:
            yield name, dice.below(len(state.terrain)), dice.below(len(state.terrain[0]))
            continue
        hero = dice.choice(heroes)
        free = hero.alive and not (hero.effect and hero.effect.holds)
        down, right = DIRECTIONS[moves[hero.id] if free else STAY]
        row, col = hero.row + down, hero.col + right
        yield (name, row, col) if state.on_map(row, col) else (name, hero.row, hero.col)


def random_moves(heroes: int, dice: Dice) -> str:
    return "".join([dice.choice("_UDLR") for _ in range(heroes)])


def random_round(view: State, dice: Dice) -> str:
    moves = random_moves(len(view.heroes), dice)
    count = 0 if view.opening.first_edition else dice.below(4)
    return str(Round(moves, tuple(islice(random_angels(view, moves, dice), count))))
