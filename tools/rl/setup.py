"""Conversion of views to observations, and of actions to commands, for one setup of a game."""

from collections.abc import Callable, Sequence
from math import prod
from operator import index
from typing import Any, SupportsIndex

import attrs
import numpy as np
from numpy.typing import NDArray

from fourheroes.core import HUMAN, AnyGame, Dice, IllegalCommand, InputError, Seats, prepare
from fourheroes.core.bots.players import Players, check_players
from fourheroes.core.definition.registry import as_game
from fourheroes.core.failures import ContractViolation, name_of
from fourheroes.core.setup import File, as_source
from fourheroes.events.errors import brief
from fourheroes.projections import counted
from fourheroes.tools.rl.encoding import Encoding, encoding_of

Observation = dict[str, NDArray[Any]]
"""A dictionary with the encoding's numbers in "observation", and a 1 for each legal action in "action_mask"."""

Policy = Callable[[Observation, Dice], SupportsIndex]


class Setup:
    """A game with its inputs, which fix the table of actions and the shape of observations. Files are read once."""

    def __init__(
        self,
        game: str | AnyGame,
        *files: File,
        encoding: Encoding[Any] | None = None,
        players: Players | None = None,
        seats: int | None = None,
        rules: File | None = None,
        move_time: float | None = None,
        **options: Any,
    ) -> None:
        self.game = as_game(game)
        if not isinstance(self.game.seats, Seats):
            raise InputError(f"{self.game.name} has no seats, and so nothing for an agent to choose")
        self.seats = self.game.seats
        self.encoding = encoding_of(self.game) if encoding is None else encoding
        if not isinstance(self.encoding, Encoding):
            raise InputError(f"the encoding is {brief(self.encoding)}, expected an Encoding")
        if seats is not None and seats not in self.game.seat_counts:
            raise InputError(f"seats is {brief(seats)}, expected {self.game.seat_counts_in_words}")
        if players is None:
            players = [HUMAN] * (self.game.seat_count if seats is None else seats)
        self.players = check_players(self.game, players, move_time)
        if seats is not None and seats != len(self.players):
            found = counted(len(self.players), "player")
            noun = "seat" if seats == 1 else "seats"
            raise InputError(f"found {found} for {brief(seats)} {noun}, expected one for each")
        self.sources = [as_source(file) for file in files]
        self.choices = {"players": self.players, "rules": None if rules is None else as_source(rules), **options}

        opening = prepare(self.game, *self.sources, **self.choices).opening
        self.actions = tuple(self.encoding.actions(opening))
        self.shape = self.encoding.shape(opening)
        self._action_of = {command: action for action, command in enumerate(self.actions)}
        if not self.actions or len(self._action_of) < len(self.actions):
            raise self._encoding_error(f"has the actions {brief(self.actions)}, expected at least one, and none twice")

    def observation(self, view: Any, seat: int, legal: Sequence[str]) -> Observation:
        return {"observation": self._numbers(view, seat), "action_mask": self._mask(legal)}

    def command(self, action: Any, legal: Sequence[str]) -> str:
        """Return the command that an action stands for, if it is one of the legal ones."""
        expected = f"a whole number from 0 to {len(self.actions) - 1}"
        try:
            place = index(action)
        except TypeError:
            raise IllegalCommand(f"the action is {brief(action)}, expected {expected}") from None
        if place not in range(len(self.actions)):
            raise IllegalCommand(f"the action is {place}, expected {expected}")
        command = self.actions[place]
        if command not in legal:
            allowed = ", ".join(map(str, np.flatnonzero(self._mask(legal))))
            problem = f"action {place}, {brief(command)}, is not legal now"
            raise IllegalCommand(f"{problem}, expected one that the action mask allows: {allowed:.400}")
        return command

    def _numbers(self, view: Any, seat: int) -> NDArray[np.float32]:
        numbers = np.array(self.encoding.observe(view, seat), dtype=np.float32)
        if numbers.size != prod(self.shape):
            raise self._encoding_error(
                f"gives {numbers.size} numbers, expected {prod(self.shape)} for the shape {self.shape}"
            )
        lowest, highest = self.encoding.bounds
        inside = (lowest <= numbers) & (numbers <= highest)
        if not inside.all():
            place = int(inside.argmin())
            raise self._encoding_error(f"gives {numbers.flat[place]} at index {place}, expected {lowest} to {highest}")
        return numbers.reshape(self.shape)

    def _mask(self, legal: Sequence[str]) -> NDArray[np.int8]:
        mask = np.zeros(len(self.actions), dtype=np.int8)
        for command in legal:
            if command not in self._action_of:
                raise self._encoding_error(f"has no action for {brief(command)}, expected one for every legal command")
            mask[self._action_of[command]] = 1
        return mask

    def _encoding_error(self, problem: str) -> InputError:
        return InputError(f"the encoding of {self.game.name}, for the setup that it was given, {problem}")


@attrs.frozen
class PolicyBot:
    """A bot that gives a policy the same observations as the environment does."""

    policy: Policy
    setup: Setup

    @property
    def __name__(self) -> str:
        """A log labels the bot by the name of its policy."""
        return name_of(self.policy)

    def __call__(self, view: Any, dice: Dice, seat: int | None = None) -> str:
        setup = self.setup
        if seat is None:
            # A match gives the seat. Any other caller may leave it to the view.
            to_move = setup.encoding.to_move
            seat = to_move(view) if to_move else setup.seats.seats_to_move(view, len(setup.players))[0]
        legal = setup.seats.legal_commands(view, seat)
        try:
            observation = setup.observation(view, seat, legal)
        except InputError as error:
            raise ContractViolation(f"cannot play this match: {error}", self.policy) from None
        action = self.policy(observation, dice)
        try:
            return setup.command(action, legal)
        except IllegalCommand as error:
            raise ContractViolation(f"gives an illegal action: {error}", self.policy) from None
