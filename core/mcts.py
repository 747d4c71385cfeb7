"""The bot `mcts`: Monte Carlo tree search for any game with seats.

Each round of the search imagines a state that fits the view, walks down a tree of commands, and plays on at random to
the end. Chance and secrets need no nodes of their own: they come out differently in each round, and a node's mean
score takes them all in. The method is single-observer information set MCTS (Cowling, Powley and Whitehouse, 2012).
"""

from collections.abc import Sequence
from math import log, sqrt
from typing import Any

from fourheroes.core.dice import Dice
from fourheroes.core.errors import InputError
from fourheroes.core.game import AnyGame
from fourheroes.core.search import SearchPosition

DEFAULT_NODES = 10_000
MOST_NODES = 10_000_000

LONGEST_PLAYOUT = 500
"""A playout that has not ended after this many commands gives every seat 0."""

EXPLORATION = 0.7
"""How much the search favours commands that it knows little about, as a share of the range of the scores."""


class Mcts:
    """A bot for a game. For each move it visits about `nodes` positions, those of its playouts included."""

    def __init__(self, game: AnyGame, nodes: int = DEFAULT_NODES) -> None:
        if not 1 <= nodes <= MOST_NODES:
            raise InputError(f"mcts is given {nodes:,} nodes, expected 1 to {MOST_NODES:,}")
        self.game = game
        self.nodes = nodes

    def __call__(self, view: Any, dice: Dice) -> str:
        commands = SearchPosition.imagine(self.game, view, dice).legal()
        if len(commands) == 1:
            return commands[0]
        search = _Search(dice)
        while search.visited < self.nodes:
            search.play_round(SearchPosition.imagine(self.game, view, dice))
        return search.best_command()


class _Node:
    """A command of one seat, after the commands above it in the tree."""

    def __init__(self, seat: int, command: str) -> None:
        self.seat = seat
        self.command = command
        self.children: dict[tuple[int, str], _Node] = {}
        self.visits = 0
        self.offers = 1
        """How often it could have been chosen. With chance or secrets, it is not legal in every round."""

        self.total = 0
        """The sum of its seat's scores."""


class _Search:
    def __init__(self, dice: Dice) -> None:
        self.visited = 0
        self._dice = dice
        self._root = _Node(seat=0, command="")
        self._scores_seen: set[int] = set()
        self._score_range = 1

    def best_command(self) -> str:
        return max(self._root.children.values(), key=lambda node: (node.visits, node.total)).command

    def play_round(self, position: SearchPosition[Any, Any]) -> None:
        path = self._walk_down(position)
        self._play_on(position)
        scores = {seat: position.score(seat) or 0 for seat in {node.seat for node in path}}
        for node in path:
            node.visits += 1
            node.total += scores[node.seat]
        if not self._scores_seen.issuperset(scores.values()):
            self._scores_seen.update(scores.values())
            self._score_range = max(1, max(self._scores_seen) - min(self._scores_seen))

    def _walk_down(self, position: SearchPosition[Any, Any]) -> list[_Node]:
        """Play down the tree until the match ends or a node is added, and return the nodes on the way."""
        path: list[_Node] = []
        node = self._root
        while position.ending is None:
            node = self._choose(node, position.to_move, position.legal())
            position.play(node.command, self._dice)
            path.append(node)
            if node.visits == 0:
                break
        self.visited += len(path)
        return path

    def _choose(self, parent: _Node, seat: int, commands: Sequence[str]) -> _Node:
        """Return a new node for a command that has not been tried, or else the one that promises most."""
        tried, untried = [], []
        for command in commands:
            child = parent.children.get((seat, command))
            if child is None:
                untried.append(command)
            else:
                child.offers += 1
                tried.append(child)
        if not untried:
            return max(tried, key=self._promise)
        command = self._dice.choice(untried)
        child = parent.children[seat, command] = _Node(seat, command)
        return child

    def _promise(self, node: _Node) -> float:
        """Return the mean score, plus an allowance that shrinks as the node is visited (UCB1)."""
        return node.total / node.visits + EXPLORATION * self._score_range * sqrt(log(node.offers) / node.visits)

    def _play_on(self, position: SearchPosition[Any, Any]) -> None:
        for _ in range(LONGEST_PLAYOUT):
            if position.ending is not None:
                return
            position.play(self._dice.choice(position.legal()), self._dice)
            self.visited += 1
