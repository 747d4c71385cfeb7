"""A round of arena: effects, strategies and moves; then fights; then angels."""

from collections import deque

from fourheroes.core import Dice, Flow, IllegalCommand
from fourheroes.core.games.arena import bots
from fourheroes.core.games.arena.angels import angels_visit
from fourheroes.core.games.arena.cells import Cells
from fourheroes.core.games.arena.command import (
    ANY,
    DIRECTIONS,
    MOST_ANGELS,
    STAY,
    Round,
    angel_names,
    read_moves,
    read_spawn,
    words,
)
from fourheroes.core.games.arena.fights import fight
from fourheroes.core.games.arena.tables import tables_for
from fourheroes.events.arena import (
    EffectTicked,
    HeroClass,
    HeroDied,
    HeroFinished,
    HeroHeld,
    HeroJoined,
    HeroMoved,
    MatchEnded,
    MoveBlocked,
    ResultsAnnounced,
    RoundEnded,
    RoundStarted,
    StrategyChosen,
)
from fourheroes.projections.games.arena.state import Effect, Hero, State


def begin(state: State, _: Dice) -> Flow:
    tables = tables_for(state.opening.numbers)
    modifiers = {kind: tables.first_modifiers(kind) for kind in tables.heroes}
    for hero, at in enumerate(state.opening.heroes):
        yield HeroJoined(hero, at.kind, at.row, at.col, tables.max_hp(at.kind, 0), modifiers[at.kind], cause=0)
    if state.rounds == 0:
        yield from finish(state, 0)


def parse(state: State, text: str, dice: Dice) -> Round:
    """Read the move letters, then the angels. A `?` leaves that hero's move to a bot, or picks a random angel."""
    rest, letters = deque(words(text)), ""
    while rest and len(letters) < len(state.heroes) and "," not in rest[0]:
        letters += rest.popleft()
    moves = read_moves(letters, len(state.heroes), also=ANY)
    if rest and state.opening.first_edition:
        raise IllegalCommand("the first edition has no angels, expected only the moves")
    if len(rest) > MOST_ANGELS:
        raise IllegalCommand(f"{len(rest):,} angels, expected at most {MOST_ANGELS:,} a round")
    if ANY in moves:
        moves = bots.steer(state, moves, dice)
    names, rows, cols = angel_names(state.opening.numbers), len(state.terrain), len(state.terrain[0])
    chance = bots.random_angels(state, moves, dice)
    spawns = [next(chance) if word == ANY else read_spawn(word, names, rows, cols) for word in rest]
    return Round(moves, tuple(spawns))


def decide(state: State, command: Round, _: Dice) -> Flow:
    tables = tables_for(state.opening.numbers)
    has_strategies = not state.opening.first_edition
    rows, cols = len(state.terrain), len(state.terrain[0])
    started = yield RoundStarted(state.round + 1)
    living, moves, classes = [hero for hero in state.heroes if hero.alive], command.moves, tables.heroes
    for hero in living:
        if effect := hero.effect:
            yield from apply_lingering_effect(hero, effect)
            if effect.holds or not hero.alive:
                continue
        if has_strategies and hero.hp < hero.max_hp and (chosen := strategy(classes[hero.kind], hero)):
            name, percent, change = chosen
            cause = yield StrategyChosen(hero.id, name, change, hero.hp + change, cause=started)
            yield tables.change_modifiers(hero, percent, f"{name} strategy", cause)
        move = moves[hero.id]
        if move != STAY:
            down, right = DIRECTIONS[move]
            row, col = hero.row + down, hero.col + right
            if 0 <= row < rows and 0 <= col < cols:
                yield HeroMoved(hero.id, row, col, cause=started)
            else:
                yield MoveBlocked(hero.id, move, cause=started)
    cells = Cells(living, cols)
    for first, second in cells.pairs:
        yield from fight(tables, state, first, second, started)
    yield from angels_visit(tables, state, cells, command.spawns, started)
    ended = yield RoundEnded(state.round, cause=started)
    if state.round == state.rounds:
        yield from finish(state, ended)


def apply_lingering_effect(hero: Hero, effect: Effect) -> Flow:
    hp = hero.hp - effect.damage
    tick = yield EffectTicked(hero.id, effect.name, effect.damage, hp, effect.rounds - 1, cause=effect.seq)
    if hp <= 0:
        yield HeroDied(hero.id, "effect", None, cause=tick)
    elif effect.holds:
        yield HeroHeld(hero.id, effect.name, cause=tick)


def strategy(row: HeroClass, hero: Hero) -> tuple[str, int, int] | None:
    """Return a wounded hero's strategy, with its changes to the modifiers and to HP."""
    hp, most, careful, bold = hero.hp, hero.max_hp, row.careful, row.bold
    if hp * careful.below < most:
        return "careful", careful.percent, min(hp // careful.share, most - hp)
    if hp * bold.below < most < hp * careful.below:
        return "bold", bold.percent, -(hp // bold.share)
    return None


def finish(state: State, cause: int) -> Flow:
    results = yield ResultsAnnounced(cause=cause)
    for hero in state.heroes:
        yield HeroFinished(hero.id, hero.alive, hero.level, hero.xp, hero.hp, hero.row, hero.col, cause=results)
    yield MatchEnded(None, "all rounds were played", cause=results)
