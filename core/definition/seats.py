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
"""The type of a bot, which is a function `bot(view, dice)` that returns the text of a command.

It receives the view of its seat, and `Dice` of its own. If it has a parameter called `seat`, it also receives the
number of its seat.
"""

OfView = Callable[[Seen], Result] | Callable[Concatenate[Seen, ...], Result]
"""A function of a seat's view, which may also ask for the `seat`. Without the first form, mypy refuses a lambda."""

HUMAN = "human"
"""The kind of player that stands for a person, and not for a bot, in a list of players."""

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
    """The part of a game that says who gives the commands, and what they may know. Seats are numbered from 1.

    Each function that takes a view may also have a parameter called `seat`, which receives the seat of that view.

    Fields:
        count: Required. The number of seats, which is at least 1, or a range such as `range(2, 5)`. A match has one
            seat for each of the `players` in its opening event. By default it has the smallest number of seats.
        legal: Required. A function `legal(view)` that returns the commands that a seat to move can choose from. It must
            not change the view, because in a game that hides nothing it receives the state itself.
        legal_in_state: A function `legal_in_state(state)` that returns the same commands as `legal` does for the seat
            to move. Its only purpose is to save time in a game whose view is slow to make. It must not change the
            state.
        lists_all: Set this to False if `legal` leaves out commands on purpose and the game has no `sample`. Otherwise
            `check` reports any command that the rules accept and that `legal` does not list.
        to_move: A function `to_move(state)` that returns the seat whose turn it is. It may return several seats, and
            then any of them may give the next command. It is required if there is more than one seat.
        default: A function `default(view)` that returns the command to play for a seat that runs out of time. If there
            is no such command, or it is not legal, the seat forfeits the match.
        decision: A function `decision(view)` that returns a value which stays the same while a seat faces the same
            decision, such as the number of a question. A host then still accepts that seat's move after other seats
            have moved. By default a decision lasts only through steps in which another seat moves and then stops being
            to move, with no other change in the seats to move.
        view: A function `view(state, seat)` that returns what the seat may know. The result must share nothing mutable
            with the state. By default it is a copy of the whole state.
        conceal: A function `conceal(state, event, seat)` that returns the event as the seat sees it, with a value that
            means "unknown" in place of each secret. It receives the state after the event, and the seat is 0 for
            spectators. The fold must accept such events. A game with its own `view` needs this function for `redact`.
        imagine: A function `imagine(view, dice)` that returns a state which fits the view of the seat to move, with
            each secret chosen at random (determinization). The state may share parts with the view. A game with its own
            `view` needs this function for `mcts` and `SearchPosition`.
        scores: A function `scores(state)` that returns an integer for each seat of a finished match. By default the
            winner gets 1 and the others -1, and in a draw all get 0.
        estimate: A function `estimate(state)` that returns the score that each seat can expect in an unfinished match.
            With it, `mcts` stops each playout after a few commands, and does not play to the end.
        forced: A function `forced(state)` that returns the next command if nobody chooses it, such as a skipped turn.
            Otherwise it returns None.
        secret: A function `secret(state)` that returns True if people who share a keyboard must not see each other's
            views. By default this is so in every game that has its own `view`.
        bots: A dict from names to the game's own bots, with the weakest first. Each is a `Bot`. You need not list
            `random`, which every game has, or `mcts`, which every game has that can be searched.
        sample: A function `sample(view, dice)` that returns a random command, for a game that has too many commands to
            list. By default the bot `random` and the property tests choose from `legal`.
        show: A function `show(view)` that returns the lines that a person reads in line mode. By default these are the
            game's scene as text, or the fields of the view if it has no scene, followed by the legal commands.
        help: The text that line mode prints for `help`. By default it lists the legal commands.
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
        """The numbers of seats that a match may have.

        :meta private:
        """
        return self.count if isinstance(self.count, range) else range(self.count, self.count + 1)

    @property
    def has_secrets(self) -> bool:
        return self.view is not whole_state

    @cached_property
    def _asking_for_seat(self) -> frozenset[int]:
        """The ids of the functions that ask for the seat, among those that are called at every step of a search."""
        return frozenset(map(id, filter(takes_seat, [self.legal, self.legal_in_state, self.sample, self.imagine])))

    def call(self, function: Callable[..., Result], seat: int, *arguments: object) -> Result:
        """Call `legal`, `legal_in_state`, `sample` or `imagine`, with the seat if it asks for that.

        :meta private:
        """
        return function(*arguments, seat=seat) if id(function) in self._asking_for_seat else function(*arguments)

    def legal_commands(self, view: View, seat: int = 1) -> Sequence[str]:
        """Call `legal`, and check that it gives at least one command, as text. The match must not be over.

        :meta private:
        """
        commands = self.call(self.legal, seat, view) if self._asking_for_seat else self.legal(view)
        if type(commands) is not list and not isinstance(commands, Sequence):
            commands = list(commands)
        if not commands:
            raise ContractViolation("gives no command, expected one or the end of the match", self.legal)
        if not isinstance(commands[0], str):
            raise ContractViolation(f"gives {brief(commands[0])} as a command, expected its text", self.legal)
        return commands

    def seats_to_move(self, state: State, seat_count: int, is_over: bool = False) -> tuple[int, ...]:
        """Call `to_move`, check that it gives seats from 1 to `seat_count`, and return them in rising order.

        :meta private:
        """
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
        """Return the commands of a seat that is to move. A forced command is the only one.

        :meta private:
        """
        if forced := self.forced(state):
            return [forced]
        return self.choices_in(state, seat)

    def choices_in(self, state: State, seat: int) -> Sequence[str]:
        """Return the commands of a seat that is to move, where none is forced.

        :meta private:
        """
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
        """Return the position and the choices, for a person to read.

        :meta private:
        """
        if self.show is None:
            return [*as_lines(view), self.prompt(view, seat)]
        return list(call_for_seat(self.show, seat, view))

    def prompt(self, view: View, seat: int = 1) -> str:
        return f"Type one of: {', '.join(self.legal_commands(view, seat))}"


@attrs.frozen(kw_only=True, eq=False)
class NoSeats(Generic[State, View]):
    """The replacement for `Seats` in a game without players, whose commands come from a script or from one person.

    Such a game needs its own `Rules.parse`, and a `Plan` with a script.

    Fields:
        sample: Required. A function `sample(view, dice)` that returns a random legal command for property tests.
        sides: The number of sides that can win a match. By default nobody wins.
        view: A function `view(state, seat)` that returns what the person sees. The seat is always 1. The result must
            share nothing mutable with the state. By default it is a copy of the state.
        propose: A function `propose(view, dice)` that returns the command that a screen offers for the next step, if no
            file supplies one. `Story.clicks` receives it as the only legal command. By default the command is `enter`.
        show: A function `show(view)` that returns the lines that the person reads in line mode. By default these are
            the game's scene as text, or the fields of the view if it has no scene.
        help: The text that line mode prints for `help`.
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
        """Return the command that a screen offers, or nothing if a person must type one.

        :meta private:
        """
        command = self.enter if self.propose is None else self.propose(view, dice)
        return [command] if command else []

    def lines(self, view: View, seat: int = 1) -> list[str]:
        return list((self.show or as_lines)(view))

    def prompt(self, view: View, seat: int = 1) -> str:
        return "Type a command."
