"""A campaign in the viewer: the two formations face each other, fronts at the middle."""

from collections.abc import Sequence

from fourheroes.events import Event
from fourheroes.events.party import FORMATIONS, AttackMissed, DamageDealt, FightEnded, UnitHealed, UnitShielded
from fourheroes.projections.party.state import Character, State
from fourheroes.projections.scene import Piece, Scene

SHAPES = {"fighter": "shield", "ranger": "diamond", "mage": "circle"}
LINES: dict[type[Event], tuple[str, str]] = {
    DamageDealt: ("arrow", "orange"),
    AttackMissed: ("dashed", "grey"),
    UnitHealed: ("dashed", "green"),
    UnitShielded: ("dashed", "green"),
}
LEGEND = {
    **{kind: Piece(shape, 0, 0, "grey", kind[0].upper()) for kind, shape in SHAPES.items()},
    "fallen": Piece("cross", 0, 0),
    "hit": Piece("arrow", 0, 0, "orange"),
    "miss (at an enemy)": Piece("dashed", 0, 0, "grey"),
    "heal or shield (at an ally)": Piece("dashed", 0, 0, "green"),
}
WIDTH, HEIGHT, PITCH = 13, 7.6, 2


def _places(side: Sequence[Character], formation: str, way: int) -> dict[int, tuple[float, float]]:
    """The centre of each unit."""
    ranks = FORMATIONS[formation]
    return {
        unit.id: (
            WIDTH / 2 + way * (1.4 + rank * PITCH),
            3.6 + (at - ranks.index(rank) - (ranks.count(rank) - 1) / 2) * 2.2,
        )
        for at, (unit, rank) in enumerate(zip(side, ranks, strict=False))
    }


def scene(state: State, events: Sequence[Event]) -> Scene:
    fighting = state.turn is not None or any(isinstance(event, FightEnded) for event in events)
    monsters = state.monsters if fighting else []
    places = _places(state.party, state.formation, -1) | _places(monsters, state.monster_formation, 1)
    pieces = [Piece("label", 0.2, 0.1, "ink", f"Party: {state.formation}", height=0.4)]
    if fighting:
        pieces.append(Piece("label", WIDTH / 2 + 2, 0.1, "ink", f"Monsters: {state.monster_formation}", height=0.4))
    else:
        pieces.append(
            Piece("label", WIDTH / 2 + 1, 1, "ink", "\n".join(["In camp. The bag:", *state.bag[:12]]), height=0.45)
        )
    for event in events:
        if isinstance(event, DamageDealt | AttackMissed | UnitHealed | UnitShielded) and event.actor != event.target:
            (x, y), (to_x, to_y), (shape, tone) = places[event.actor], places[event.target], LINES[type(event)]
            pieces.append(Piece(shape, x, y, tone, width=to_x - x, height=to_y - y))
    for unit in *state.party, *monsters:
        (x, y), down = places[unit.id], fighting and unit.hp <= 0
        shape, tone = ("cross", "ink") if down else (SHAPES[unit.kind], "red" if unit.is_monster else "blue")
        health = (unit.hp, unit.max_hp) if fighting and not down else None
        pieces.append(
            Piece(shape, x - 0.6, y - 0.7, tone, "" if down else unit.kind[0].upper(), 1.2, 1.2, health, unit.id)
        )
        figures = f"{max(0, unit.hp)} HP{f' +{unit.shield}' * bool(unit.shield)}, {unit.mana} mana"
        title = f"{'▶ ' * (unit.id == state.turn)}{unit.name[:14]} L{unit.level}"
        text = f"{title}\n{figures if fighting else f'{unit.xp} XP'}"
        pieces.append(Piece("caption", x - 1, y + 0.55, "ink", text, 2, 0.36))
    totals = {
        name: sum(max(0, unit.hp) for unit in side) for name, side in (("Party", state.party), ("Monsters", monsters))
    }
    return Scene(WIDTH, HEIGHT, f"Fight {state.fights}, with {state.won} won", pieces, totals, LEGEND)
