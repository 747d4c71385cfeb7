"""A war in the viewer: each side's attackers stand above the other's defenders."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from fourheroes.events import Event
from fourheroes.events.nations import title
from fourheroes.projections.nations.state import State, Warrior
from fourheroes.projections.scene import Piece, Scene

SHOWN = 6
PITCH, ROW = 1.8, 2.5
TONES = {1: "blue", 2: "red"}
LEGEND = {
    "attacker": Piece("diamond", 0, 0, "grey"),
    "defender": Piece("shield", 0, 0, "grey"),
    "gold shield": Piece("star", 0, 0, "yellow"),
    "this assault": Piece("arrow", 0, 0, "orange"),
}


def _queue(heading: str, queue: deque[Warrior], y: float) -> Iterator[Piece]:
    yield Piece("label", 1, y, "ink", f"{heading}: {len(queue)}", height=0.5)
    for place, warrior in enumerate(islice(queue, SHOWN)):
        x, shape = 0.8 + place * PITCH, "diamond" if warrior.attacks else "shield"
        health = warrior.energy, warrior.born_with
        yield Piece(shape, x + 0.35, y + 0.5, TONES[warrior.side], str(warrior.energy), 1.1, 1.1, health, warrior.id)
        yield Piece("caption", x, y + 1.6, "ink", f"{title(warrior.kind)}\n{warrior.name[:13]}", PITCH - 0.1, 0.36)
        if warrior.shield:
            yield Piece("star", x + 1.2, y + 0.45, "yellow", "gold shield", 0.5, 0.5)


def scene(state: State, _: Sequence[Event]) -> Scene:
    pieces, energy = list[Piece](), {}
    for side, (own, enemy) in enumerate((state.nations, state.nations[::-1]), 1):
        y = 0.1 + (2 * ROW + 0.4) * (side - 1)
        pieces += _queue(f"{own.name} ({side}), attackers", own.attackers, y)
        pieces += _queue(f"{enemy.name} ({3 - side}), defenders", enemy.defenders, y + ROW)
        if state.assault and side != state.next_side:
            pieces.append(Piece("arrow", 0.5, y + 0.6, "orange", width=0, height=ROW + 0.9))
        energy[f"{own.name} ({side})"] = sum(warrior.energy for warrior in (*own.attackers, *own.defenders))
    caption = f"Assault {state.assault}" if state.assault else "Before the first assault"
    return Scene(1 + SHOWN * PITCH, 4 * ROW + 0.6, f"{caption}; fronts on the left", pieces, energy, LEGEND)
