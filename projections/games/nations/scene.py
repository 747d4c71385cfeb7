"""A war in the viewer: each side's attackers face the other's defenders, with the fronts of the queues on top."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fourheroes.events import Event
from fourheroes.events.nations import AttackMade, CounterBlowDealt, WarEnded, WarriorDied, title
from fourheroes.projections import counted
from fourheroes.projections.games.nations.state import SIDES, State, Warrior
from fourheroes.projections.scene import Piece, Scene

WARRIORS_SHOWN = 4
FALLEN_SHOWN = 2
"""How many of a queue's places may go to those who fell in this assault."""

WIDTH = 13
LINE_HEIGHT = 0.5
QUEUE_HEIGHT = WARRIORS_SHOWN + 2 * LINE_HEIGHT
NAME_WIDTH = 4.4
NAME_X = {1: 0, 2: WIDTH - NAME_WIDTH}
TOKEN_X = {1: 4.6, 2: 7.4}
MIN_CELL_SIZE = (26, 26)
TONES = {1: "blue", 2: "red"}
LEGEND = {
    "attacker": Piece("diamond", 0, 0, "grey"),
    "defender": Piece("shield", 0, 0, "grey"),
    "just fallen": Piece("cross", 0, 0),
    "gold shield": Piece("star", 0, 0, "yellow"),
    "blow": Piece("arrow", 0, 0, "orange"),
    "counter-blow": Piece("dashed", 0, 0, "purple"),
}

Point = tuple[float, float]


def scene(state: State, events: Sequence[Event]) -> Scene:
    """Draw only the front of each queue."""
    fallen = [state.warriors[event.warrior] for event in events if isinstance(event, WarriorDied)]
    pieces: list[Piece] = []
    corners: dict[int, Point] = {}
    energies: dict[str, int] = {}
    for side in SIDES:
        nation = state.nation(side)
        energies[side_name(state, side)] = sum(warrior.energy for warrior in nation.attackers + nation.defenders)
        for attacks, queue in ((True, nation.attackers), (False, nation.defenders)):
            lost = [each for each in fallen if each.side == side and each.attacks == attacks][:FALLEN_SHOWN]
            living = _living_shown(state, events, queue, WARRIORS_SHOWN - len(lost))
            pieces.extend(_queue_captions(state, side, attacks, queue, len(living)))
            for place, warrior in enumerate(lost + living):
                corners[warrior.id] = corner_of(side, attacks, place)
                pieces.extend(_warrior_pieces(warrior, corners[warrior.id]))
    pieces.extend(_blows(events, corners))
    return Scene(
        width=WIDTH,
        height=2 * QUEUE_HEIGHT,
        caption=f"Assault {state.assault}" if state.assault else "Before the first assault",
        pieces=pieces,
        health=energies,
        legend=LEGEND,
        result=_result(state, events),
        stretch=True,
        min_cell_size=MIN_CELL_SIZE,
    )


def corner_of(side: int, attacks: bool, place: int) -> Point:
    """Return the top left corner of a warrior's token, which is one cell. Places count from 0."""
    return TOKEN_X[side], _queue_top(side, attacks) + LINE_HEIGHT + place


def _living_shown(state: State, events: Sequence[Event], queue: deque[Warrior], room: int) -> list[Warrior]:
    """Return the front of a queue. Those who have just attacked come first, even if they have gone to the back."""
    strikers = (state.warriors[event.attacker] for event in events if isinstance(event, AttackMade))
    own = (each for each in strikers if each.in_queue and state.queue_of(each) is queue)
    shown = {warrior.id: warrior for warrior in (*islice(own, room), *islice(queue, room))}
    return list(shown.values())[:room]


def _queue_top(side: int, attacks: bool) -> float:
    attacking_side = 1 if attacks else 2
    return 0 if side == attacking_side else QUEUE_HEIGHT


def side_name(state: State, side: int) -> str:
    return f"{state.nation(side).name} ({side})"


def _queue_captions(state: State, side: int, attacks: bool, queue: deque[Warrior], drawn: int) -> Iterator[Piece]:
    top = _queue_top(side, attacks)
    heading = f"{side_name(state, side)}: {counted(len(queue), 'attacker' if attacks else 'defender')}"
    yield Piece("caption", 0 if side == 1 else WIDTH / 2, top, TONES[side], heading, WIDTH / 2, LINE_HEIGHT)
    if len(queue) > drawn:
        rest = f"and {len(queue) - drawn:,} more"
        yield Piece("caption", NAME_X[side], top + QUEUE_HEIGHT - LINE_HEIGHT, "grey", rest, NAME_WIDTH, LINE_HEIGHT)


def _warrior_pieces(warrior: Warrior, corner: Point) -> Iterator[Piece]:
    x, y = corner
    if warrior.in_queue:
        shape = "diamond" if warrior.attacks else "shield"
        yield Piece(shape, x, y, TONES[warrior.side], health=(warrior.energy, warrior.born_with), unit=warrior.id)
    else:
        yield Piece("cross", x, y, unit=warrior.id)
    text = f"{warrior.name}\n{title(warrior.kind)}, {warrior.energy if warrior.in_queue else 'fallen'}"
    yield Piece("note", NAME_X[warrior.side], y, text=text, width=NAME_WIDTH, unit=warrior.id)
    if warrior.shield:
        yield Piece("star", x + 0.25, y + 0.25, "yellow", "gold shield", width=0.5, height=0.5)


def blows_in(events: Iterable[Event]) -> Iterator[tuple[int, int, AttackMade | CounterBlowDealt]]:
    """Yield (striker, victim, event) for each blow. The striker and the victim are ids of warriors."""
    for event in events:
        if isinstance(event, AttackMade):
            yield event.attacker, event.defender, event
        elif isinstance(event, CounterBlowDealt):
            yield event.defender, event.attacker, event


def damage_by_victim(events: Iterable[Event]) -> Counter[int]:
    damage: Counter[int] = Counter()
    for _, victim, blow in blows_in(events):
        damage[victim] += blow.damage
    return damage


def _blows(events: Sequence[Event], corners: dict[int, Point]) -> Iterator[Piece]:
    """Yield a line for each blow between two visible warriors, and a damage label for each visible victim."""
    for striker, victim, blow in blows_in(events):
        if victim in corners and striker in corners:
            (x, y), (to_x, to_y) = corners[striker], corners[victim]
            look = LEGEND["blow" if isinstance(blow, AttackMade) else "counter-blow"]
            yield Piece(look.shape, x + 0.5, y + 0.5, look.tone, width=to_x - x, height=to_y - y)
    for victim, amount in damage_by_victim(events).items():
        if victim in corners:
            yield Piece("figure", *corners[victim], "red" if amount else "grey", str(-amount), unit=victim)


def _result(state: State, events: Sequence[Event]) -> str:
    for event in events:
        if isinstance(event, WarEnded) and event.winner is not None:
            return f"{side_name(state, event.winner)} wins: {event.loser} has {event.reason}"
    return ""
