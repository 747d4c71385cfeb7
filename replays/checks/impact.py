"""What a change of code or of rule numbers would do to a recorded match."""

import re
from typing import NamedTuple

from fourheroes.core.engine.moves import Move
from fourheroes.core.engine.position import AnyPosition
from fourheroes.core.engine.scores import has_own_scores, scores_of
from fourheroes.core.setup import File, read_numbers
from fourheroes.events import Opening, SeatForfeited, Step
from fourheroes.events.errors import brief
from fourheroes.projections.statistics import ending_in_words
from fourheroes.replays.checks.rerun import Change, Unplayable, change_of_move, first_mismatch, play_again
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath


class FirstDifference(NamedTuple):
    step: int
    event: str | None
    """The type of the first event that differs. None if the step cannot be played at all."""

    seq: int | None
    change: Change | None

    @property
    def group(self) -> str:
        """A label for grouping this with the similar first differences of other logs."""
        if self.change is None:
            return "the setup cannot be played" if self.step == 0 else "a command cannot be played"
        if self.change.field == "type":
            return f"{self.change.expected or 'no event'} in place of {self.change.recorded or 'no event'}"
        return f"{self.event}.{re.sub(r'[.][0-9]+', '', self.change.field)}"


class Stop(NamedTuple):
    """The first recorded command that can no longer be played."""

    step: int
    reason: str


class Impact(NamedTuple):
    """The effect of changed code or rule numbers on one recorded match."""

    game: str
    difference: FirstDifference | None
    """None if every step would be the same."""

    stop: Stop | None
    recorded_result: str | None
    """None if the recorded match is unfinished."""

    new_result: str | None
    """None if the commands no longer lead to an end."""

    torn: range = range(0)
    """The numbers of the lines of a torn write at the log's end, which are left out. Usually there are none."""

    @property
    def step(self) -> int | None:
        return None if self.difference is None else self.difference.step

    @property
    def result_changes(self) -> bool | None:
        """None if that is unknown, as the recorded commands stop being legal before the end."""
        if self.stop is not None and self.new_result is None:
            return None
        return self.new_result != self.recorded_result


def impact(log: Log | FilePath, rules: File | None = None) -> Impact:
    """Play a log's commands with the current code. The numbers in `rules` override those of the log.

    The opening event is not compared, as it holds those numbers. Nothing is written.
    """
    log = as_log(log)
    log.require_full()
    log.game.require_behaviours(log.opening, log.path)
    position: AnyPosition | None = None
    difference = stop = None
    for recorded in log.steps():
        if stop is not None:
            # The rest is still read, for its result, and as it may be damaged.
            continue
        try:
            inputs = _with_numbers(log, rules) if recorded.command is None else Move.of(recorded)
            position = play_again(log, position, inputs)
        except Unplayable as error:
            reason = f"{brief(recorded.command)} is not legal: {error}" if error.is_illegal else str(error)
            stop = Stop(recorded.number, reason)
            difference = difference or FirstDifference(recorded.number, None, None, None)
        else:
            difference = difference or _difference(recorded, position.last)
    new_result = None if position is None else _result(log, position.last, position.state)
    recorded_state = log.at().state if has_own_scores(log.game) else None
    return Impact(log.game.name, difference, stop, _result(log, recorded, recorded_state), new_result, log.torn)


def _with_numbers(log: Log, changes: File | None) -> Opening:
    opening = log.opening
    if changes is None:
        return opening
    return opening.replace(numbers=read_numbers(log.game, changes, over=opening.numbers))


def _difference(recorded: Step, new: Step) -> FirstDifference | None:
    skipped = 1 if recorded.number == 0 else 0
    mismatch = first_mismatch(recorded.events[skipped:], new.events[skipped:])
    if mismatch is not None:
        return FirstDifference(recorded.number, mismatch.kind, mismatch.seq, mismatch.change)
    if change := change_of_move(Move.of(recorded), Move.of(new)):
        return FirstDifference(recorded.number, "Command", None, change)
    return None


def _result(log: Log, last: Step, state: object) -> str | None:
    if not last.ending:
        return None
    result = (ending_in_words if isinstance(last.ending, SeatForfeited) else log.game.statistics.result)(last.events)
    if has_own_scores(log.game):
        result += f"; scores {scores_of(log.game, log.opening, state, last.ending)}"
    return result
