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
WIDTH = 13
HEIGHT = 7.6
TOKEN_SIZE = 1.2
RANK_SPACING = 2
ROW_SPACING = 2.2
MIDDLE_ROW_Y = 3.6
FRONT_DISTANCE = 1.4
"""How far each front rank is from the middle of the scene."""

LEFT = -1
RIGHT = 1
BAG_ITEMS_SHOWN = 12

Point = tuple[float, float]


def scene(state: State, events: Sequence[Event]) -> Scene:
    fighting = state.turn is not None or any(isinstance(event, FightEnded) for event in events)
    monsters = state.monsters if fighting else []
    centres = _centres(state.party, state.formation, LEFT) | _centres(monsters, state.monster_formation, RIGHT)
    pieces = _headings(state, fighting) + _action_lines(events, centres)
    for unit in state.party + monsters:
        pieces.append(_token(unit, centres[unit.id], fighting))
        pieces.append(_caption(state, unit, centres[unit.id], fighting))
    health = {"Party": _total_hp(state.party), "Monsters": _total_hp(monsters)}
    return Scene(WIDTH, HEIGHT, f"Fight {state.fights}, with {state.won} won", pieces, health, LEGEND)


def _centres(side: Sequence[Character], formation: str, direction: int) -> dict[int, Point]:
    """Return the centre of each unit, by its id. The units of one rank stand above each other."""
    ranks = FORMATIONS[formation]
    centres = {}
    for place, unit in enumerate(side):
        rank = ranks[place]
        row = place - ranks.index(rank)
        middle_row = (ranks.count(rank) - 1) / 2
        x = WIDTH / 2 + direction * (FRONT_DISTANCE + rank * RANK_SPACING)
        y = MIDDLE_ROW_Y + (row - middle_row) * ROW_SPACING
        centres[unit.id] = (x, y)
    return centres


def _headings(state: State, fighting: bool) -> list[Piece]:
    left = Piece("label", 0.2, 0.1, text=f"Party: {state.formation}", height=0.4)
    if fighting:
        right = Piece("label", WIDTH / 2 + 2, 0.1, text=f"Monsters: {state.monster_formation}", height=0.4)
    else:
        lines = ["In camp. The bag:", *state.bag[:BAG_ITEMS_SHOWN]]
        right = Piece("label", WIDTH / 2 + 1, 1, text="\n".join(lines), height=0.45)
    return [left, right]


def _action_lines(events: Sequence[Event], centres: dict[int, Point]) -> list[Piece]:
    lines = []
    for event in events:
        if isinstance(event, DamageDealt | AttackMissed | UnitHealed | UnitShielded) and event.actor != event.target:
            from_x, from_y = centres[event.actor]
            to_x, to_y = centres[event.target]
            shape, tone = LINES[type(event)]
            lines.append(Piece(shape, from_x, from_y, tone, width=to_x - from_x, height=to_y - from_y))
    return lines


def _token(unit: Character, centre: Point, fighting: bool) -> Piece:
    x, y = centre
    left = x - 0.6
    top = y - 0.7
    if fighting and unit.hp <= 0:
        return Piece("cross", left, top, width=TOKEN_SIZE, height=TOKEN_SIZE, unit=unit.id)
    return Piece(
        shape=SHAPES[unit.kind],
        x=left,
        y=top,
        tone="red" if unit.is_monster else "blue",
        text=unit.kind[0].upper(),
        width=TOKEN_SIZE,
        height=TOKEN_SIZE,
        health=(unit.hp, unit.max_hp) if fighting else None,
        unit=unit.id,
    )


def _caption(state: State, unit: Character, centre: Point, fighting: bool) -> Piece:
    marker = "▶ " if unit.id == state.turn else ""
    title = f"{marker}{unit.name[:14]} L{unit.level}"
    if fighting:
        shield = f" +{unit.shield}" if unit.shield > 0 else ""
        details = f"{max(0, unit.hp)} HP{shield}, {unit.mana} mana"
    else:
        details = f"{unit.xp} XP"
    x, y = centre
    return Piece("caption", x - 1, y + 0.55, text=f"{title}\n{details}", width=2, height=0.36)


def _total_hp(side: Sequence[Character]) -> int:
    return sum(max(0, unit.hp) for unit in side)
