"""The bot `mcts`: Monte Carlo tree search for any game with seats.

Each round of the search picks a random state that fits the view (determinization), walks down a tree of commands, and
plays on to the end. Chance and secrets need no nodes of their own: they differ in each round, and a node's mean score
averages over them. The method is single-observer information set MCTS (Cowling, Powley and Whitehouse, 2012).

A search that meets no chance and no secrets gets more from each round. It shares results between the nodes of one
command (RAVE, in `tree.py`), and its playouts learn which commands do well (`playouts.py`).
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import isqrt
from typing import Any

from fourheroes.core.bots.playouts import PlayoutPolicy, Round
from fourheroes.core.bots.search import SearchPosition, seats_of
from fourheroes.core.bots.tree import Node, Tree, add_rave_result, prove_win
from fourheroes.core.definition.game import AnyGame
from fourheroes.core.dice import Dice
from fourheroes.core.engine.scores import has_own_scores
from fourheroes.core.errors import InputError

DEFAULT_NODES = 10_000
MOST_NODES = 10_000_000

LONGEST_PLAYOUT = 500
"""A playout that has not ended after this many commands gives every seat 0."""

ESTIMATED_PLAYOUT = 2
"""In a game that has `Seats.estimate`, a playout stops after this many commands, and the estimate gives the scores."""

SURE_WIN = 30
"""A command that wins immediately in this many imagined states is played without a search."""


class Mcts:
    """A Monte Carlo tree search bot. For each move it visits about `nodes` positions, including those in playouts."""

    def __init__(self, game: AnyGame, nodes: int = DEFAULT_NODES) -> None:
        if not 1 <= nodes <= MOST_NODES:
            raise InputError(f"mcts is given {nodes:,} nodes, expected 1 to {MOST_NODES:,}")
        self.game = game
        self.nodes = nodes

    def __call__(self, view: Any, dice: Dice, seat: int | None = None) -> str:
        imagine = partial(SearchPosition.imagine, self.game, view, seat=seat)
        commands = self._first_commands(imagine(dice), dice)
        if len(commands) == 1:
            return commands[0]
        search = _Search(self.game, commands, dice)
        if not has_own_scores(self.game):
            # A long game may use up the nodes before each command has a playout, so look for an immediate win first.
            for command in commands[: self.nodes // 2]:
                search.visited += 1
                if all(_wins_at_once(imagine(dice), command, dice) for _ in range(SURE_WIN)):
                    return command
        while search.visited < self.nodes and search.tree.root.winner is None:
            search.play_round(imagine)
        return search.tree.best_command(commands)

    def _first_commands(self, position: SearchPosition[Any, Any], dice: Dice) -> list[str]:
        """Return the commands to choose from: all, or a mix of listed and sampled ones in a game that has `sample`."""
        listed = position.legal()
        if seats_of(self.game).sample is None:
            return listed
        count = isqrt(self.nodes)
        drawn = [position.random_command(dice) for _ in range(count)]
        return list(dict.fromkeys(dice.shuffled(listed)[:count] + drawn))


def _wins_at_once(position: SearchPosition[Any, Any], command: str, dice: Dice) -> bool:
    seat = position.to_move
    position.play(command, dice)
    return position.score(seat) == 1


class _WatchedDice(Dice):
    """A wrapper for dice that notes whether they have been rolled."""

    def __init__(self, dice: Dice) -> None:
        super().__init__("")
        self._below = dice.below
        self.was_rolled = False

    def below(self, bound: int) -> int:
        self.was_rolled = True
        return self._below(bound)


class _Search:
    """The search for one move."""

    def __init__(self, game: AnyGame, first_commands: Sequence[str], dice: Dice) -> None:
        self.visited = 0
        self._seats = seats = seats_of(game)
        self._first_commands = first_commands
        self._dice = dice
        self._can_prove = seats.lists_all and not seats.has_secrets and not has_own_scores(game)
        self._longest_playout = LONGEST_PLAYOUT if seats.estimate is None else ESTIMATED_PLAYOUT
        self.tree = Tree()
        self._policy = PlayoutPolicy(dice)
        self._is_learning = True

    def play_round(self, imagine: Callable[[Dice], SearchPosition[Any, Any]]) -> None:
        """Imagine a position, walk down the tree, play on from there, and learn from the scores."""
        # Only the game rolls these dice, so they show whether the round has had any chance in it.
        chance = _WatchedDice(self._dice)
        position = imagine(chance)
        current = Round(position, chance)
        path = self._walk_down(current)
        if position.ending is not None and position.ending.winner and self._can_prove and not chance.was_rolled:
            prove_win(path, position.ending.winner)
        self._policy.play_on(current, self._longest_playout)
        self.visited += len(current.actions)

        scores = {seat: position.expected_score(seat) for seat in {seat for seat, _, _ in current.actions}}
        self.tree.add_result(path, scores)
        if self._is_learning and (chance.was_rolled or self._seats.has_secrets):
            self._stop_learning()
        if self._is_learning:
            add_rave_result(path, set(current.actions), scores)
            self._policy.learn(current, {seat for seat, score in scores.items() if score > self.tree.middle_score})

    def _stop_learning(self) -> None:
        """Go on with plain UCB1 and random playouts. In a game of chance such as Pig, learning plays much worse."""
        self._is_learning = self.tree.uses_rave = False
        self._policy = PlayoutPolicy(self._dice)

    def _walk_down(self, current: Round) -> list[Node]:
        """Play down the tree until the match ends or a node is added, and return the nodes on the way."""
        position, node = current.position, self.tree.root
        path = [node]
        while position.ending is None:
            commands = position.legal() if current.actions else self._first_commands
            node = self.tree.choose(node, position.to_move, commands, current.counts, self._dice)
            current.play(node.seat, node.command)
            path.append(node)
            # With `sample`, the tree holds only the first commands, as the later ones could not all be listed.
            if node.visits == 0 or self._seats.sample is not None:
                break
        return path
