"""A war for a person who steps through it. There is nothing to choose, and nothing secret."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fourheroes.events.nations import title
from fourheroes.projections import copy_state
from fourheroes.projections.nations.state import State, Warrior

HELP = "Press Enter, or type assault, for the next assault."

FRONT = 8


class Queue(NamedTuple):
    nation: str
    side: int
    role: str
    length: int
    front: list[Warrior]


class View(NamedTuple):
    assault: int
    next_side: int
    queues: list[Queue]
    """Side 1's attackers and defenders, then side 2's."""


def view(state: State, _: int) -> View:
    queues = [
        Queue(nation.name, side, role, len(queue), copy_state(list(islice(queue, FRONT))))
        for side, nation in enumerate(state.nations, 1)
        for role, queue in (("attackers", nation.attackers), ("defenders", nation.defenders))
    ]
    return View(state.assault, state.next_side, queues)


def show(view: View) -> Iterator[str]:
    for queue in view.queues:
        yield f"{queue.nation} ({queue.side}), {queue.length} {queue.role}:"
        for warrior in queue.front:
            body = "" if warrior.age is None else f", age {warrior.age}, weight {warrior.weight}"
            yield f"  {warrior.energy:>4}  {title(warrior.kind)} {warrior.name}{body}{', gold shield' * warrior.shield}"
    yield f"Assault {view.assault + 1} is side {view.next_side}'s. {HELP}"
