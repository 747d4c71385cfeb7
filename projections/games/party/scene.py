"""A campaign in the viewer: the two formations face each other, with their front ranks in the middle."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events.party import (
    FORMATIONS,
    AttackMissed,
    CampaignEnded,
    DamageDealt,
    FightEnded,
    UnitHealed,
    UnitShielded,
)
from fourheroes.projections import counted
from fourheroes.projections.clicks import Box
from fourheroes.projections.games.party.formation import formation_rules
from fourheroes.projections.games.party.state import Character, State
from fourheroes.projections.scene import Piece, Scene

Outcome = DamageDealt | AttackMissed | UnitHealed | UnitShielded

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
    "next to act": Piece("burst", 0, 0, "yellow"),
    "hit": Piece("arrow", 0, 0, "orange"),
    "miss (at an enemy)": Piece("dashed", 0, 0, "grey"),
    "heal or shield (at an ally)": Piece("dashed", 0, 0, "green"),
}
WIDTH = 11
HEADING_HEIGHT = 0.6
ROW_HEIGHT = 2
HEIGHT = HEADING_HEIGHT + 3 * ROW_HEIGHT + 1
NAME_WIDTH = 3
MIN_CELL_SIZE = (31, 28)
RANK_SPACING = 0.55
FRONT_DISTANCE = 0.9
"""How far each front rank is from the middle of the scene."""

ROWS = {"line": (0, 1, 2), "triangle": (1, 0, 2), "reverse triangle": (0, 2, 1), "column": (0, 1, 2)}
"""The row of each place. Every unit has a row to itself, so that its name has room."""

LEFT = -1
RIGHT = 1
BAG_LINES = 11

Point = tuple[float, float]


def scene(state: State, events: Sequence[Event]) -> Scene:
    fighting = state.turn is not None or any(isinstance(event, FightEnded) for event in events)
    monsters = state.monsters if fighting else []
    centres = centres_of(state.party, state.formation, LEFT) | centres_of(monsters, state.monster_formation, RIGHT)
    pieces = _headings(state, fighting) + _action_lines(events, centres)
    if state.turn is not None:
        x, y = centres[state.turn]
        pieces.append(Piece("burst", x - 0.55, y - 0.55, "yellow", width=1.1, height=1.1))
    for unit in state.party + monsters:
        pieces.append(_token(unit, centres[unit.id], fighting))
        pieces.append(_note(unit, centres[unit.id], fighting))
    pieces.extend(_hp_changes(events, centres))
    if rules := list(formation_rules(state.party, state.formation, state.opening.numbers.column, fighting)):
        pieces.append(Piece("caption", 0, HEIGHT - 0.5 * max(2, len(rules)), "blue", "\n".join(rules), WIDTH, 0.5))
    return Scene(
        width=WIDTH,
        height=HEIGHT,
        caption=_caption(state, events),
        pieces=pieces,
        health={"Party": _total_hp(state.party), "Monsters": _total_hp(monsters)} if fighting else {},
        legend=LEGEND,
        result=_result(events),
        stretch=True,
        min_cell_size=MIN_CELL_SIZE,
    )


def centres_of(side: Sequence[Character], formation: str, direction: int) -> dict[int, Point]:
    """Return the centre of each unit's token, which is one cell, by the unit's id."""
    centres = {}
    for unit, rank, row in zip(side, FORMATIONS[formation], ROWS[formation], strict=False):
        x = WIDTH / 2 + direction * (FRONT_DISTANCE + rank * RANK_SPACING)
        centres[unit.id] = (x, HEADING_HEIGHT + (row + 0.5) * ROW_HEIGHT)
    return centres


def token_box(state: State, unit: Character) -> Box:
    """Return the box of a unit's token."""
    if unit.is_monster:
        x, y = centres_of(state.monsters, state.monster_formation, RIGHT)[unit.id]
    else:
        x, y = centres_of(state.party, state.formation, LEFT)[unit.id]
    return x - 0.5, y - 0.5, 1, 1


def _caption(state: State, events: Sequence[Event]) -> str:
    for event in events:
        if isinstance(event, FightEnded):
            return f"Fight {event.fight} is {'won' if event.won else 'lost'}"
    if state.turn is not None:
        return f"Fight {state.fights}: {state.unit(state.turn).name} is next"
    if state.fights == 0:
        return "In camp, before the first fight"
    return f"In camp, with {state.won} of {counted(state.fights, 'fight')} won"


def _result(events: Sequence[Event]) -> str:
    for event in events:
        if isinstance(event, CampaignEnded):
            if event.fights == 0:
                return "The campaign ends before its first fight"
            return f"The party has won {event.won} of {counted(event.fights, 'fight')}"
    return ""


def _headings(state: State, fighting: bool) -> list[Piece]:
    half = WIDTH / 2
    left = Piece("note", 0, 0, "blue", f"Party: {state.formation}", half, 0.5)
    if fighting:
        return [left, Piece("note", half, 0, "red", f"Monsters: {state.monster_formation}", half, 0.5)]
    lines = ["The bag:" if state.bag else "The bag is empty", *state.bag]
    if len(state.bag) > BAG_LINES:
        lines[BAG_LINES:] = [f"and {len(lines) - BAG_LINES:,} more"]
    return [left, Piece("label", half + 0.6, 0, text="\n".join(lines), height=0.5)]


def _hp_changes(events: Sequence[Event], centres: dict[int, Point]) -> Iterator[Piece]:
    for event in events:
        if isinstance(event, DamageDealt):
            tone, text = "red", f"-{event.damage}"
        elif isinstance(event, UnitHealed):
            tone, text = "green", f"+{event.amount}"
        elif isinstance(event, AttackMissed):
            tone, text = "grey", "dodge" if event.dodged else "miss"
        else:
            continue
        x, y = centres[event.target]
        yield Piece("figure", x - 0.5, y - 0.9, tone, text, unit=event.target)


def _action_lines(events: Sequence[Event], centres: dict[int, Point]) -> list[Piece]:
    lines = []
    for event in events:
        if isinstance(event, Outcome) and event.actor != event.target:
            from_x, from_y = centres[event.actor]
            to_x, to_y = centres[event.target]
            shape, tone = LINES[type(event)]
            lines.append(Piece(shape, from_x, from_y, tone, width=to_x - from_x, height=to_y - from_y))
    return lines


def _token(unit: Character, centre: Point, fighting: bool) -> Piece:
    left, top = centre[0] - 0.5, centre[1] - 0.5
    if fighting and unit.hp <= 0:
        return Piece("cross", left, top, unit=unit.id)
    tone, health = "red" if unit.is_monster else "blue", (unit.hp, unit.max_hp) if fighting else None
    return Piece(SHAPES[unit.kind], left, top, tone, unit.kind[0].upper(), health=health, unit=unit.id)


def _note(unit: Character, centre: Point, fighting: bool) -> Piece:
    if fighting:
        shield = f" +{unit.shield}" if unit.shield > 0 else ""
        lines = [unit.name, f"{max(0, unit.hp)} HP{shield}", f"{unit.mana} mana"]
    else:
        lines = [unit.name, f"Level {unit.level}", f"{unit.xp} XP"]
    _, y = centre
    x = WIDTH - NAME_WIDTH if unit.is_monster else 0
    return Piece("note", x, y - 0.7, text="\n".join(lines), width=NAME_WIDTH, height=1.75, unit=unit.id)


def _total_hp(side: Sequence[Character]) -> int:
    return sum(max(0, unit.hp) for unit in side)
