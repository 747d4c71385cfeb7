"""What a command would do, as far as one seat can know that. Hints are made from this."""

from collections.abc import Callable
from contextlib import suppress

from fourheroes.core.definition.rules import Command, Flow
from fourheroes.core.dice import Dice, NoDice
from fourheroes.core.engine.steps import run_rules
from fourheroes.events import Event
from fourheroes.projections import Fold, copy_state
from fourheroes.projections.fold import State


def preview(
    decide: Callable[[State, Command, Dice], Flow], fold: Fold[State], state: State, command: Command
) -> tuple[State, tuple[Event, ...]]:
    """Play a legal command on a copy of a state, and return that copy and the events.

    The events end where a rule needs dice, or fails to look up something that is concealed in this state.
    """
    after = copy_state(state)

    def as_far_as_known() -> Flow:
        with suppress(LookupError):
            yield from decide(after, command, NoDice(""))

    return after, run_rules(as_far_as_known(), fold, after)
