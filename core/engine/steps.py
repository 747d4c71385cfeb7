"""Running a game's rules for one step. Matches, checks and searches all do it with `run_rules`."""

from collections.abc import Callable
from typing import Any

from fourheroes.core.definition.rules import MOST_EVENTS, Flow
from fourheroes.core.failures import ContractViolation
from fourheroes.events import Event
from fourheroes.events.base import UNNUMBERED
from fourheroes.events.errors import FieldError, OutOfBounds, brief
from fourheroes.projections.fold import Fold, State


class BadEvent(Exception):
    """The rules have yielded something that they must not. Their generator still stands at that `yield`."""

    def __init__(self, problem: Exception) -> None:
        self.problem = problem


def run_rules(
    flow: Flow, fold: Fold[State], state: State, first_seq: int = 0, check: Callable[[Event, int], None] | None = None
) -> tuple[Event, ...]:
    """Number, check and fold each event that the rules yield, before they go on. Return the events.

    A search, whose events are never written, is faster because it gives no `check` for their fields.
    """
    if not hasattr(flow, "send"):
        raise BadEvent(ContractViolation(f"returns {brief(flow)}, expected it to yield its events"))
    events: list[Event] = []
    handlers = fold.handlers
    reply: Any = None
    for seq in range(first_seq, first_seq + MOST_EVENTS + 1):
        try:
            event = flow.send(reply)
        except StopIteration:
            return tuple(events)
        if not isinstance(event, Event):
            raise BadEvent(ContractViolation(f"yields {brief(event)}, expected an event"))
        fields = event.__dict__
        if fields["seq"] != UNNUMBERED:
            problem = f"yields a {type(event).__name__} that is already event {event.seq}, expected a new one"
            raise BadEvent(ContractViolation(problem))
        # This is the only write to a frozen event, and it comes before anything else has seen the event.
        fields["seq"] = reply = seq
        if check is not None:
            try:
                check(event, seq)
            except OutOfBounds as error:
                raise BadEvent(error) from None
            except FieldError as error:
                raise BadEvent(ContractViolation(f"yields a bad event: {error}")) from None
        for handler in handlers[type(event)]:
            handler(state, event)
        events.append(event)
    raise BadEvent(OutOfBounds(problem=f"this step has more than {MOST_EVENTS:,} events"))
