"""Random scenarios for grading a program. They are eventful, and have no point that the exercise leaves open.

The output shows a hero's HP only at the end, and a level, a death or a revival wipes out any earlier mistake in it.
So the matches are short, and hold several duels at once. Each has its own style, so rare rules get a turn.
"""

from collections import Counter
from typing import NamedTuple

from fourheroes.core import Dice, Request
from fourheroes.core.arena import rules
from fourheroes.core.arena.angels import SPAWNER
from fourheroes.core.arena.command import DIRECTIONS, STAY, Round, Spawn
from fourheroes.core.arena.open_points import Watcher
from fourheroes.core.arena.scenario import Scenario
from fourheroes.core.arena.tables import tables_for
from fourheroes.core.engine import imagine
from fourheroes.events import Step
from fourheroes.events.arena import CLASSES, TERRAINS, MatchStarted, Placement
from fourheroes.projections import copy_state
from fourheroes.projections.arena.state import Cell, Hero, State, fold, initial

TRIES = 8
"""How often a round is drawn anew when it meets an open point. After that the scenario ends before it."""

MOST_ANGELS_TO_A_LIMIT = 30


class Style(NamedTuple):
    """What one scenario is rich in. The chances are in percent."""

    angels: list[str]
    angel_chance: int
    meeting_chance: int
    revival_chance: int
    limit_chance: int
    """Of angels that bring a hero's HP exactly to one of its limits."""


def draw(request: Request) -> str:
    dice, first_edition = request.dice, request.options["first_edition"]
    terrain, heroes = _draw_board(dice)
    length = dice.choice([2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 9, 10, 14])
    opening = MatchStarted((), first_edition, length, terrain, heroes, request.numbers, seq=0)
    style = Style(
        angels=dice.shuffled(angel.name for angel in request.numbers.angels)[: dice.between(2, 7)],
        angel_chance=dice.choice([10, 30, 50, 80]),
        meeting_chance=dice.choice([30, 60, 90]),
        revival_chance=dice.choice([0, 50, 90]),
        limit_chance=dice.choice([0, 5, 25]),
    )
    state, watcher = initial(opening), Watcher(opening)
    watcher.see(Step(0, None, imagine(rules.begin(state, dice), fold, state)))
    rounds: list[Round] = []
    while len(rounds) < length:
        played = _draw_round(state, watcher, style, dice)
        if played is None:
            break
        command, state, watcher = played
        rounds.append(command)
    if not rounds:
        return draw(request)
    return Scenario(terrain, heroes, rounds, has_angel_lines=not first_edition).text()


def _draw_board(dice: Dice) -> tuple[tuple[str, ...], tuple[Placement, ...]]:
    """Draw a map, and rivals in pairs on neighbouring cells of it."""
    pairs = dice.between(2, 8)
    rows, cols = dice.between(4, 6), dice.between(4, 6)
    letters = list(TERRAINS) + [dice.choice(list(TERRAINS))] * dice.choice([0, 4])
    terrain = tuple("".join(dice.choice(letters) for _ in range(cols)) for _ in range(rows))
    places = dice.shuffled((row, col) for row in range(rows) for col in range(0, cols - 1, 2))[:pairs]
    kinds = list(CLASSES.values())
    heroes = [Placement(dice.choice(kinds), row, col + side) for row, col in places for side in dice.shuffled([0, 1])]
    return terrain, tuple(heroes)


def _draw_round(state: State, watcher: Watcher, style: Style, dice: Dice) -> tuple[Round, State, Watcher] | None:
    """Return a round with no open point, and the state and the watcher after it."""
    for _ in range(TRIES):
        moves, after_fights = _draw_moves(state, style, dice), copy_state(state)
        imagine(rules.decide(after_fights, Round(moves, ()), dice), fold, after_fights)
        spawns = [] if state.opening.first_edition else _draw_angels(after_fights, style, dice)
        command, after, watching = Round(moves, tuple(spawns)), copy_state(state), copy_state(watcher)
        events = imagine(rules.decide(after, command, dice), fold, after)
        if not watching.see(Step(after.round, str(command), events)):
            return command, after, watching
    return None


