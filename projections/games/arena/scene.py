"""Arena in the viewer: terrain, heroes, bodies, and this round's fights and angels."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil, sqrt

from fourheroes.events import Ending, Event
from fourheroes.events.arena import (
    AbilityHit,
    Angel,
    AngelSpawned,
    EffectTicked,
    FightStarted,
    HeroDied,
    HeroRevived,
    HpChanged,
    StrategyChosen,
)
from fourheroes.projections import counted
from fourheroes.projections.clicks import Box
from fourheroes.projections.games.arena.ranking import leaders
from fourheroes.projections.games.arena.state import Cell, Effect, Hero, State
from fourheroes.projections.scene import Piece, Scene

SHAPES = ("shield", "diamond", "hexagon", "circle", "square")
TONES = ("blue", "red", "green", "purple", "orange", "yellow", "grey")
"""The classes take these in their order. Five shapes and seven tones give each of 26 classes a look of its own."""

TILES = {
    "L": ("land", "grey", ""),
    "V": ("volcanic", "red", "▲"),
    "D": ("desert", "yellow", "∴"),
    "W": ("woods", "green", "♣"),
}
MOST_TILES = 250_000
ANGEL_TONES = {"kills": "red", "harms": "purple", "helps": "green"}
MARKS = {
    "body": Piece("cross", 0, 0, "ink"),
    "fight": Piece("burst", 0, 0, "orange"),
    **{f"angel that {verb}": Piece("star", tone=tone) for verb, tone in ANGEL_TONES.items()},
}


def scene(state: State, events: Sequence[Event]) -> Scene:
    pieces = [Piece("burst", event.col, event.row, "orange") for event in events if isinstance(event, FightStarted)]
    looks, boxes = looks_of(state), hero_boxes(state)
    pieces += [_token(hero, looks[hero.kind], boxes[hero.id]) for hero in state.heroes]
    for hero, change in _hp_changes(events).items():
        if change:
            x, y, size, _ = boxes[hero]
            pieces.append(Piece("figure", x, y, "red" if change < 0 else "green", f"{change:+}", size, size, unit=hero))
    pieces += [_landed(state, each) for each in events if isinstance(each, AngelSpawned)]
    living = [hero for hero in state.heroes if hero.alive]
    health_by_class = {f"{kind}s": sum(hero.hp for hero in living if hero.kind == kind) for kind in looks}
    caption = f"Round {state.round} of {state.rounds}: {len(living)} of {len(state.heroes)} heroes alive"
    width, height = len(state.terrain[0]), len(state.terrain)
    return Scene(
        width,
        height,
        caption,
        pieces,
        health_by_class,
        looks | MARKS,
        state.terrain if width * height <= MOST_TILES else (),
        TILES,
        last_action=_last_action(state, events),
        result=_result(state) if events and isinstance(events[-1], Ending) else "",
        rulers="down",
    )


def verb_of(angel: Angel) -> str:
    """Return what an angel does to a hero, as a key of ANGEL_TONES."""
    return "kills" if angel.behaviour_name == "doom" else "helps" if angel.helps else "harms"


def _landed(state: State, event: AngelSpawned) -> Piece:
    verb = next((verb_of(angel) for angel in state.opening.numbers.angels if angel.name == event.angel), "helps")
    return Piece("star", event.col + 0.6, event.row, ANGEL_TONES[verb], event.angel, 0.4, 0.4, event=event.seq)


def figures(state: State, unit: int) -> Iterator[str]:
    """Yield the lines of a hero's information card in the viewer."""
    hero = state.heroes[unit]
    yield f"HP {max(0, hero.hp) if hero.alive else 0} of {hero.max_hp}"
    yield f"Level {hero.level}"
    yield f"XP {hero.xp}"
    yield f"Row {hero.row}, column {hero.col}"
    if hero.alive and hero.effect:
        yield effect_in_words(hero.effect)


def effect_in_words(effect: Effect) -> str:
    """Return a text such as "Held by Paralysis for 2 rounds: cannot move, and loses 50 HP a round"."""
    does = ["cannot move"] * effect.holds + [f"loses {effect.damage} HP a round"] * bool(effect.damage)
    lasts = f"{'Held by ' * effect.holds}{effect.name} for {counted(effect.rounds, 'round')}"
    return f"{lasts}: {', and '.join(does) or 'no harm'}"


def hero_boxes(state: State) -> dict[int, Box]:
    """Return each hero's box, by its id. The heroes on one cell share it, in rows of equal squares."""
    boxes: dict[int, Box] = {}
    for (row, col), heroes in crowds(state).items():
        across = ceil(sqrt(len(heroes)))
        size = round(1 / across, 3)
        top = row + (1 - ceil(len(heroes) / across) * size) / 2
        for place, hero in enumerate(heroes):
            boxes[hero.id] = col + place % across * size, top + place // across * size, size, size
    return boxes


def crowds(state: State) -> dict[Cell, list[Hero]]:
    cells: dict[Cell, list[Hero]] = defaultdict(list)
    for hero in state.heroes:
        cells[hero.row, hero.col].append(hero)
    return cells


def looks_of(state: State) -> dict[str, Piece]:
    """Return the piece that stands for each class in the legend."""
    classes = zip(state.letters.items(), cycle(SHAPES), cycle(TONES))
    return {kind: Piece(shape, 0, 0, tone, letter) for (kind, letter), shape, tone in classes}


def _token(hero: Hero, look: Piece, box: Box) -> Piece:
    x, y, size, _ = box
    shape, tone = (look.shape, look.tone) if hero.alive else ("cross", "ink")
    health = (hero.hp, hero.max_hp) if hero.alive else None
    return Piece(shape, x, y, tone, hero.label, size, size, health, hero.id)


def _hp_changes(events: Sequence[Event]) -> dict[int, int]:
    """Return each hero's healing minus its damage. HP from a new level or a revival do not count."""
    changes: dict[int, int] = defaultdict(int)
    for event in events:
        if isinstance(event, AbilityHit):
            changes[event.victim] -= event.damage
        elif isinstance(event, EffectTicked):
            changes[event.hero] -= event.damage
        elif isinstance(event, (HpChanged, StrategyChosen)):
            changes[event.hero] += event.change
    return changes


def _last_action(state: State, events: Sequence[Event]) -> str:
    if state.round == 0:
        return "The heroes take their places"
    counts = Counter(map(type, events))
    nouns = {FightStarted: "fight", AngelSpawned: "angel", HeroRevived: "revival"}
    news = [counted(counts[kind], noun) for kind, noun in nouns.items() if counts[kind]]
    deaths = [event for event in events if isinstance(event, HeroDied)]
    if len(deaths) == 1:
        news.insert(0, _death(state, deaths[0]))
    elif deaths:
        news.insert(0, f"{len(deaths)} heroes die")
    return ", ".join(news) or "A round without a fight"


def _death(state: State, death: HeroDied) -> str:
    victim = state.heroes[death.hero].name
    if death.killer is None:
        return f"{victim} dies of an {death.by}"
    return f"{state.heroes[death.killer].name} kills {victim}"


def _result(state: State) -> str:
    winners = leaders(state.heroes)
    if not winners:
        return "Nobody wins: no hero is alive"
    if len(winners) > 1:
        return f"{len(winners)} heroes share first place"
    return f"{winners[0].name} wins, with {winners[0].xp} XP and {winners[0].hp} HP"
