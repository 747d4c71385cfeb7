"""Running a game's rules for one step. Matches, checks and searches all do it with `run_rules`."""

from collections.abc import Callable
from inspect import isgenerator
from typing import Any

from fourheroes.core.definition.rules import MOST_EVENTS, Flow
from fourheroes.core.failures import ContractViolation
from fourheroes.events import Event
from fourheroes.events.base import UNNUMBERED
from fourheroes.events.errors import FieldError, OutOfBounds, brief
from fourheroes.projections.fold import Fold, State


class BadEvent(Exception):
    """An error for a value that the rules must not yield. Their generator is still paused at that `yield`."""

    def __init__(self, problem: Exception) -> None:
        self.problem = problem


def run_rules(
    flow: Flow, fold: Fold[State], state: State, first_seq: int = 0, check: Callable[[Event, int], None] | None = None
) -> tuple[Event, ...]:
    """Number, check and apply each event that the rules yield, before they continue. Return the events.

    A search, whose events are never written, is faster because it gives no `check` for their fields.
    """
    if not hasattr(flow, "send"):
        raise BadEvent(ContractViolation(f"returns {brief(flow)}, expected it to yield its events"))
    events: list[Event] = []
    found = fold.found
    reply: Any = None
    seq, last_allowed = first_seq, first_seq + MOST_EVENTS
    while seq <= last_allowed:
        try:
            event = flow.send(reply)
        except StopIteration:
            return tuple(events)
        if getattr(event, "seq", None) != UNNUMBERED:
            raise BadEvent(ContractViolation(_why_it_is_no_new_event(event)))
        # This is the only write to a frozen event, and it comes before anything else has seen the event.
        event.__dict__["seq"] = reply = seq
        if check is not None:
            try:
                check(event, seq)
            except OutOfBounds as error:
                raise BadEvent(error) from None
            except FieldError as error:
                raise BadEvent(ContractViolation(f"yields a bad event: {error}")) from None
        kind = type(event)
        for handler in found[kind] if kind in found else fold.handlers_of(kind):
            handler(state, event)
        events.append(event)
        seq += 1
    raise BadEvent(OutOfBounds(problem=f"this step has more than {MOST_EVENTS:,} events"))


def _why_it_is_no_new_event(thing: object) -> str:
    if isinstance(thing, Event):
        return f"yields a {type(thing).__name__} that is already event {thing.seq}, expected a new one"
    if isgenerator(thing):
        return f"yields the generator {thing.__name__}, expected `yield from` before it"
    return f"yields {brief(thing)}, expected an event"
