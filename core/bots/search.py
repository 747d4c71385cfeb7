"""Positions on which a bot can try moves. They belong to no match, and have no log, no bus and no seed."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self

from fourheroes.core.definition.game import AnyGame, Game
from fourheroes.core.definition.rules import Command
from fourheroes.core.definition.seats import Seats, pick_command
from fourheroes.core.dice import Dice
from fourheroes.core.engine.scores import score_by_winner
from fourheroes.core.engine.steps import BadEvent, run_rules
from fourheroes.core.errors import IllegalCommand, InputError
from fourheroes.core.failures import ContractViolation, place_of_yield
from fourheroes.events import Ending, Event
from fourheroes.events.errors import brief
from fourheroes.projections import copy_state
from fourheroes.projections.fold import State

FIRST_SEQ = 10**12
"""The first `seq` in a search. A state does not know its match's event count, so this is higher than any real one."""


class SearchPosition(Generic[State, Command]):
    """A state on which a bot can try commands, with its own dice. Playing on it changes no match and no view.

    This example plays random commands until the match ends::

        position = SearchPosition.imagine(game, view, dice)
        seat = position.to_move
        while position.ending is None:
            position.play(position.random_command(dice), dice)
        print(position.score(seat))

    The fields of its events are not checked as those of a match are, which makes it about twice as fast.
    """

    def __init__(self, game: Game[State, Command, Any], state: State) -> None:
        """Wrap the state of an unfinished match. Commands change this state in place."""
        self.game = game
        self.state = state
        self.ending: Ending | None = None
        """The last event, once a command has ended the match."""

        self._seats = seats_of(game)
        self._most_seats = self._seats.counts[-1]
        self._legal: Sequence[str] | None = None
        self._next_seq = FIRST_SEQ
        self._seat: int | None = None
        self._dice: Dice | None = None
        """The dice of the last command. They pick the next seat if several are to move."""

    @classmethod
    def imagine(cls, game: Game[State, Command, Any], view: Any, dice: Dice, seat: int | None = None) -> Self:
        """Return a random position that fits the view of the seat to move (determinization).

        The dice decide everything that the seat cannot know.

        A view does not show whether the match is over, or whose turn it is. The caller must know that the match is not
        over, and that the view belongs to a seat that is to move. If several may be to move, give that `seat`.
        """
        seats = seats_of(game)
        if seats.imagine is None and seats.has_secrets:
            raise InputError(why_no_search(game) or "")
        state = view if seats.imagine is None else seats.call(seats.imagine, seat or 1, view, dice)
        position = cls(game, copy_state(state))
        position._seat = seat
        return position

    def copy(self) -> Self:
        """Return an independent copy of this position."""
        clone = type(self)(self.game, copy_state(self.state))
        clone.ending, clone._next_seq = self.ending, self._next_seq
        clone._seat = None if self.ending else self.to_move
        return clone

    @property
    def to_move(self) -> int:
        """The seat that gives the next command. If several are to move, the dice of the last command pick one."""
        if self._seat is None:
            seats = self._seats.seats_to_move(self.state, self._most_seats, self.ending is not None) or (1,)
            self._seat = seats[0] if len(seats) == 1 or self._dice is None else self._dice.choice(seats)
        return self._seat

    def legal(self) -> list[str]:
        """Return the commands of the seat to move. A forced command is the only one. After the end there is none."""
        return [] if self.ending is not None else list(self._listed())

    def _listed(self) -> Sequence[str]:
        if self._legal is None:
            self._legal = self._seats.commands_in(self.state, self.to_move)
        return self._legal

    def random_command(self, dice: Dice) -> str:
        """Return a command as the bot `random` would: the game's `sample` if it has one, or else a listed one."""
        if self.ending is not None:
            raise IllegalCommand("the match is over")
        seats = self._seats
        if seats.sample is None:
            return dice.choice(self._listed())
        seat = self.to_move
        return seats.forced(self.state) or seats.random_command(seats.view(self.state, seat), dice, seat)

    def play(self, text: str, dice: Dice) -> tuple[Event, ...]:
        """Play a command and return its events. An illegal one raises IllegalCommand, and changes nothing."""
        if self.ending is not None:
            raise IllegalCommand("the match is over")
        rules = self.game.rules
        command: Any = NotImplemented
        if rules.parse is not None:
            command = rules.command_of(self.state, text, dice, self.to_move)
        if command is NotImplemented:
            command = pick_command(text, self._legal or self._listed())
        return self.apply(command, dice)

    def apply(self, command: Command, dice: Dice) -> tuple[Event, ...]:
        """Play a command as `Rules.parse` would give it in this position. Nothing checks that it is legal."""
        rules = self.game.rules
        flow = rules.events_of(self.state, command, dice, self._seat or self.to_move)
        self._legal, self._seat, self._dice = None, None, dice
        try:
            events = run_rules(flow, self.game.fold, self.state, self._next_seq)
        except BadEvent as error:
            raise ContractViolation(str(error.problem), rules.decide, place_of_yield(flow)) from None
        self._next_seq += len(events)
        if events and isinstance(events[-1], Ending):
            self.ending = events[-1]
        return events

    def score(self, seat: int) -> int | None:
        """Return a seat's score, or None if the match is not over."""
        most = self._most_seats
        if not 1 <= seat <= most:
            raise InputError(f"there is no seat {brief(seat)}, expected 1 to {most}")
        if self.ending is None:
            return None
        if self._seats.scores is None:
            return score_by_winner(self.ending.winner, seat)
        given = self._seats.scores(self.state)
        scores = tuple(given) if isinstance(given, Iterable) else ()
        if seat > len(scores) or type(scores[seat - 1]) is not int:
            raise ContractViolation(
                f"gives {brief(given)}, expected a whole number for seat {seat}", self._seats.scores
            )
        return scores[seat - 1]

    def expected_score(self, seat: int) -> float:
        """Return a seat's score if the match is over, and else the game's estimate of it, or 0 if it has none."""
        estimate = self._seats.estimate
        if self.ending is not None or estimate is None:
            return self.score(seat) or 0
        given = estimate(self.state)
        if not isinstance(given, Sequence) or seat > len(given) or not isinstance(given[seat - 1], int | float):
            raise ContractViolation(f"gives {brief(given)}, expected a number for seat {seat}", estimate)
        return given[seat - 1]


def why_no_search(game: AnyGame) -> str | None:
    """Say which part a game lacks for a search, or return None if it lacks none."""
    if not isinstance(game.seats, Seats):
        return f"{game.name} has no seats, and so no list of legal commands to search"
    if game.seats.has_secrets and game.seats.imagine is None:
        return f"{game.name} has a view of its own, so a search needs Seats.imagine, which gives a state for a view"
    return None


def seats_of(game: Game[State, Any, Any]) -> Seats[State, Any]:
    """Return the seats of a game, or raise an InputError if it has none."""
    if not isinstance(game.seats, Seats):
        raise InputError(why_no_search(game) or "")
    return game.seats
