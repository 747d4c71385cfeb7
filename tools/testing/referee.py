"""Playing one match with every step checked."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from fourheroes.core import AnyGame, CodeError, Dice, InputError, Invariant, Match, Seats
from fourheroes.core.engine.invariants import Invariants
from fourheroes.core.engine.position import AnyPosition, Position
from fourheroes.core.failures import FAILURES
from fourheroes.events import Event, Opening
from fourheroes.tools.testing.seat_checks import SeatCheck, run_seat_check

MOST_STEPS = 150

Chooser = Callable[[AnyPosition], str]


class Played(NamedTuple):
    """The record of a played match, with everything that is needed to play it again."""

    opening: Opening
    seed: str
    commands: list[str] | None
    """The commands that were played completely, or None if the setup failed."""

    kinds: set[type[Event]]
    fault: str | None = None
    invariant: Callable[..., object] | None = None
    """The invariant that does not hold, if that is the fault."""

    @property
    def steps(self) -> int:
        return len(self.commands or ())

    def as_match(self, game: AnyGame) -> Match | None:
        if self.commands is None:
            return None
        return Match.start(game, self.opening, self.seed).play_all(self.commands)


def random_command(position: AnyPosition, dice: Dice) -> str:
    seats = position.game.seats
    try:
        forced = seats.forced(position.state) if isinstance(seats, Seats) else None
        seat = position.to_move()
        return forced or seats.random_command(seats.view(position.state, seat), dice, seat)
    except InputError:
        raise
    except FAILURES as error:
        raise position.failure(error) from error


class Referee:
    """A match runner that checks the game's invariants, and the user's, after each step."""

    def __init__(self, game: AnyGame, invariants: Iterable[Invariant[Any]] = ()) -> None:
        self.game = game
        self._invariants = Invariants(game.rules.invariants, invariants)

    def play(
        self,
        opening: Opening,
        seed: str,
        choose: Chooser,
        most_steps: int = MOST_STEPS,
        seat_checks: Sequence[SeatCheck] = (),
    ) -> Played:
        """Play until the match ends, a fault shows or the steps run out. An invariant that crashes raises."""
        try:
            position = Position.start(self.game, opening, seed)
        except InputError as error:
            return Played(opening, seed, None, set(), f"{error}; the setup is {opening!r:.2000}")
        commands: list[str] = []
        played = Played(opening, seed, commands, set())
        while True:
            step = position.last
            played.kinds.update(map(type, step.events))
            if violation := self._invariants.first_violation(position.state, step):
                fault = f"after step {step.number}, {violation.text}"
                return played._replace(fault=fault, invariant=violation.invariant)
            try:
                for check in seat_checks:
                    run_seat_check(check, position)
                if step.ending or step.number == most_steps:
                    return played
                command = choose(position)
            except CodeError as error:
                return played._replace(fault=str(error))
            try:
                position.advance(position.parse(command))
            except CodeError as error:
                return played._replace(fault=str(error))
            except InputError as error:
                fault = f"after step {step.number}, the rules refuse their own legal command {command!r}: {error}"
                return played._replace(fault=fault)
            commands.append(command)

    def again(self, played: Played) -> Played:
        """Play the same commands once more, against the invariants alone."""
        commands = played.commands or []
        return self.play(played.opening, played.seed, lambda position: commands[position.last.number], played.steps)
