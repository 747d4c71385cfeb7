"""What a person sees of a war: the front of each queue. Nothing is secret."""

from collections import deque
from itertools import islice
from typing import NamedTuple

from fourheroes.projections import copy_state
from fourheroes.projections.games.nations.state import SIDES, State, Warrior

FRONT_LENGTH = 100


class Queue(NamedTuple):
    """A summary of one queue of warriors: its length, and copies of those at its front."""

    nation: str
    side: int
    role: str
    length: int
    front: list[Warrior]


class View(NamedTuple):
    assault: int
    next_side: int
    attackers: dict[int, Queue]
    """The attackers of each side."""

    defenders: dict[int, Queue]
    """The defenders of each side."""


def view(state: State, _: int) -> View:
    attackers = {}
    defenders = {}
    for side in SIDES:
        nation = state.nation(side)
        attackers[side] = _queue(nation.name, side, "attackers", nation.attackers)
        defenders[side] = _queue(nation.name, side, "defenders", nation.defenders)
    return View(state.assault, state.next_side, attackers, defenders)


def _queue(nation: str, side: int, role: str, warriors: deque[Warrior]) -> Queue:
    front = list(islice(warriors, FRONT_LENGTH))
    return Queue(nation, side, role, length=len(warriors), front=copy_state(front))
