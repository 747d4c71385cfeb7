"""Computer players. Both try moves out through the real rules, so a new kind of soldier needs nothing here."""

from collections import Counter
from typing import NamedTuple

from fourheroes.core import Dice
from fourheroes.core.engine import imagine
from fourheroes.core.skirmish.rules import Move, decide, kinds_of, moves
from fourheroes.projections import copy_state
from fourheroes.projections.skirmish.state import State, fold

EFFORT = 60_000
"""Nodes times soldiers: a node's cost grows with the army, so a crowded board gets fewer."""

WIN = 10**12
LIFE = 50
"""What a soldier is worth beyond its health."""

BREADTH = 4


def after(state: State, move: Move, dice: Dice) -> State:
    child = copy_state(state)
    imagine(decide(child, move, dice), fold, child)
    return child


def material(state: State, player: int) -> int:
    return sum((LIFE + soldier.health) * (1 if soldier.player == player else -1) for soldier in state.soldiers)


def greedy(view: State, dice: Dice) -> str:
    """The move that gains the most health and soldiers at once."""
    player = view.turn or 1
    options = dice.shuffled(moves(view, player))[: EFFORT // len(view.soldiers)]
    return str(max(options, key=lambda move: material(after(view, move, dice), player)))


def worth(state: State, player: int) -> int:
    """Each side's health times the damage of its best move: a side that shoots harder makes its health last."""
    kinds = kinds_of(state)
    counts = Counter((soldier.player, soldier.kind) for soldier in state.soldiers)
    health, fire = [0, 0, 0], [0, 0, 0]
    for soldier in state.soldiers:
        health[soldier.player] += LIFE + soldier.health
    for side, name in counts:
        squad = kinds[name].commands
        fire[side] = max(fire[side], kinds[name].damage + (counts[side, squad] * kinds[squad].damage if squad else 0))
    if not all(health[1:]):
        return WIN if health[player] else -WIN
    if state.turn is None:
        return 0
    return health[player] * (100 + fire[player]) - health[3 - player] * (100 + fire[3 - player])


class _Spent(Exception):
    pass


class _Line(NamedTuple):
    score: int
    move: Move
    state: State


class _Search:
    """Alpha-beta over each position's most promising moves, to a depth that grows until the nodes are spent."""

    def __init__(self, player: int, nodes: int, dice: Dice) -> None:
        self.player, self.nodes, self.dice = player, nodes, dice

    def lines(self, state: State, options: list[Move]) -> list[_Line]:
        """The mover's options, best first."""
        self.nodes -= len(options)
        children = [(move, after(state, move, self.dice)) for move in options]
        lines = [_Line(worth(child, self.player), move, child) for move, child in children]
        return sorted(lines, key=lambda line: line.score, reverse=state.turn == self.player)

    def value(self, line: _Line, depth: int, low: int, high: int) -> int:
        state = line.state
        if depth == 0 or state.turn is None:
            # Of two wins the sooner is better, and of two losses the later.
            return line.score * (depth + 1)
        if self.nodes <= 0:
            raise _Spent
        # Moves of equal promise are mostly the same shots from another cell, so one stands for all.
        distinct = {reply.score: reply for reply in self.lines(state, list(moves(state, state.turn)))}
        for reply in list(distinct.values())[:BREADTH]:
            score = self.value(reply, depth - 1, low, high)
            low, high = (max(low, score), high) if state.turn == self.player else (low, min(high, score))
            if low >= high:
                break
        return low if state.turn == self.player else high


def strong(view: State, dice: Dice) -> str:
    search = _Search(view.turn or 1, EFFORT // len(view.soldiers), dice)
    lines = search.lines(view, dice.shuffled(moves(view, search.player))[: search.nodes])
    try:
        for depth in range(1, 20):
            best = -100 * WIN
            for line in list(lines):
                if (score := search.value(line, depth, best, 100 * WIN)) > best:
                    best = score
                    lines.sort(key=lambda each: each is not line)
    except _Spent:
        pass
    return str(lines[0].move)
