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
    """The first place where a recorded match would go differently. It is a part of an `Impact`.

    Fields:
        step: The number of the step.
        event: The type of the first event that differs. It is "Command" if only the command differs, and None if the
            step cannot be played at all.
        seq: The sequence number of that event, or None if there is no such event.
        change: The field that differs, as a `Change`, or None if the step cannot be played.
    """

    step: int
    event: str | None
    seq: int | None
    change: Change | None

    @property
    def group(self) -> str:
        """A label that is the same for similar differences, so that you can group the results for many logs."""
        if self.change is None:
            return "the setup cannot be played" if self.step == 0 else "a command cannot be played"
        if self.change.field == "type":
            return f"{self.change.expected or 'no event'} in place of {self.change.recorded or 'no event'}"
        return f"{self.event}.{re.sub(r'[.][0-9]+', '', self.change.field)}"


class Stop(NamedTuple):
    """The first recorded step that can no longer be played. It is a part of an `Impact`.

    Fields:
        step: The number of the step.
        reason: A text that says why the step cannot be played.
    """

    step: int
    reason: str


class Impact(NamedTuple):
    """The result of `impact`, which says how changed code or rule numbers would affect one recorded match.

    Fields:
        game: The name of the game.
        difference: The `FirstDifference`, or None if every step would be the same.
        stop: The `Stop`, or None if all the recorded commands can still be played.
        recorded_result: A text that says how the recorded match ended, or None if it is unfinished.
        new_result: A text that says how the match would end now, or None if the commands no longer lead to an end.
        torn: The line numbers of a torn write at the end of the log, which is left out. Usually the range is empty.
    """

    game: str
    difference: FirstDifference | None
    stop: Stop | None
    recorded_result: str | None
    new_result: str | None
    torn: range = range(0)

    @property
    def step(self) -> int | None:
        """The number of the first step that would differ, or None if no step would."""
        return None if self.difference is None else self.difference.step

    @property
    def result_changes(self) -> bool | None:
        """Whether the match would have a different result.

        This is None if the answer is unknown, because a recorded command becomes illegal before the end.
        """
        if self.stop is not None and self.new_result is None:
            return None
        return self.new_result != self.recorded_result


def impact(log: Log | FilePath, rules: File | None = None) -> Impact:
    """Play the commands of a log again with the current code, and return what would change, as an `Impact`.

    `rules` is a file of rule numbers that override those in the log. The opening event is not compared, because it
    holds those numbers. No file is written.

    A seat's copy raises a `LogError`, and the log of a variant raises `MissingBehaviour` if its game file is not given.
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
