"""Choosing commands that lead to events which have been rare so far."""

from collections import Counter

from fourheroes.core import AnyGame, Dice, InputError
from fourheroes.core.engine.position import AnyPosition
from fourheroes.events import Event
from fourheroes.tools.testing.referee import random_command

TRIES = 6


class Steering:
    """A command chooser that prefers rare events, for as long as some type of event has never occurred."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._matches_with: Counter[type[Event]] = Counter()

    @property
    def never_produced(self) -> list[type[Event]]:
        return [kind for kind in self._game.events if not self._matches_with[kind]]

    def count(self, kinds: set[type[Event]]) -> None:
        """Take note of the types of event that one match has produced."""
        self._matches_with.update(kinds)

    def choose(self, position: AnyPosition) -> str:
        dice = Dice(position.seed, "steering", position.last.number)
        # One command in three is random, because the same choice every time could keep a match from progressing.
        if not self.never_produced or dice.below(3) == 0:
            return random_command(position, dice)
        commands = list(dict.fromkeys(random_command(position, dice) for _ in range(TRIES)))
        if len(commands) == 1:
            return commands[0]
        return min(commands, key=lambda command: self._rarest(position.copy(), command))

    def _rarest(self, position: AnyPosition, command: str) -> int:
        """Return in how many matches the command's rarest event has occurred, or -1 if the command fails."""
        try:
            step = position.advance(position.parse(command))
        except InputError:
            return -1
        return min(self._matches_with[type(event)] for event in step.events)
