"""A war in the viewer: each side's attackers face the other's defenders."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from fourheroes.events import Event
from fourheroes.projections.nations.state import State, Warrior
from fourheroes.projections.scene import Piece, Scene

SHOWN = 5
PITCH = 1.5
MIDDLE = SHOWN * PITCH + 0.6
TONES = {1: "blue", 2: "red"}
LEGEND = {
    "attacker": Piece("diamond", 0, 0, "grey"),
    "defender": Piece("shield", 0, 0, "grey"),
    "gold shield": Piece("star", 0, 0, "yellow"),
    "this assault": Piece("arrow", 0, 0, "orange"),
}


def _queue(title: str, queue: deque[Warrior], left: bool, y: float) -> Iterator[Piece]:
    """The front of each queue is at the middle."""
    yield Piece("label", 0.2 if left else MIDDLE + 0.6, y, "ink", f"{title}: {len(queue)}", height=0.4)
    for place, warrior in enumerate(islice(queue, SHOWN)):
        x = MIDDLE - 0.6 - (place + 1) * PITCH if left else MIDDLE + 0.6 + place * PITCH
        shape, health = "diamond" if warrior.attacks else "shield", (warrior.energy, warrior.born_with)
        yield Piece(shape, x + 0.2, y + 0.6, TONES[warrior.side], str(warrior.energy), 1.1, 1.1, health, warrior.id)
        name = warrior.name.removeprefix(warrior.kind).strip()
        yield Piece("caption", x, y + 1.75, "ink", f"{warrior.kind}\n{name[:12]}", PITCH, 0.26)
        if warrior.shield:
            yield Piece("star", x + 1, y + 0.5, "yellow", "gold shield", 0.4, 0.4)


def scene(state: State, _: Sequence[Event]) -> Scene:
    pieces, energy = list[Piece](), {}
    for side, (own, enemy) in enumerate((state.nations, state.nations[::-1]), 1):
        y = 0.2 + 3 * (side - 1)
        pieces += _queue(f"{own.name} ({side}), attackers", own.attackers, side == 1, y)
        pieces += _queue(f"{enemy.name} ({3 - side}), defenders", enemy.defenders, side == 2, y)
        if state.assault and side != state.next_side:
            way = 1 if side == 1 else -1
            pieces.append(Piece("arrow", MIDDLE - 0.6 * way, y + 1.15, "orange", width=1.2 * way, height=0))
        energy[f"{own.name} ({side})"] = sum(warrior.energy for warrior in (*own.attackers, *own.defenders))
    caption = f"Assault {state.assault}" if state.assault else "Before the first assault"
    return Scene(2 * MIDDLE, 6, f"{caption}; the first {SHOWN} of each queue", pieces, energy, LEGEND)
