"""Random scenarios that consist of several prepared duels, each on its own row of the map."""

from contextlib import suppress

from fourheroes.core import Request
from fourheroes.core.games.arena.command import STAY, Round, Spawn
from fourheroes.core.games.arena.exercise.duel import Cast, Duel, MetAnOpenPoint
from fourheroes.core.games.arena.exercise.stages import KINDS, STAGES, a_kill
from fourheroes.core.games.arena.scenario import Scenario
from fourheroes.events.arena import CLASSES

MOST_DUELS = 16

TRIES = 8
"""How often one stage is tried with one cast. Casts that often meet an open point would otherwise be too rare."""

_BY_WEIGHT = [stage for stage in STAGES for _ in range(stage.weight)]


def draw_duels(request: Request) -> Scenario:
    """Generate random duels, and join them into one scenario."""
    duels: list[Scenario] = []
    with_a_level: list[Scenario] = []
    count = request.dice.between(MOST_DUELS // 2, MOST_DUELS)
    while len(duels) + len(with_a_level) < count:
        duel = _draw_duel(request)
        if duel is not None and not duel.draft.has_a_level_from_a_fight:
            duels.append(duel.draft.scenario())
        elif duel is not None and not with_a_level:
            with_a_level.append(duel.draft.scenario())
    # It is an open point if another fight follows one that brings a level. So that duel's heroes get the last ids.
    order = request.dice.shuffled((row, hero) for row in range(len(duels)) for hero in (0, 1))
    order += request.dice.shuffled((len(duels), hero) for _ in with_a_level for hero in (0, 1))
    scenario = _side_by_side(duels + with_a_level, order)
    return _on_a_symmetric_map(scenario) if request.dice.below(2) else scenario


def _draw_duel(request: Request) -> Duel | None:
    dice = request.dice
    stage = dice.choice(_BY_WEIGHT)
    cast = Cast(CLASSES[dice.choice(stage.strikers)], CLASSES[dice.choice(KINDS)], dice.choice(stage.grounds))
    for _ in range(TRIES):
        with suppress(MetAnOpenPoint):
            stage.play(duel := Duel(request, cast))
            # A duel whose target dies reveals fewer bugs, so most of those are dropped.
            if duel.target.alive or stage.play is a_kill or dice.below(4) == 0:
                return duel
    return None


def _side_by_side(duels: list[Scenario], order: list[tuple[int, int]]) -> Scenario:
    """Join duels, which all end in the last round. `order` has each hero's row, and its id in that row's duel."""
    length = max(len(duel.rounds) for duel in duels)
    idle = Round(STAY * 2, ())
    padded = [[idle] * (length - len(duel.rounds)) + list(duel.rounds) for duel in duels]
    rounds = []
    for number in range(length):
        moves = "".join(padded[row][number].moves[hero] for row, hero in order)
        spawns: list[Spawn] = [
            (name, row, col) for row, each in enumerate(padded) for name, _, col in each[number].spawns
        ]
        rounds.append(Round(moves, tuple(spawns)))
    heroes = tuple(duels[row].heroes[hero].replace(row=row) for row, hero in order)
    return Scenario(tuple(duel.terrain[0] for duel in duels), heroes, rounds, duels[0].has_angel_lines)


def _on_a_symmetric_map(scenario: Scenario) -> Scenario:
    """Move the duels onto a square map that equals its transpose, with two empty rows above them.

    A program that mixes up rows and columns crashes on other maps. On this one it shows its other bugs.
    """
    width = len(scenario.terrain[0])
    top = ["L" * width + "".join(row[col] for row in scenario.terrain) for col in range(width)]
    terrain = (*top, *(row + "L" * len(scenario.terrain) for row in scenario.terrain))
    heroes = tuple(hero.replace(row=hero.row + width) for hero in scenario.heroes)
    rounds = [
        Round(each.moves, tuple((name, row + width, col) for name, row, col in each.spawns)) for each in scenario.rounds
    ]
    return scenario._replace(terrain=terrain, heroes=heroes, rounds=rounds)
