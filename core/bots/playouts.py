"""The playouts of `mcts`, and the policy that learns from earlier rounds which commands to play in them."""

from collections.abc import Container
from itertools import pairwise
from typing import Any

from fourheroes.core.bots.search import SearchPosition
from fourheroes.core.bots.tree import Action
from fourheroes.core.dice import Dice


class Round:
    """One round of the search: a position, and the actions that have been played on it."""

    def __init__(self, position: SearchPosition[Any, Any], dice: Dice) -> None:
        self.position = position
        self.actions: list[Action] = []
        self.counts: dict[str, int] = {}
        """How often each command has been given."""

        self._dice = dice

    def play(self, seat: int, command: str) -> None:
        count = self.counts.get(command, 0)
        self.counts[command] = count + 1
        self.actions.append((seat, command, count))
        self.position.play(command, self._dice)


class PlayoutPolicy:
    """A way to choose the commands of playouts. It is random until it has learned something.

    It prefers, in this order:

    1. a command with which the seat has won a round at once (a decisive move);
    2. a command with which another seat has done so, to take it away (an anti-decisive move);
    3. the reply to the last action that did well last time (last good reply with forgetting; Baier and Drake, 2010).
    """

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._winners: dict[tuple[str, int], int] = {}
        """The seat that has won at once with a command, by that command and its count."""

        self._replies: dict[Action, Action] = {}

    def play_on(self, current: Round, most_commands: int) -> None:
        """Play until the match ends, or for this many commands."""
        position = current.position
        for _ in range(most_commands):
            if position.ending is not None:
                return
            seat = position.to_move
            current.play(seat, self._learned_command(current, seat) or position.random_command(self._dice))

    def _learned_command(self, current: Round, seat: int) -> str | None:
        winners, counts = self._winners, current.counts
        reply = self._replies.get(current.actions[-1])
        if reply is None and not winners:
            return None
        legal, block = current.position.legal(), None
        for command in legal:
            winner = winners.get((command, counts.get(command, 0)))
            if winner == seat:
                return command
            if winner is not None:
                block = command
        if block is None and reply is not None:
            replier, command, count = reply
            if replier == seat and count == counts.get(command, 0) and command in legal:
                return command
        return block

    def learn(self, finished: Round, good_seats: Container[int]) -> None:
        """Remember what worked in a round, and forget what did not. `good_seats` are the seats that did well."""
        winners, replies = self._winners, self._replies
        for seat, command, count in finished.actions:
            if winners.get((command, count)) == seat:
                del winners[command, count]
        seat, command, count = finished.actions[-1]
        if finished.position.ending is not None and finished.position.ending.winner == seat:
            winners[command, count] = seat

        for action, reply in pairwise(finished.actions):
            if reply[0] in good_seats:
                replies[action] = reply
            elif replies.get(action) == reply:
                del replies[action]
