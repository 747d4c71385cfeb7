"""Comparing two logs: where they first differ, and how their final states differ."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, NamedTuple, TypeVar

from fourheroes.core.engine.log_format import LogError
from fourheroes.core.engine.moves import Move
from fourheroes.events import Event, Step
from fourheroes.projections import Projection, UnitNames, snapshot
from fourheroes.projections.states.snapshot import differences
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays.checks.rerun import suspecting_forgery
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath

T = TypeVar("T")

Field = tuple[str, Any, Any]
"""A path, and its value in each of the two."""


class Side(NamedTuple):
    """What one log holds at the first difference. Every field is None if that log has already ended."""

    command: str | None
    event: Event | None
    text: str | None


class Difference(NamedTuple):
    """The result of comparing two logs."""

    header: list[Field]
    step: int | None
    """The first step that differs, if any does."""

    sides: list[Side]
    fields: list[Field]
    """The fields in which the first unequal events differ, if both are of the same kind."""

    states: list[Field]
    """How the final states differ."""

    @property
    def same(self) -> bool:
        return not self.header and self.step is None


def diff(first: Log | FilePath, second: Log | FilePath) -> Difference:
    """Compare two logs of one game."""
    one, other = as_log(first), as_log(second)
    if one.game.name != other.game.name:
        raise LogError(f"this is a log of {other.game.name}, expected one of {one.game.name}", other.path, 1)
    header = list(differences(snapshot(one.header), snapshot(other.header)))
    our_step, their_step = _first_unequal(one.steps(), other.steps())
    differing = our_step or their_step
    if differing is None:
        return Difference(header, None, [], [], [])

    ours, theirs = _first_unequal(our_step.events if our_step else (), their_step.events if their_step else ())
    our_side, our_state = _side(one, our_step, ours)
    their_side, their_state = _side(other, their_step, theirs)
    fields = list(differences(snapshot(ours), snapshot(theirs))) if type(ours) is type(theirs) else []
    return Difference(
        header, differing.number, [our_side, their_side], fields, list(differences(our_state, their_state))
    )


def _first_unequal(ours: Iterable[T], theirs: Iterable[T]) -> tuple[T | None, T | None]:
    """Return the first pair of items that differ, with None for a side that has ended; or None twice."""
    for our, their in zip_longest(ours, theirs):
        if our != their:
            return our, their
    return None, None


_NAMES_AND_STATE = Projection[list[Any]](list)


@_NAMES_AND_STATE.on
def _keep_the_latest(latest: list[Any], step: Step, names: UnitNames, state: Any) -> None:
    latest[:] = names, state


def _side(log: Log, differing: Step | None, event: Event | None) -> tuple[Side, Any]:
    """Return one log's side of the first difference, and its final state."""
    with suspecting_forgery(log):
        names, state = log.project(_NAMES_AND_STATE)
        text = narrate(log.game.story.narration, event, names) if event else None
        command = None if differing is None or differing.command is None else str(Move.of(differing))
        return Side(command, event, text), snapshot(state)
