"""The part of a game that says who gives the commands, and what they may know."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Concatenate, Generic

import attrs
from typing_extensions import TypeVar

from fourheroes.core.definition.rules import call_for_seat, takes_seat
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

Result = TypeVar("Result")

Bot = Callable[[Seen, Dice], str] | Callable[Concatenate[Seen, Dice, ...], str]
"""A computer player: a function that returns a command, given its seat's view, its own dice and perhaps its `seat`."""

OfView = Callable[[Seen], Result] | Callable[Concatenate[Seen, ...], Result]
"""A function of a seat's view, which may also ask for the `seat`. Without the first form, mypy refuses a lambda."""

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

    A function of a view is also given that view's seat, if it has a parameter called `seat`.

    Fields:
        count: Required. The number of seats, at least 1, or a range of them such as `range(2, 5)`. A match has one
            seat for each of its opening's `players`, and by default the fewest.
        legal: Required. Gives the commands that a seat to move can choose from, from its view. It must not change
            the view: in a game that hides nothing, it is given the state itself.
        legal_in_state: Gives from the state what `legal` gives from the view of the seat to move. It only saves
            time, in a game whose view is slow to make. It must not change the state.
        lists_all: False if `legal` leaves out commands on purpose, and the game has no `sample`. Otherwise `check`
            reports a command that is accepted and not listed.
        to_move: Gives the seat whose turn it is, from the state; or several seats, any of which may give the next
            command. Required if there is more than one seat.
        default: Gives the command that is played for a seat which runs out of time, from its view. If there is none,
            or it is not legal, the seat forfeits.
        decision: Gives a value that stays the same for as long as a seat faces the same decision, from its view, such
            as the number of a question. A host then keeps that seat's move valid while others move. By default a
            decision lasts while other seats only stop being to move.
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
        estimate: Gives the score that each seat can expect, from the state of an unfinished match. With it, `mcts`
            looks only a few commands ahead in a playout, and does not play to the end.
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
    legal: OfView[View, Sequence[str]]
    legal_in_state: OfView[State, Sequence[str]] | None = None
    lists_all: bool = True
    to_move: Callable[[State], int | Iterable[int]] | None = None
    default: OfView[View, str | None] | None = None
    decision: OfView[View, object] | None = None
    view: Callable[[State, int], View] = whole_state
    conceal: Callable[[State, Event, int], Event] | None = None
    imagine: Callable[[View, Dice], State] | Callable[Concatenate[View, Dice, ...], State] | None = None
    scores: Callable[[State], Sequence[int]] | None = None
    estimate: Callable[[State], Sequence[float]] | None = None
    forced: Callable[[State], str | None] = lambda state: None
    secret: Callable[[State], bool] = attrs.field(
        default=attrs.Factory(lambda seats: lambda state: seats.has_secrets, takes_self=True)
    )
    bots: Mapping[str, Bot[View]] = attrs.Factory(dict)
    sample: Bot[View] | None = None
    show: OfView[View, Iterable[str]] | None = None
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

    @cached_property
    def _asking_for_seat(self) -> frozenset[int]:
        """The ids of the functions that ask for the seat, among those that are called at every step of a search."""
        return frozenset(map(id, filter(takes_seat, [self.legal, self.legal_in_state, self.sample, self.imagine])))

    def call(self, function: Callable[..., Result], seat: int, *arguments: object) -> Result:
        """Call `legal`, `legal_in_state`, `sample` or `imagine`, with the seat if it asks for that."""
        return function(*arguments, seat=seat) if id(function) in self._asking_for_seat else function(*arguments)

    def legal_commands(self, view: View, seat: int = 1) -> Sequence[str]:
        """Call `legal`, and check that it gives at least one command, as text. The match must not be over."""
        commands = self.call(self.legal, seat, view) if self._asking_for_seat else self.legal(view)
        if type(commands) is not list and not isinstance(commands, Sequence):
            commands = list(commands)
        if not commands:
            raise ContractViolation("gives no command, expected one or the end of the match", self.legal)
        if not isinstance(commands[0], str):
            raise ContractViolation(f"gives {brief(commands[0])} as a command, expected its text", self.legal)
        return commands

    def seats_to_move(self, state: State, seat_count: int, is_over: bool = False) -> tuple[int, ...]:
        """Call `to_move`, check that it gives seats from 1 to `seat_count`, and return them in rising order."""
        given = 1 if self.to_move is None else self.to_move(state)
        if type(given) is int and 1 <= given <= seat_count:
            return (given,)
        seats = list(given) if isinstance(given, Iterable) else [given]
        if not all(isinstance(seat, int) and 1 <= seat <= seat_count for seat in seats):
            raise ContractViolation(f"gives {brief(given)}, expected a seat from 1 to {seat_count}", self.to_move)
        if not seats and not is_over:
            raise ContractViolation("gives no seat, expected one or the end of the match", self.to_move)
        return tuple(sorted(set(seats)))

    def commands_in(self, state: State, seat: int) -> Sequence[str]:
        """Return the commands of a seat that is to move. A forced command is the only one."""
        if forced := self.forced(state):
            return [forced]
        return self.choices_in(state, seat)

    def choices_in(self, state: State, seat: int) -> Sequence[str]:
        """Return the commands of a seat that is to move, where none is forced."""
        if self.legal_in_state is not None:
            return self.call(self.legal_in_state, seat, state)
        view: Any = state if self.view is whole_state else self.view(state, seat)
        return self.legal_commands(view, seat)

    def default_in(self, state: State, seat: int) -> str | None:
        return None if self.default is None else call_for_seat(self.default, seat, self.view(state, seat))

    def random_command(self, view: View, dice: Dice, seat: int = 1) -> str:
        if self.sample is not None:
            return self.call(self.sample, seat, view, dice)
        return dice.choice(self.legal_commands(view, seat))

    def lines(self, view: View, seat: int = 1) -> list[str]:
        """Return the position and the choices, for a person to read."""
        if self.show is None:
            return [*as_lines(view), self.prompt(view, seat)]
        return list(call_for_seat(self.show, seat, view))

    def prompt(self, view: View, seat: int = 1) -> str:
        return f"Type one of: {', '.join(self.legal_commands(view, seat))}"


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

    sample: Callable[[View, Dice], str]
    sides: int = 0
    view: Callable[[State, int], View] = whole_state
    propose: Callable[[View, Dice], str] | None = None
    show: Callable[[View], Iterable[str]] | None = None
    help: str = ""
    enter: str = ""

    def random_command(self, view: View, dice: Dice, seat: int = 1) -> str:
        return self.sample(view, dice)

    def offered_commands(self, view: View, dice: Dice) -> list[str]:
        """Return the command that a screen offers, or nothing if a person must type one."""
        command = self.enter if self.propose is None else self.propose(view, dice)
        return [command] if command else []

    def lines(self, view: View, seat: int = 1) -> list[str]:
        return list((self.show or as_lines)(view))

    def prompt(self, view: View, seat: int = 1) -> str:
        return "Type a command."
