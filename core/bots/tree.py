"""The tree of `mcts`: the statistics of each command, which command to try next, and the wins that are proved."""

from collections.abc import Container, Mapping, Sequence
from itertools import pairwise
from math import inf, log, sqrt

from fourheroes.core.dice import Dice
from fourheroes.core.engine.scores import score_by_winner

Action = tuple[int, str, int]
"""A seat, its command, and how often any seat has given that command earlier in the round.

The count is there because a command that is repeated often means something else each time, as "take from pile 2" does.
"""

Scores = Mapping[int, float]
"""The result of a round, by seat."""

EXPLORATION = 0.7
"""How much the search favours commands that it knows little about, as a share of the range of the scores."""

RAVE_EXPLORATION = 0.2
"""The same with RAVE, which needs less: it also learns about a command from the rounds that play it later."""

RAVE_VISITS = 100
"""After this many visits, a node's own mean score counts as much as its RAVE mean."""


class Node:
    """A node of the search tree: one seat's command, played after the commands above it."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.seat, self.command, _ = action
        self.children: dict[tuple[int, str], Node] = {}
        self.has_untried = True
        """Whether some command after it has no node yet."""

        self.visits = 0
        self.total = 0.0
        """The sum of its seat's scores."""

        self.offers = 1
        """How often it could have been chosen. With chance or secrets, it is not legal in every round."""

        self.rave_rounds = 0
        """How many rounds passed its parent and had its action, either at once or later."""

        self.rave_total = 0.0
        self.winner: int | None = None
        """The seat that is proved to win after this command."""

    @property
    def proved_score(self) -> int:
        """1 if the command is proved to win, -1 if it is proved to lose, and otherwise 0."""
        return score_by_winner(self.winner, self.seat)


class Tree:
    """A search tree. A path is a list of nodes, which starts with the root."""

    def __init__(self) -> None:
        self.root = Node((0, "", 0))
        self.uses_rave = True
        self._lowest, self._highest = inf, -inf
        """The lowest and the highest score that any round has given."""

    @property
    def middle_score(self) -> float:
        """The score that is halfway between the lowest and the highest so far."""
        return (self._lowest + self._highest) / 2

    def best_command(self, commands: Sequence[str]) -> str:
        """Return a proved win if there is one, or else the most visited command that is not proved to lose."""
        best = max(self.root.children.values(), key=lambda node: (node.proved_score, node.visits, node.total))
        if best.proved_score < 0:
            # With very few nodes, every command that was tried may lose while others have not been tried.
            tried = {node.command for node in self.root.children.values()}
            return next((command for command in commands if command not in tried), best.command)
        return best.command

    def choose(self, parent: Node, seat: int, commands: Sequence[str], counts: Mapping[str, int], dice: Dice) -> Node:
        """Return a new child for a command that has not been tried, or else the child that has the highest priority.

        `counts` says how often each command has been given in this round.
        """
        tried, untried = [], []
        for command in commands:
            child = parent.children.get((seat, command))
            if child is None:
                untried.append(command)
            else:
                child.offers += 1
                tried.append(child)
        parent.has_untried = len(untried) > 1
        if not untried:
            return max(tried, key=self._priority)
        command = dice.choice(untried)
        child = parent.children[seat, command] = Node((seat, command, counts.get(command, 0)))
        return child

    def _priority(self, node: Node) -> float:
        """Return the mean score, plus an exploration bonus that shrinks as the node is visited (UCB1)."""
        if node.winner is not None:
            return node.proved_score * inf
        visits = node.visits
        mean, exploration = node.total / visits, EXPLORATION
        if self.uses_rave:
            weight = sqrt(RAVE_VISITS / (3 * visits + RAVE_VISITS))
            mean += weight * (node.rave_total / node.rave_rounds - mean)
            exploration = RAVE_EXPLORATION
        return mean + exploration * (self._highest - self._lowest or 1) * sqrt(log(node.offers) / visits)

    def add_result(self, path: Sequence[Node], scores: Scores) -> None:
        """Count a round for the nodes that it has passed (backpropagation)."""
        for node in path[1:]:
            score = scores[node.seat]
            node.visits += 1
            node.total += score
            if not self._lowest <= score <= self._highest:
                self._lowest, self._highest = min(self._lowest, score), max(self._highest, score)


def add_rave_result(path: Sequence[Node], played: Container[Action], scores: Scores) -> None:
    """Count a round for each child along the path whose action was played at any time (all moves as first)."""
    for parent in path:
        for child in parent.children.values():
            if child.action in played:
                child.rave_rounds += 1
                child.rave_total += scores[child.seat]


def prove_win(path: Sequence[Node], winner: int) -> None:
    """Mark the last node of a path as won, and also each node above it where no seat can avoid that (MCTS-Solver).

    The path must have ended the match without chance or secrets, so that it goes the same way in every round.
    """
    path[-1].winner = winner
    for parent, child in reversed(list(pairwise(path))):
        can_escape = parent.has_untried or any(other.winner != winner for other in parent.children.values())
        if child.seat != winner and can_escape:
            return
        parent.winner = winner
