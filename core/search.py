"""Trying moves out, for a bot. A search position belongs to no match: it has no log, no bus and no seed."""

from collections.abc import Sequence
from typing import Any, Generic, Self, cast

from fourheroes.core.dice import Dice
from fourheroes.core.errors import IllegalCommand, InputError
from fourheroes.core.game import AnyGame, Game
from fourheroes.core.rules import Command, Flow
from fourheroes.core.scores import score_by_winner
from fourheroes.core.seats import Seats, pick_command
from fourheroes.events import Ending, Event
from fourheroes.projections import Fold, copy_state
from fourheroes.projections.fold import State


class SearchPosition(Generic[State, Command]):
    """A state to try commands on, with dice of your own. Playing on it changes no match and no view.

        position = SearchPosition.imagine(game, view, dice)
        seat = position.to_move
        while position.ending is None:
            position.play(dice.choice(position.legal()), dice)
        print(position.score(seat))

    Its events are not checked as those of a match are, which makes it about twice as fast.
    """

    def __init__(self, game: Game[State, Command, Any], state: State) -> None:
        """Take over a state in which the match goes on. Commands will change that very state."""
        self.game = game
        self.state = state
        self.ending: Ending | None = None
        """The last event, once a command has ended the match."""

        self._seats = _seats_of(game)
        self._legal: Sequence[str] | None = None

    @classmethod
    def imagine(cls, game: Game[State, Command, Any], view: Any, dice: Dice) -> Self:
        """Return a position that fits the view of the seat to move. The dice decide all that the seat cannot know."""
        seats = _seats_of(game)
        if seats.imagine is not None:
            return cls(game, copy_state(seats.imagine(view, dice)))
        if seats.has_secrets:
            raise InputError(why_no_search(game) or "")
        return cls(game, copy_state(view))

    def copy(self) -> Self:
        """Return a position that goes its own way from here."""
        twin = type(self)(self.game, copy_state(self.state))
        twin.ending = self.ending
        return twin

    @property
    def to_move(self) -> int:
        return self._seats.seat_to_move(self.state)

    def legal(self) -> Sequence[str]:
        """Return the commands of the seat to move. A forced command is the only one. After the end there is none."""
        if self.ending is not None:
            return ()
        if self._legal is None:
            self._legal = self._seats.commands_in(self.state)
        return self._legal

    def play(self, text: str, dice: Dice) -> tuple[Event, ...]:
        """Play a command and return its events. An illegal one raises IllegalCommand, and changes nothing."""
        if self.ending is not None:
            raise IllegalCommand("the match is over")
        parse = self.game.rules.parse
        if parse is None:
            return self.apply(cast(Command, pick_command(text, self.legal())), dice)
        return self.apply(parse(self.state, text, dice), dice)

    def apply(self, command: Command, dice: Dice) -> tuple[Event, ...]:
        """Play a command as `Rules.parse` would give it in this position. Nothing checks that it is legal."""
        self._legal = None
        events = run_rules(self.game.rules.decide(self.state, command, dice), self.game.fold, self.state)
        if events and isinstance(events[-1], Ending):
            self.ending = events[-1]
        return events

    def score(self, seat: int) -> int | None:
        """Return what a seat gets from the match, or None while it goes on."""
        if self.ending is None:
            return None
        if self._seats.scores is None:
            return score_by_winner(self.ending.winner, seat)
        return self._seats.scores(self.state)[seat - 1]


def why_no_search(game: AnyGame) -> str | None:
    """Say which part a game lacks for a search, or return None if it lacks none."""
    if not isinstance(game.seats, Seats):
        return f"{game.name} has no seats, and so no list of legal commands to search"
    if game.seats.has_secrets and game.seats.imagine is None:
        return f"{game.name} has a view of its own, so a search needs Seats.imagine, which gives a state for a view"
    return None


def _seats_of(game: Game[State, Any, Any]) -> Seats[State, Any]:
    if not isinstance(game.seats, Seats):
        raise InputError(why_no_search(game) or "")
    return game.seats


def run_rules(flow: Flow, fold: Fold[State], state: State) -> tuple[Event, ...]:
    """Run rules on a state that belongs to no match. Events count from 0, and are not checked."""
    entry_for = fold.entries.get
    events: list[Event] = []
    reply: Any = None
    while True:
        try:
            event = flow.send(reply)
        except StopIteration:
            return tuple(events)
        event.__dict__["seq"] = reply = len(events)
        if entry := entry_for(type(event)):
            entry(state, event)
        events.append(event)
