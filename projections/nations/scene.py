"""A war in the viewer: each side's attackers stand above the other's defenders."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from fourheroes.events import Event, other_seat
from fourheroes.events.nations import title
from fourheroes.projections.nations.state import SIDES, State, Warrior
from fourheroes.projections.scene import Piece, Scene

WARRIORS_SHOWN = 6
WARRIOR_SPACING = 1.8
ROW_HEIGHT = 2.5
TOP_BY_SIDE = {1: 0.1, 2: 2 * ROW_HEIGHT + 0.5}
TONES = {1: "blue", 2: "red"}
LEGEND = {
    "attacker": Piece("diamond", 0, 0, "grey"),
    "defender": Piece("shield", 0, 0, "grey"),
    "gold shield": Piece("star", 0, 0, "yellow"),
    "this assault": Piece("arrow", 0, 0, "orange"),
}


def scene(state: State, _: Sequence[Event]) -> Scene:
    pieces: list[Piece] = []
    energies: dict[str, int] = {}
    has_begun = state.assault > 0
    for side in SIDES:
        own = state.nation(side)
        enemy = state.enemy_of(side)
        y = TOP_BY_SIDE[side]
        pieces.extend(_queue_pieces(f"{own.name} ({side}), attackers", own.attackers, y))
        pieces.extend(_queue_pieces(f"{enemy.name} ({other_seat(side)}), defenders", enemy.defenders, y + ROW_HEIGHT))
        if has_begun and side != state.next_side:
            pieces.append(Piece("arrow", 0.5, y + 0.6, tone="orange", width=0, height=ROW_HEIGHT + 0.9))
        energies[f"{own.name} ({side})"] = sum(warrior.energy for warrior in own.attackers + own.defenders)
    caption = f"Assault {state.assault}" if has_begun else "Before the first assault"
    return Scene(
        width=1 + WARRIORS_SHOWN * WARRIOR_SPACING,
        height=4 * ROW_HEIGHT + 0.6,
        caption=f"{caption}; fronts on the left",
        pieces=pieces,
        health=energies,
        legend=LEGEND,
    )


def _queue_pieces(heading: str, queue: deque[Warrior], y: float) -> Iterator[Piece]:
    yield Piece("label", 1, y, text=f"{heading}: {len(queue)}", height=0.5)
    for place, warrior in enumerate(islice(queue, WARRIORS_SHOWN)):
        x = 0.8 + place * WARRIOR_SPACING
        yield Piece(
            shape="diamond" if warrior.attacks else "shield",
            x=x + 0.35,
            y=y + 0.5,
            tone=TONES[warrior.side],
            text=str(warrior.energy),
            width=1.1,
            height=1.1,
            health=(warrior.energy, warrior.born_with),
            unit=warrior.id,
        )
        name = f"{title(warrior.kind)}\n{warrior.name[:13]}"
        yield Piece("caption", x, y + 1.6, text=name, width=WARRIOR_SPACING - 0.1, height=0.36)
        if warrior.shield:
            yield Piece("star", x + 1.2, y + 0.45, tone="yellow", text="gold shield", width=0.5, height=0.5)
