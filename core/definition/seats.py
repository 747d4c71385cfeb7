"""The part of a game that says who gives the commands, and what they may know."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic

import attrs
from typing_extensions import TypeVar

from fourheroes.core.dice import Dice
from fourheroes.core.errors import IllegalCommand
from fourheroes.core.failures import ContractViolation
from fourheroes.events import DefinitionError, Event
from fourheroes.events.errors import brief
from fourheroes.projections import copy_state
from fourheroes.projections.fold import State
from fourheroes.projections.text.fields import as_lines

View = TypeVar("View", default=State)
Seen = TypeVar("Seen")

Bot = Callable[[Seen, Dice], str]
"""A computer player: a function that returns a command, given its seat's view and its own dice."""

HUMAN = "human"

SPECTATOR = 0
"""The seat number of a spectator, who knows only what every seat knows."""


def whole_state(state: Any, seat: int) -> Any:
    """Give a seat a copy of the state. This is the view of a game that hides nothing."""
    return copy_state(state)


def pick_command(text: str, legal: Sequence[str]) -> str:
    """Return the legal command that matches a text, ignoring letter case and spacing."""
    if text in legal:
        return text
    for command in legal:
        if command.casefold().split() == text.casefold().split():
            return command
    raise IllegalCommand(f"{brief(text)} is not legal now, expected one of {', '.join(legal):.400}")


@attrs.frozen(kw_only=True, eq=False)
class Seats(Generic[State, View]):
    """The seats of a game: who gives the commands, and what they may know. Seats are numbered from 1.

    Fields:
        count: Required. The number of seats, at least 1, or a range of them such as `range(2, 5)`. A match has one
            seat for each of its opening's `players`, and by default the fewest.
        legal: Required. Gives the commands that the seat to move can choose from, from its view. It must not change
            the view: in a game that hides nothing, it is given the state itself.
        legal_in_state: Gives from the state what `legal` gives from the view of the seat to move. It only saves
            time, in a game whose view is slow to make. It must not change the state.
        lists_all: False if `legal` leaves out commands on purpose, and the game has no `sample`. Otherwise `check`
            reports a command that is accepted and not listed.
        to_move: Gives the seat whose turn it is, from the state. Required if there is more than one seat.
        view: Gives what a seat may know, from the state and the seat. It must share nothing mutable with the
            state. By default it is a copy of the state.
        conceal: Gives an event as a seat sees it, from the state after the event, the event and the seat: the same
            event, with a value that stands for "unknown" in place of each secret. The seat is 0 for spectators. The
            fold must accept such events. A game with its own `view` needs this for `redact`.
        imagine: Gives a state that fits the view of the seat to move, from that view and dice, with each secret chosen
            at random (determinization). It may share parts with the view. A game with its own `view` needs this for
            `mcts` and `SearchPosition`.
        scores: Gives a whole number for each seat, from the state of a finished match. By default the winner has 1
            and the others -1, and all have 0 in a draw.
        forced: Gives a command that nobody chooses, such as a skipped turn, from the state; or None.
        secret: Tells from the state whether people at one keyboard must not see each other's views. By
            default that is so in a game with its own `view`.
        bots: Computer players by name, weakest first. Each gives a command, from a view and dice. Every game has
            `random` without naming it, and `mcts` if it can be searched.
        sample: Gives a random command, from a view and dice, in a game with too many to list. By default `random`
            and the property tests pick from `legal`.
        show: Gives the lines that a person reads in line mode, from a view. By default these are the game's scene
            as text, or else the view's fields; and then the legal commands.
        help: What line mode prints for `help`. By default it lists the legal commands.
        enter: The command that an empty line stands for in line mode.
    """

    count: int | range
    legal: Callable[[View], Sequence[str]]
    legal_in_state: Callable[[State], Sequence[str]] | None = None
    lists_all: bool = True
    to_move: Callable[[State], int] | None = None
    view: Callable[[State, int], View] = whole_state
    conceal: Callable[[State, Event, int], Event] | None = None
    imagine: Callable[[View, Dice], State] | None = None
    scores: Callable[[State], Sequence[int]] | None = None
    forced: Callable[[State], str | None] = lambda state: None
    secret: Callable[[State], bool] = attrs.field(
        default=attrs.Factory(lambda seats: lambda state: seats.has_secrets, takes_self=True)
    )
    bots: Mapping[str, Bot[View]] = attrs.Factory(dict)
    sample: Bot[View] | None = None
    show: Callable[[View], Iterable[str]] | None = None
    help: str = ""
    enter: str = ""

    def __attrs_post_init__(self) -> None:
        if not self.counts or min(self.counts) < 1:
            raise DefinitionError(f"Seats.count is {self.count}, expected at least 1, or NoSeats in place of Seats")
        if max(self.counts) > 1 and self.to_move is None:
            raise DefinitionError(f"Seats.to_move is missing, expected it in a game of {max(self.counts)} seats")
        for name in self.bots:
            if name.lower() == HUMAN or "," in name or "=" in name:
                raise DefinitionError(f"Seats.bots has {name!r}, expected one that has no , or = and is not {HUMAN}")

    @property
    def counts(self) -> range:
        """The numbers of seats that a match may have."""
        return self.count if isinstance(self.count, range) else range(self.count, self.count + 1)

    @property
    def has_secrets(self) -> bool:
        return self.view is not whole_state

    def legal_commands(self, view: View) -> Sequence[str]:
        """Call `legal`, and check that it gives at least one command, as text. The match must not be over."""
        commands = self.legal(view)
        if type(commands) is not list and not isinstance(commands, Sequence):
            commands = list(commands)
        if not commands:
            raise ContractViolation("gives no command, expected one or the end of the match", self.legal)
        if not isinstance(commands[0], str):
            raise ContractViolation(f"gives {brief(commands[0])} as a command, expected its text", self.legal)
        return commands

    def seat_to_move(self, state: State) -> int:
        return 1 if self.to_move is None else self.to_move(state)

    def checked_seat_to_move(self, state: State, seat_count: int) -> int:
        """Return the seat to move, which must be from 1 to `seat_count`."""
        seat = 1 if self.to_move is None else self.to_move(state)
        if not isinstance(seat, int) or not 1 <= seat <= seat_count:
            raise ContractViolation(f"gives {brief(seat)}, expected a seat from 1 to {seat_count}", self.to_move)
        return seat

    def commands_in(self, state: State) -> Sequence[str]:
        """Return the commands that can come next in a match that goes on. A forced command is the only one."""
        if forced := self.forced(state):
            return [forced]
        return self.choices_in(state)

    def choices_in(self, state: State) -> Sequence[str]:
        """Return the commands of the seat to move, where none is forced."""
        if self.legal_in_state is not None:
            return self.legal_in_state(state)
        view: Any = state if self.view is whole_state else self.view(state, self.seat_to_move(state))
        return self.legal_commands(view)

    def random_command(self, view: View, dice: Dice) -> str:
        if self.sample is not None:
            return self.sample(view, dice)
        return dice.choice(self.legal_commands(view))

    def lines(self, view: View) -> list[str]:
        """Return the position and the choices, for a person to read."""
        return [*as_lines(view), self.prompt(view)] if self.show is None else list(self.show(view))

    def prompt(self, view: View) -> str:
        return f"Type one of: {', '.join(self.legal_commands(view))}"


