"""A match's events as one seat sees them."""

from typing import Any

from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.seats import SPECTATOR, Seats
from fourheroes.core.errors import InputError
from fourheroes.core.failures import FAILURES, ContractViolation, code_error
from fourheroes.events import Event, Opening, SeatForfeited, Step
from fourheroes.events.bus import Subscriber
from fourheroes.events.errors import FieldError, brief
from fourheroes.events.schema.fields import schema_of


def why_secrets_are_unknown(game: AnyGame) -> str | None:
    """Say why a game's events cannot be shown to a seat, or return None if they can."""
    if isinstance(game.seats, Seats) and game.seats.has_secrets and game.seats.conceal is None:
        return f"{game.name} has a view of its own, and so may have secrets, but does not say which they are"
    return None


def require_known_secrets(game: AnyGame) -> None:
    """Raise an InputError if a game may have secrets but does not say which parts of its events are secret."""
    if problem := why_secrets_are_unknown(game):
        raise InputError(f"{problem}; expected Seats.conceal")


class Concealer:
    """A filter that takes a match's full events in order, and returns each as one seat sees it.

    It keeps the full state to do so. To begin after step 0, give it a copy of the state there.
    """

    def __init__(self, game: AnyGame, seat: int, state: Any = None) -> None:
        self._seats = game.seats if isinstance(game.seats, Seats) else None
        require_known_secrets(game)
        self._game = game
        self._seat = seat
        self._state = state

    @property
    def are_views_secret(self) -> bool:
        """Whether the seats must not see each other's views, after the last event."""
        return self._seats is not None and self._seats.secret(self._state)

    def step(self, step: Step) -> Step:
        """Return the next step. It has a command only if that is the seat's own."""
        is_own = self._state is not None and self._seat == (step.seat or self._only_seat_to_move())
        events = tuple(map(self.event, step.events))
        return step._replace(events=events) if is_own else Step(step.number, None, events)

    def event(self, event: Event) -> Event:
        if isinstance(event, Opening):
            self._check_seat(event)
        elif self._state is None:
            raise RuntimeError(
                "for_seat needs the whole match; subscribe with catch_up=True, and name no kind of event"
            )
        try:
            self._state = self._game.state_after(self._state, [event])
            return self._concealed(event)
        except FAILURES as error:
            raise code_error(error, f"on event {event.seq} of {self._game.name}") from error

    def _concealed(self, event: Event) -> Event:
        if self._seats is None or self._seats.conceal is None or isinstance(event, SeatForfeited):
            return event
        conceal = self._seats.conceal
        seen = conceal(self._state, event, self._seat)
        if type(seen) is not type(event) or (seen.seq, seen.cause) != (event.seq, event.cause):
            expected = f"a {type(event).__name__} with the same seq and cause, as from event.replace(...)"
            raise ContractViolation(f"gives {brief(seen)}, expected {expected}", conceal)
        try:
            schema_of(type(seen)).check(seen)
        except FieldError as error:
            raise ContractViolation(f"gives a bad {type(seen).__name__}: {error}", conceal) from None
        return seen

    def _only_seat_to_move(self) -> int:
        return 1 if self._seats is None else self._seats.seats_to_move(self._state, self._seats.counts[-1])[0]

    def _check_seat(self, opening: Opening) -> None:
        count = len(opening.players)
        if type(self._seat) is not int or not SPECTATOR <= self._seat <= count:
            expected = f"1 to {count}, or spectator" if count else "spectator"
            raise InputError(f"there is no seat {brief(self._seat)}, expected {expected}")


def for_seat(game: AnyGame, seat: int, subscriber: Subscriber) -> Subscriber:
    """Wrap a subscriber, so that it receives each event or step with the secrets hidden that a seat may not know.

    The wrapper needs all the events from step 0 on, so subscribe it with `catch_up` and name no class of events::

        match.subscribe(for_seat(match.game, 2, wizard), catch_up=True)

    The seat may be `SPECTATOR`. An `InputError` is raised if the game has its own view but no `Seats.conceal`.
    """
    events, steps = Concealer(game, seat), Concealer(game, seat)
    return lambda message: subscriber(steps.step(message) if isinstance(message, Step) else events.event(message))
