"""A position: the live state of a match, on which a command is parsed and played."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Any, Generic, NoReturn, Self, cast

from fourheroes.core.definition.game import Game
from fourheroes.core.definition.rules import Command, Flow, nothing_happens
from fourheroes.core.definition.seats import NoSeats, Seats, View, pick_command
from fourheroes.core.dice import Dice
from fourheroes.core.engine.moves import BOT_FAILED, FORFEIT, OUT_OF_TIME, Forfeit, Move, is_resign
from fourheroes.core.engine.steps import BadEvent, run_rules
from fourheroes.core.errors import CodeError, IllegalCommand, InputError
from fourheroes.core.failures import FAILURES, ContractViolation, Place, code_error, place_of_function, place_of_yield
from fourheroes.events import Ending, Event, Opening, Step
from fourheroes.events.errors import FieldError, brief
from fourheroes.events.schema.checker import EventChecker
from fourheroes.events.schema.shapes import Text
from fourheroes.projections import copy_state, counted
from fourheroes.projections.fold import State

_TEXT = Text()


class Position(Generic[State, Command, View]):
    """A match after a complete step: its live state, and all that the next step needs. It has no log and no bus.

    Use `Position.start` or `Position.after`. If `advance` raises, the state is half changed, and must be dropped.
    """

    def __init__(self, game: Game[State, Command, View], opening: Opening, seed: str) -> None:
        self.game = game
        self.seed = seed
        self.opening = opening
        self.seat_count = len(opening.players)
        self.last = Step(0, None, (opening,))
        self.next_seq = 1
        self.ending: Ending | None = None
        self._seats_to_move: tuple[int, ...] = ()
        """A cache for the next step, like `_legal`, which has the commands of the first of these seats."""

        self._legal: Sequence[str] | None = None
        sides = game.seats.sides if isinstance(game.seats, NoSeats) else self.seat_count
        self._checker = EventChecker(game.logged_events, sides=sides)
        try:
            self._checker.check(opening, 0)
        except FieldError as error:
            raise InputError(f"a log could not hold this setup: {error}") from None
        try:
            self.state = game.initial(opening)
        except FAILURES as error:
            raise self.failure(error, step=0) from error

    @classmethod
    def start(cls, game: Game[State, Command, View], opening: Opening, seed: str) -> Self:
        """Play step 0."""
        if not isinstance(opening, Opening):
            raise TypeError(f"found {brief(opening)}, expected an opening event, such as a plan's `opening`")
        if len(opening.players) not in game.seat_counts:
            players = counted(len(opening.players), "player")
            raise InputError(f"the opening has {players}, expected {game.seat_counts_in_words}")
        # One opening may start many matches, so `seq` is set on a copy.
        first_event = object.__new__(type(opening))
        vars(first_event).update(vars(opening), seq=0)
        position = cls(game, first_event, seed)
        if game.rules.begin is not nothing_happens:
            flow = None
            try:
                flow = game.rules.begin(position.state, Dice(seed, "rules", 0))
                position.last = Step(0, None, (first_event, *position._run(flow)))
            except FAILURES as error:
                position._blame(error, game.rules.begin, flow, 0, None)
        return position

    @classmethod
    def after(cls, game: Game[State, Command, View], seed: str, steps: Iterable[Step]) -> Self:
        """Return the position after recorded steps, from step 0 on. Their events are applied, and no rule runs."""
        rest = iter(steps)
        setup = next(rest)
        position = cls(game, cast(Opening, setup.events[0]), seed)
        position.apply_events(setup.events[1:])
        position.last = setup
        for step in rest:
            position.apply_step(step)
        return position

    def copy(self) -> Self:
        """Return an independent copy of this position."""
        clone = copy(self)
        clone.state, clone._checker, clone._legal = copy_state(self.state), copy(self._checker), None
        clone._seats_to_move = ()
        return clone

    def apply_step(self, step: Step) -> Step:
        """Check and apply the next step, which was played elsewhere, without running the rules."""
        self.apply_events(step.events)
        self.last = step
        return step

    def apply_events(self, events: Iterable[Event]) -> None:
        """Check and apply events that are already numbered, without running the rules."""
        for event in events:
            self._checker.check(event, self.next_seq)
            self._seats_to_move, self._legal = (), None
            if isinstance(event, Ending):
                self.ending = event
            self.next_seq += 1
            self.game.fold.apply(self.state, [event])

    def seats_to_move(self) -> tuple[int, ...]:
        """Return the seats that may give the next command, in an order that follows from the seed and favours none.

        In a game without seats, whoever gives the commands counts as seat 1.
        """
        if not self._seats_to_move:
            seats = self.game.seats
            if not isinstance(seats, Seats):
                return (1,)
            try:
                found = seats.seats_to_move(self.state, self.seat_count, self.ending is not None)
            except InputError:
                raise
            except FAILURES as error:
                raise self.failure(error) from error
            if len(found) > 1:
                found = tuple(Dice(self.seed, "order", self.last.number + 1).shuffled(found))
            self._seats_to_move = found or (1,)
        return self._seats_to_move

    def to_move(self) -> int:
        """Return the first of the seats to move. A command that names no seat is this seat's."""
        return (self._seats_to_move or self.seats_to_move())[0]

    def legal(self, seat: int | None = None) -> Sequence[str]:
        """Return the commands of a seat that is to move, in a game with seats."""
        seats, first = self.game.seats, self.to_move()
        if isinstance(seats, NoSeats):
            raise InputError(f"{self.game.name} has no seats, and so no list of legal commands")
        if seat is not None and seat != first:
            return seats.commands_in(self.state, seat)
        if self._legal is None:
            self._legal = seats.commands_in(self.state, first)
        return self._legal

    def choices(self, seats: Seats[State, View], to_move: int) -> Sequence[str]:
        """Return the same as `legal`, for a caller that has just checked that no command is forced."""
        self._legal = seats.choices_in(self.state, to_move)
        return self._legal

    def parse(self, text: str, dice: Dice | None = None, seat: int | None = None) -> Command:
        """Return the game's legal command that a text stands for, or raise IllegalCommand. Nothing changes.

        The dice are for choices that the command leaves to chance. By default they follow from the seed.
        """
        if self.ending:
            raise IllegalCommand("the match is over")
        try:
            _TEXT.check(text)
        except FieldError as error:
            raise IllegalCommand(f"the command {error}") from None
        if seat is not None:
            self._require_turn(seat)
        rules = self.game.rules
        try:
            if rules.parse is None:
                return pick_command(text, (seat is None and self._legal) or self.legal(seat))  # type: ignore[return-value]
            dice, seat = dice or Dice(self.seed, "command", self.last.number + 1), seat or self.to_move()
            command = rules.command_of(self.state, text, dice, seat)
            if command is NotImplemented:
                return pick_command(text, self.legal(seat))  # type: ignore[return-value]
            if str(command) != text:
                self._check_stored_form(str(command), dice, seat)
            return command
        except InputError:
            raise
        except FAILURES as error:
            raise self.failure(error, command=text) from error

    def parse_move(self, move: Move) -> Command | Forfeit:
        """Return the command of a move, which may also be a resignation or a timeout; or raise IllegalCommand."""
        text, seat, reason = move
        if reason is not None:
            return self._parse_late_or_failed(text, seat or self.to_move(), reason)
        try:
            return self.parse(text, seat=seat)
        except IllegalCommand:
            # A game's own command of that name comes first.
            can_resign = not self.ending and self.seat_count > 1 and (seat is None or 1 <= seat <= self.seat_count)
            if can_resign and isinstance(text, str) and is_resign(text):
                return Forfeit("resigned")
            raise

    def move_after_timeout(self, seat: int) -> Move:
        """Return the move for a seat that has run out of time: the game's default move if that is legal."""
        seats = self.game.seats
        try:
            default = seats.default_in(self.state, seat) if isinstance(seats, Seats) and not self.ending else None
            text = FORFEIT if default is None else str(self.parse(default, seat=seat))
        except IllegalCommand:
            text = FORFEIT
        except InputError:
            raise
        except FAILURES as error:
            raise self.failure(error) from error
        return Move(text, seat, OUT_OF_TIME)

    def _parse_late_or_failed(self, text: str, seat: int, reason: str) -> Command | Forfeit:
        if self.ending:
            raise IllegalCommand("the match is over")
        if reason not in (OUT_OF_TIME, BOT_FAILED) or not self.seat_count:
            expected = f"{OUT_OF_TIME!r} or {BOT_FAILED!r}, in a game with seats"
            raise IllegalCommand(f"the reason is {brief(reason)}, expected {expected}")
        self._require_turn(seat)
        if text == FORFEIT:
            return Forfeit(OUT_OF_TIME if reason == OUT_OF_TIME else BOT_FAILED)
        if Move(text, seat, reason) != self.move_after_timeout(seat):
            raise IllegalCommand(f"it is not the default move of seat {seat}")
        return self.parse(text, seat=seat)

    def _require_turn(self, seat: int) -> None:
        if seat not in self.seats_to_move():
            waited_for = " or ".join(map(str, sorted(self.seats_to_move())))
            raise IllegalCommand(f"seat {brief(seat)} is not to move, expected seat {waited_for}")

    def play(self, move: Move) -> Step:
        return self.advance(self.parse_move(move), None, move.seat, move.reason)

    def advance(
        self, command: Command | Forfeit, dice: Dice | None = None, seat: int | None = None, reason: str | None = None
    ) -> Step:
        """Play a command that `parse` has given as the next step. By default its dice follow from the seed."""
        number, text, rules = self.last.number + 1, str(command), self.game.rules
        seats_to_move = self._seats_to_move or self.seats_to_move()
        seat, names_seat = seat or seats_to_move[0], len(seats_to_move) > 1
        self._seats_to_move, self._legal, flow = (), None, None
        try:
            if isinstance(command, Forfeit):
                flow, names_seat = command.events(seat, self.seat_count), True
            else:
                flow = rules.events_of(self.state, command, dice or Dice(self.seed, "rules", number), seat)
            events = self._run(flow)
            if not events:
                raise ContractViolation("yields no event, expected at least one")
        except FAILURES as error:
            self._blame(error, rules.decide, flow, number, text)
        self.last = Step(number, text, events, seat if names_seat else None, reason)
        return self.last

    def failure(
        self, error: BaseException, step: int | None = None, command: str | None = None, place: Place | None = None
    ) -> CodeError:
        """Turn an exception in a game's or a bot's code into a CodeError. By default it belongs to the next step."""
        when = f"in step {self.last.number + 1 if step is None else step} of {self.game.name}"
        if command is not None:
            when += f", on the command {brief(command)}"
        failure = code_error(error, when, place)
        failure.seed = self.seed
        failure.add_note(f"The match has the seed {self.seed!r}.")
        return failure

    def _check_stored_form(self, stored: str, dice: Dice, seat: int) -> None:
        """Make sure that the text which the log will hold gives the same command."""
        try:
            _TEXT.check(stored)
            is_stable = str(self.game.rules.command_of(self.state, stored, dice, seat)) == stored
        except (IllegalCommand, FieldError):
            is_stable = False
        if not is_stable:
            problem = f"gives a command whose str() is {brief(stored)}, expected a text that parses to the same command"
            raise ContractViolation(problem, self.game.rules.parse)

    def _blame(
        self, error: BaseException, rule: Callable[..., Flow], flow: Flow | None, step: int, text: str | None
    ) -> NoReturn:
        """Raise a failure of `begin` or `decide` as an error that names the line that raised or yielded a bad event."""
        if isinstance(error, InputError):
            raise error
        if isinstance(error, BadEvent):
            place = place_of_yield(flow) or place_of_function(rule)
            raise self.failure(error.problem, step, text, place) from None
        if isinstance(error, ContractViolation):
            raise self.failure(error, step, text, place_of_function(rule)) from None
        # Python turns a generator's StopIteration into a RuntimeError, whose traceback lacks the generator.
        cause = error.__cause__ if isinstance(error.__cause__, StopIteration) else error
        raise self.failure(cause, step, text) from error

    def _run(self, flow: Flow) -> tuple[Event, ...]:
        events = run_rules(flow, self.game.fold, self.state, self.next_seq, self._checker.check)
        self.next_seq += len(events)
        if self._checker.ended:
            self.ending = cast(Ending, events[-1])
        return events


AnyPosition = Position[Any, Any, Any]