def _draw_moves(state: State, style: Style, dice: Dice) -> str:
    """Draw moves that stay on the map, and bring rivals together but never three heroes."""
    cells = [(hero.row, hero.col) for hero in state.heroes]
    crowd = Counter(cell for hero, cell in zip(state.heroes, cells, strict=True) if hero.alive)
    moves = []
    for hero in state.heroes:
        options = _moves_on_the_map(state, hero, dice)
        if not hero.alive or (hero.effect and hero.effect.holds):
            # A program must ignore this move.
            moves.append(next(iter(options)))
            continue
        crowd[cells[hero.id]] -= 1
        options = {move: cell for move, cell in options.items() if crowd[cell] < 2} or {STAY: cells[hero.id]}
        rival = hero.id + 1 if hero.id % 2 == 0 else hero.id - 1
        # The first round is mostly left to the angels, so that what they do shows in the fights.
        seeks = dice.below(100) < (style.meeting_chance if state.round else 15)
        if seeks:
            move = min(options, key=lambda each: _distance(options[each], cells[rival]))
        elif STAY in options and crowd[cells[hero.id]] == 0 and dice.below(4):
            move = STAY
        else:
            move = min(options, key=lambda each: crowd[options[each]])
        cells[hero.id] = options[move]
        crowd[options[move]] += 1
        moves.append(move)
    return "".join(moves)


def _moves_on_the_map(state: State, hero: Hero, dice: Dice) -> dict[str, Cell]:
    """Return a hero's moves in a random order, each with the cell that it leads to."""
    steps = dice.shuffled(DIRECTIONS.items())
    cells = {move: (hero.row + down, hero.col + right) for move, (down, right) in steps}
    return {move: cell for move, cell in cells.items() if state.on_map(*cell)}


def _distance(cell: Cell, other: Cell) -> int:
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


def _draw_angels(state: State, style: Style, dice: Dice) -> list[Spawn]:
    """Draw the angels for heroes that stand as they do after a round's fights."""
    spawns: list[Spawn] = []
    training = 0
    for hero in state.heroes:
        names = []
        if state.round == 1:
            # Rivals mostly get about the same level, so that they survive each other.
            if hero.id % 2 == 0 or dice.below(3) == 0:
                training = dice.choice([0, 0, 0, 0, 6, 7, 8, 10, 14, 24, 28, 32])
            names += ["XPAngel"] * training
        if not hero.alive and dice.below(100) < style.revival_chance:
            names.append(SPAWNER)
        if hero.alive and not names and dice.below(100) < style.limit_chance:
            names += _angels_to_a_limit(state, hero, dice)
        else:
            while len(names) < training + 4 and dice.below(100) < style.angel_chance:
                names.append(dice.choice(style.angels))
        spawns += [(name, hero.row, hero.col) for name in names]
    if dice.below(4) == 0:
        spawns.append((dice.choice(style.angels), dice.below(len(state.terrain)), dice.below(len(state.terrain[0]))))
    return spawns


def _angels_to_a_limit(state: State, hero: Hero, dice: Dice) -> list[str]:
    """Return angels that leave a hero exactly on a limit of its strategies, or on 0 HP; or none, if none can."""
    tables = tables_for(state.opening.numbers)
    row = tables.heroes[hero.kind]
    target = dice.choice([hero.max_hp // row.careful.below, hero.max_hp // row.bold.below, 0])
    loss, gain = -tables.gifts["DarkAngel", hero.kind].hp, tables.gifts["SmallAngel", hero.kind].hp
    for small in range(4):
        dark, rest = divmod(hero.hp + small * gain - target, max(1, loss))
        if rest == 0 and small < dark <= MOST_ANGELS_TO_A_LIMIT:
            return ["DarkAngel", "SmallAngel"] * small + ["DarkAngel"] * (dark - small)
    return []
