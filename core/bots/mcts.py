"""The bot `mcts`: Monte Carlo tree search for any game with seats.

Each round of the search picks a random state that fits the view (determinization), walks down a tree of commands, and
plays random commands to the end. Chance and secrets need no nodes of their own: they differ in each round, and a node's
mean score averages over them. The method is single-observer information set MCTS (Cowling, Powley and Whitehouse,
2012).
"""

from collections.abc import Sequence
from functools import partial
from math import inf, isqrt, log, sqrt
from typing import Any

from fourheroes.core.bots.search import SearchPosition
from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.seats import Seats
from fourheroes.core.dice import Dice
from fourheroes.core.engine.scores import has_own_scores
from fourheroes.core.errors import InputError

DEFAULT_NODES = 10_000
MOST_NODES = 10_000_000

LONGEST_PLAYOUT = 500
"""A playout that has not ended after this many commands gives every seat 0."""

ESTIMATED_PLAYOUT = 8
"""In a game that has `Seats.estimate`, a playout stops after this many commands, and the estimate gives the scores."""

SURE_WIN = 30
"""A command that wins immediately in this many imagined states is played without a search."""

EXPLORATION = 0.7
"""How much the search favours commands that it knows little about, as a share of the range of the scores."""


class Mcts:
    """A Monte Carlo tree search bot. For each move it visits about `nodes` positions, including those in playouts."""

    def __init__(self, game: AnyGame, nodes: int = DEFAULT_NODES) -> None:
        if not 1 <= nodes <= MOST_NODES:
            raise InputError(f"mcts is given {nodes:,} nodes, expected 1 to {MOST_NODES:,}")
        self.game = game
        self.nodes = nodes
        self._is_sampled = isinstance(game.seats, Seats) and game.seats.sample is not None
        has_estimate = isinstance(game.seats, Seats) and game.seats.estimate is not None
        self._longest_playout = ESTIMATED_PLAYOUT if has_estimate else LONGEST_PLAYOUT

    def __call__(self, view: Any, dice: Dice, seat: int | None = None) -> str:
        imagined = partial(SearchPosition.imagine, self.game, view, dice, seat)
        position = imagined()
        commands = self._first_commands(position, dice)
        if len(commands) == 1:
            return commands[0]
        search = _Search(dice, commands, not self._is_sampled, self._longest_playout)
        if not has_own_scores(self.game):
            # A long game may use up the nodes before each command has a playout, so look for an immediate win first.
            for command in commands[: self.nodes // 2]:
                search.visited += 1
                if all(_wins_at_once(imagined(), command, dice) for _ in range(SURE_WIN)):
                    return command
        while search.visited < self.nodes:
            search.play_round(imagined())
        return search.best_command()

    def _first_commands(self, position: SearchPosition[Any, Any], dice: Dice) -> list[str]:
        """Return the commands to choose from: all, or a mix of listed and sampled ones in a game that has `sample`."""
        listed = position.legal()
        if not self._is_sampled:
            return listed
        count = isqrt(self.nodes)
        drawn = [position.random_command(dice) for _ in range(count)]
        return list(dict.fromkeys(dice.shuffled(listed)[:count] + drawn))


def _wins_at_once(position: SearchPosition[Any, Any], command: str, dice: Dice) -> bool:
    seat = position.to_move
    position.play(command, dice)
    return position.score(seat) == 1


class _Node:
    """A node of the search tree: one seat's command, played after the commands above it."""

    def __init__(self, seat: int, command: str) -> None:
        self.seat = seat
        self.command = command
        self.children: dict[tuple[int, str], _Node] = {}
        self.visits = 0
        self.offers = 1
        """How often it could have been chosen. With chance or secrets, it is not legal in every round."""

        self.total = 0.0
        """The sum of its seat's scores."""


class _Search:
    def __init__(self, dice: Dice, first_commands: Sequence[str], is_deep: bool, longest_playout: int) -> None:
        """Without `is_deep` the tree holds only the first commands, as the later ones could not all be listed."""
        self.visited = 0
        self._dice = dice
        self._first_commands = first_commands
        self._is_deep = is_deep
        self._longest_playout = longest_playout
        self._root = _Node(seat=0, command="")
        self._lowest, self._highest = inf, -inf
        """The lowest and the highest score that any round has given."""

    def best_command(self) -> str:
        return max(self._root.children.values(), key=lambda node: (node.visits, node.total)).command

    def play_round(self, position: SearchPosition[Any, Any]) -> None:
        path = self._walk_down(position)
        self._play_on(position)
        scores = {seat: position.expected_score(seat) for seat in {node.seat for node in path}}
        for node in path:
            node.visits += 1
            node.total += scores[node.seat]
        self._lowest, self._highest = min(self._lowest, *scores.values()), max(self._highest, *scores.values())

    def _walk_down(self, position: SearchPosition[Any, Any]) -> list[_Node]:
        """Play down the tree until the match ends or a node is added, and return the nodes on the way."""
        path: list[_Node] = []
        node = self._root
        while position.ending is None:
            node = self._choose(node, position.to_move, position.legal() if path else self._first_commands)
            position.play(node.command, self._dice)
            path.append(node)
            if node.visits == 0 or not self._is_deep:
                break
        self.visited += len(path)
        return path

    def _choose(self, parent: _Node, seat: int, commands: Sequence[str]) -> _Node:
        """Return a new node for a command that has not been tried, or else the one that has the highest UCB1 value."""
        tried, untried = [], []
        for command in commands:
            child = parent.children.get((seat, command))
            if child is None:
                untried.append(command)
            else:
                child.offers += 1
                tried.append(child)
        if not untried:
            return max(tried, key=self._ucb1)
        command = self._dice.choice(untried)
        child = parent.children[seat, command] = _Node(seat, command)
        return child

    def _ucb1(self, node: _Node) -> float:
        """Return the mean score, plus an exploration bonus that shrinks as the node is visited (UCB1)."""
        score_range = self._highest - self._lowest or 1
        return node.total / node.visits + EXPLORATION * score_range * sqrt(log(node.offers) / node.visits)

    def _play_on(self, position: SearchPosition[Any, Any]) -> None:
        for _ in range(self._longest_playout):
            if position.ending is not None:
                return
            position.play(position.random_command(self._dice), self._dice)
            self.visited += 1
