"""Brawls: random scenarios in which a few heroes wander a small map, and meet heroes and angels in any order."""

from collections import Counter

from fourheroes.core import Dice, Request
from fourheroes.core.games.arena.angels import SPAWNER
from fourheroes.core.games.arena.command import DIRECTIONS, STAY, Round, Spawn
from fourheroes.core.games.arena.exercise.draft import Draft
from fourheroes.core.games.arena.scenario import Scenario
from fourheroes.events.arena import TERRAINS, Placement
from fourheroes.projections.games.arena.state import State

TRIES = 8
"""How many attempts are made to generate a round without an open point. If all fail, the scenario ends there."""


def draw_brawl(request: Request) -> Scenario:
    dice = request.dice
    rows, cols = dice.between(2, 3), dice.between(2, 4)
    terrain = tuple("".join(dice.choice(list(TERRAINS)) for _ in range(cols)) for _ in range(rows))
    places = [(row, col) for row in range(rows) for col in range(cols)] * 2
    heroes = [
        Placement(dice.choice(list(request.numbers.letters)), *cell)
        for cell in dice.shuffled(places)[: dice.between(3, 6)]
    ]
    draft = Draft(request, terrain, heroes)
    # Only some kinds of angel are used, so that their effects have time to add up.
    angels = dice.shuffled(angel.name for angel in request.numbers.angels)[: dice.between(2, 7)]
    for _ in range(dice.between(2, 12)):
        if not any(_try_round(draft, angels, dice) for _ in range(TRIES)):
            break
    return draft.scenario()


def _try_round(draft: Draft, angels: list[str], dice: Dice) -> bool:
    moves = _draw_moves(draft.state, dice)
    spawns = _draw_angels(draft.after_fights(moves), angels, dice) if draft.has_angels else []
    return draft.add(Round(moves, tuple(spawns)))


def _draw_moves(state: State, dice: Dice) -> str:
    """Draw moves that stay on the map, and never bring three living heroes together."""
    crowd = Counter((hero.row, hero.col) for hero in state.heroes if hero.alive)
    moves = []
    for hero in state.heroes:
        cells = {move: (hero.row + down, hero.col + right) for move, (down, right) in DIRECTIONS.items()}
        options = [move for move, cell in cells.items() if state.on_map(*cell)]
        if not hero.alive or (hero.effect and hero.effect.holds):
            # A program must ignore this move.
            moves.append(dice.choice(options))
            continue
        crowd[cells[STAY]] -= 1
        move = dice.choice([move for move in options if crowd[cells[move]] < 2] or [STAY])
        crowd[cells[move]] += 1
        moves.append(move)
    return "".join(moves)


def _draw_angels(state: State, angels: list[str], dice: Dice) -> list[Spawn]:
    """Draw angels that mostly land on heroes, alive or dead."""
    spawns: list[Spawn] = []
    for hero in state.heroes:
        if not hero.alive and dice.below(4) == 0:
            spawns.append((SPAWNER, hero.row, hero.col))
        while dice.below(3) == 0:
            spawns.append((dice.choice(angels), hero.row, hero.col))
    if dice.below(4) == 0:
        spawns.append((dice.choice(angels), dice.below(len(state.terrain)), dice.below(len(state.terrain[0]))))
    return dice.shuffled(spawns)
