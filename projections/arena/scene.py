"""Arena in the viewer: terrain, heroes, bodies, and this round's fights and angels."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, sqrt

from fourheroes.events import Event
from fourheroes.events.arena import CLASSES, AngelSpawned, FightStarted
from fourheroes.projections.arena.state import Hero, State
from fourheroes.projections.scene import Piece, Scene

LOOKS = {
    "Knight": ("shield", "blue"),
    "Pyromancer": ("diamond", "red"),
    "Rogue": ("hexagon", "green"),
    "Wizard": ("circle", "purple"),
}
TILES = {
    "L": ("land", "grey", ""),
    "V": ("volcanic", "red", "▲"),
    "D": ("desert", "yellow", "∴"),
    "W": ("woods", "green", "♣"),
}
MOST_TILES = 250_000
LEGEND = {
    **{kind: Piece(shape, 0, 0, tone, kind[0]) for kind, (shape, tone) in LOOKS.items()},
    "body": Piece("cross", 0, 0, "ink"),
    "fight": Piece("burst", 0, 0, "orange"),
    "angel": Piece("star", 0, 0, "yellow"),
}


def scene(state: State, events: Sequence[Event]) -> Scene:
    cells: dict[tuple[int, int], list[Hero]] = defaultdict(list)
    for hero in state.heroes:
        cells[hero.row, hero.col].append(hero)
    pieces = [Piece("burst", event.col, event.row, "orange") for event in events if isinstance(event, FightStarted)]
    for (row, col), heroes in cells.items():
        across = ceil(sqrt(len(heroes)))
        size = round(1 / across, 3)
        top = row + (1 - ceil(len(heroes) / across) * size) / 2
        for place, hero in enumerate(heroes):
            x, y = col + place % across * size, top + place // across * size
            shape, tone = LOOKS[hero.kind] if hero.alive else ("cross", "ink")
            health = (hero.hp, hero.max_hp) if hero.alive else None
            pieces.append(Piece(shape, x, y, tone, f"{hero.kind[0]}{hero.id}", size, size, health, hero.id))
    pieces += [
        Piece("star", event.col + 0.58, event.row, "yellow", event.angel, 0.42, 0.42)
        for event in events
        if isinstance(event, AngelSpawned)
    ]
    living = [hero for hero in state.heroes if hero.alive]
    health_by_class = {f"{kind}s": sum(hero.hp for hero in living if hero.kind == kind) for kind in CLASSES.values()}
    caption = f"Round {state.round} of {state.rounds}: {len(living)} of {len(state.heroes)} heroes alive"
    width, height = len(state.terrain[0]), len(state.terrain)
    return Scene(
        width,
        height,
        caption,
        pieces,
        health_by_class,
        LEGEND,
        state.terrain if width * height <= MOST_TILES else (),
        TILES,
        rulers="down",
    )