@attrs.frozen(kw_only=True, eq=False)
class NoSeats(Generic[State, View]):
    """The replacement for `Seats` in a game without players, whose commands come from a script or one person.

    Such a game needs its own `Rules.parse`, and a `Plan` with a script.

    Fields:
        sample: Required. Gives a random legal command, from the view and dice, for property tests.
        sides: How many sides can be the winner. By default nobody wins.
        view: Gives what the person sees, from the state and the number 1. It must share nothing mutable with the
            state. By default it is a copy of the state.
        propose: Gives the command that a screen offers for the next step, from the view and dice, if no file gives
            one. `Story.clicks` gets it as the one legal command. By default that is `enter`.
        show: Gives the lines that the person reads in line mode, from the view. By default these are the game's scene
            as text, or else the view's fields.
        help: What line mode prints for `help`.
        enter: The command that an empty line stands for in line mode.
    """

    sample: Bot[View]
    sides: int = 0
    view: Callable[[State, int], View] = whole_state
    propose: Bot[View] | None = None
    show: Callable[[View], Iterable[str]] | None = None
    help: str = ""
    enter: str = ""

    def random_command(self, view: View, dice: Dice) -> str:
        return self.sample(view, dice)

    def offered_commands(self, view: View, dice: Dice) -> list[str]:
        """Return the command that a screen offers, or nothing if a person must type one."""
        command = self.enter if self.propose is None else self.propose(view, dice)
        return [command] if command else []

    def lines(self, view: View) -> list[str]:
        return list((self.show or as_lines)(view))

    def prompt(self, view: View) -> str:
        return "Type a command."
