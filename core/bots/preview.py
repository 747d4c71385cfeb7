"""What a command would do, as far as one seat can know that. Hints are made from this."""

from collections.abc import Callable
from contextlib import suppress
from inspect import signature

from fourheroes.core.definition.rules import Flow
from fourheroes.core.dice import NoDice
from fourheroes.core.engine.steps import run_rules
from fourheroes.events import Event
from fourheroes.projections import Fold, copy_state
from fourheroes.projections.fold import State


def preview(
    decide: Callable[..., Flow], fold: Fold[State], state: State, command: object, seat: int | None = None
) -> tuple[State, tuple[Event, ...]]:
    """Find out what a legal command would do, without changing the state. Use this to make hints for players.

    The command is played on a copy of the state, with the game's `decide` and `fold`. If you give a `seat`, it is
    passed to `decide` as a keyword. The result is the changed copy and the events.

    The events may be incomplete. They stop where a rule needs dice, or where a rule or the fold raises an exception,
    which can happen if the state has concealed values.
    """
    after, dice, keywords = copy_state(state), NoDice(""), {} if seat is None else {"seat": seat}
    # Wrong arguments are the caller's mistake, and must not pass for something unknown.
    signature(decide).bind(after, command, dice, **keywords)
    events: list[Event] = []

    def as_far_as_known() -> Flow:
        with suppress(Exception):
            yield from decide(after, command, dice, **keywords)

    try:
        run_rules(as_far_as_known(), fold, after, check=lambda event, _: events.append(event))
    except Exception:
        # The fold may have applied only a part of the last event.
        after, events = copy_state(state), events[:-1]
        fold.apply(after, events)
    return after, tuple(events)
