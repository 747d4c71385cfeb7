"""Where two logs part, and how their matches end up."""

from itertools import zip_longest
from typing import Any, NamedTuple

from fourheroes.events import Arrival, Event, Step
from fourheroes.projections import snapshot
from fourheroes.projections.phrases import narrate
from fourheroes.projections.snapshot import differences
from fourheroes.replays.framing import LogError, LogPath
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.verification import blaming

Field = tuple[str, Any, Any]
"""A path, and its value in each of the two."""


class Side(NamedTuple):
    """What one log has where the two part. All is None in a log that has ended."""

    command: str | None
    event: Event | None
    text: str | None


class Difference(NamedTuple):
    header: list[Field]
    step: int | None
    """The first step that differs, if any does."""

    sides: list[Side]
    fields: list[Field]
    """How the first events that differ do so, if they are of one kind."""

    states: list[Field]
    """How the final states differ."""

    @property
    def same(self) -> bool:
        return not self.header and self.step is None


def diff(first: Log | LogPath, second: Log | LogPath) -> Difference:
    logs = as_log(first), as_log(second)
    if logs[0].game.name != logs[1].game.name:
        raise LogError(f"this is a log of {logs[1].game.name}, expected one of {logs[0].game.name}", logs[1].path, 1)
    header = list(differences(*(snapshot(log.header) for log in logs)))
    for steps in zip_longest(*(log.steps() for log in logs)):
        if steps[0] != steps[1]:
            break
    else:
        return Difference(header, None, [], [], [])

    pairs = zip_longest(*(step.events if step else () for step in steps))
    events = next((pair for pair in pairs if pair[0] != pair[1]), (None, None))
    sides, states = zip(*map(_side, logs, steps, events), strict=True)
    fields = list(differences(*map(snapshot, events))) if type(events[0]) is type(events[1]) else []
    return Difference(header, (steps[0] or steps[1]).number, list(sides), fields, list(differences(*states)))


def _side(log: Log, parting: Step | None, event: Event | None) -> tuple[Side, Any]:
    """One log's side of the parting, and its final state."""
    with blaming(log):
        names: dict[int, str] = {}
        for moment in log.moments():
            names.update(each.newcomer() for each in moment.step.events if isinstance(each, Arrival))
        text = narrate(log.game.story.narration, event, names) if event else None
        return Side(parting.command if parting else None, event, text), snapshot(moment.state)
