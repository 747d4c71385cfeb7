"""Comparing two logs: where they first differ, and how their final states differ."""

from collections import deque
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple, TypeVar

from fourheroes.core.engine.log_format import LogError
from fourheroes.core.engine.moves import Move
from fourheroes.events import Arrival, Event, Step
from fourheroes.projections import UnitNames, copy_state, snapshot
from fourheroes.projections.states.snapshot import differences
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays.checks.rerun import suspecting_forgery
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath

T = TypeVar("T")

Field = tuple[str, Any, Any]
"""A path, and its value in each of the two."""


class Side(NamedTuple):
    """What one of two logs contains where they first differ. Every field is None if that log has already ended.

    Fields:
        command: The command of the step that differs. It is None in step 0.
        event: The first event that differs, or None if this log has no such event in the step.
        text: The narration of that event.
    """

    command: str | None
    event: Event | None
    text: str | None


class Difference(NamedTuple):
    """The result of `diff`.

    Each item of `header`, `fields` and `states` is a tuple of three: the path of a field, its value in the first log,
    and its value in the second log.

    Fields:
        header: The differences between the headers of the logs, such as the seed.
        step: The number of the first step that differs, or None if all steps are the same.
        sides: A `Side` for each of the two logs. The list is empty if all steps are the same.
        fields: The differences between the first two events that are not equal, if both are of the same class.
        states: The differences between the final states.
    """

    header: list[Field]
    step: int | None
    sides: list[Side]
    fields: list[Field]
    states: list[Field]

    @property
    def same(self) -> bool:
        """Whether the two logs have the same header and the same steps."""
        return not self.header and self.step is None


def diff(first: Log | FilePath, second: Log | FilePath) -> Difference:
    """Compare two logs, and return where they first differ and how their final states differ, as a `Difference`.

    Logs of two different games raise a `LogError`.
    """
    one, other = as_log(first), as_log(second)
    if one.game.name != other.game.name:
        raise LogError(f"this is a log of {other.game.name}, expected one of {one.game.name}", other.path, 1)
    header = list(differences(snapshot(one.header), snapshot(other.header)))
    shared = _count_shared_steps(one, other)
    if shared is None:
        # Two files can have the same bytes and still hold no match that we can read.
        deque(one.steps(), maxlen=0)
        return Difference(header, None, [], [], [])

    with suspecting_forgery(one):
        ours, our_steps = _Replay(one), one.steps()
        ours.add(islice(our_steps, shared))
        theirs = ours.for_log(other)
        our_step = ours.finish(our_steps)
    with suspecting_forgery(other):
        # Of the shared steps, only the arrivals are decoded again. They are needed to check the later unit ids.
        frames_and_steps = other.reader.read(kinds=[Arrival], whole_from=shared)
        their_step = theirs.finish(step for _, step in islice(frames_and_steps, shared, None))

    events = _first_unequal(our_step.events if our_step else (), their_step.events if their_step else ())
    sides = [ours.side(our_step, events[0]), theirs.side(their_step, events[1])]
    fields = list(differences(*map(snapshot, events))) if type(events[0]) is type(events[1]) else []
    return Difference(header, shared, sides, fields, list(differences(snapshot(ours.state), snapshot(theirs.state))))


def _count_shared_steps(one: Log, other: Log) -> int | None:
    """Return the number of the first step that differs, or None. Steps with the same bytes are not decoded."""
    for number, (ours, theirs) in enumerate(zip_longest(one.reader.frames(), other.reader.frames())):
        if ours is None or theirs is None:
            return number
        is_same = ours.body == theirs.body and one.reader.upgrades_for(ours) == other.reader.upgrades_for(theirs)
        if not is_same and one.reader.decode(ours) != other.reader.decode(theirs):
            return number
    return None


def _first_unequal(ours: Iterable[T], theirs: Iterable[T]) -> tuple[T | None, T | None]:
    """Return the first pair of items that differ, with None for a side that has ended; or None twice."""
    for our, their in zip_longest(ours, theirs):
        if our != their:
            return our, their
    return None, None


class _Replay:
    """The state and the names of one of the two logs. The steps that both have are applied only once."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self.state: Any = None
        self.names = UnitNames()

    def for_log(self, log: Log) -> "_Replay":
        """Return a copy that goes on with another log."""
        replay = _Replay(log)
        replay.state, replay.names = copy_state(self.state), copy(self.names)
        return replay

    def add(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.state = self._log.fold(self.state, step.number, step.events)
            self.names.learn(step.events)

    def finish(self, steps: Iterator[Step]) -> Step | None:
        """Apply the remaining steps, and return the first of them."""
        first = next(steps, None)
        if first is not None:
            self.add(chain([first], steps))
        return first

    def side(self, differing: Step | None, event: Event | None) -> Side:
        with suspecting_forgery(self._log):
            text = narrate(self._log.game.story.narration, event, self.names) if event else None
        return Side(None if differing is None or differing.command is None else str(Move.of(differing)), event, text)
