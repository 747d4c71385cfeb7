"""A seat's copy of a log (a redacted log): the events as that seat sees them, its own commands, and no seed."""

from collections.abc import Iterator
from typing import NamedTuple

from fourheroes.core import SPECTATOR
from fourheroes.core.engine.copier import Copier
from fourheroes.core.engine.log_format import Damage, LogError
from fourheroes.core.engine.moves import Move
from fourheroes.core.engine.secrets import Concealer
from fourheroes.events import Step
from fourheroes.events.errors import brief
from fourheroes.replays.checks.rerun import first_mismatch
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath
from fourheroes.replays.storage.frames import Frame
from fourheroes.replays.storage.writer import create_log, mode_for_log


def redact(log: Log | FilePath, seat: int, path: FilePath, step: int | None = None, force: bool = False) -> None:
    """Write a seat's copy of a log to `path`. The copy leaves out everything that the seat may not know.

    For a spectator's copy, pass `SPECTATOR` as the seat. If you give `step`, the copy ends after that step. An existing
    file is replaced only with `force`.

    This raises an `InputError` if the seat or the step does not exist, if the log is itself a copy, or if the game has
    its own view but no `Seats.conceal`.
    """
    log = as_log(log)
    log.require_full()

    def lines() -> Iterator[bytes]:
        copier = Copier(log.game, seat, log.seed)
        yield copier.header
        for frame, full_step in log.reader.read(step):
            yield copier.add(full_step, frame.end.hash)[1]

    create_log(path, lines(), force, None if seat == SPECTATOR else mode_for_log(log.game, log.opening.players))


class Agreement(NamedTuple):
    """The result of `check_copy` for a copy that agrees with its log.

    Fields:
        step: The number of the last step of the copy.
        log_step: The number of the last step of the full log.
    """

    step: int
    log_step: int


def check_copy(log: Log | FilePath, copy: Log | FilePath) -> Agreement:
    """Check that a seat's copy agrees with the full log, and return an `Agreement`.

    The copy may end earlier than the log. If it does not agree, this raises `Damage`. This function does not check that
    the log itself follows the rules, so use `verify` for that.
    """
    log, copy = as_log(log), as_log(copy)
    log.require_full()
    if copy.seat is None:
        raise LogError("this is a full log, expected a seat's copy as redact writes it", copy.path)
    if copy.game.name != log.game.name:
        raise Damage(f"this is a copy of a match of {copy.game.name}, expected {log.game.name}", copy.path, 1)
    if copy.seat > len(log.opening.players):
        raise Damage(f"this is {copy.copy_in_words}, and {log.path} has no such seat", copy.path, 1)
    expected = _seen_by(log, copy.seat)
    for frame, step in copy.reader.read():
        full_frame, seen = next(expected, (None, None))
        if full_frame is None or seen is None:
            raise Damage(f"this copy has a step {step.number}, and {log.path} has not", copy.path, frame.line_number(0))
        if frame.end.full_hash != full_frame.end.hash and (frame.end.full_hash or step.number == 0):
            problem = f"step {step.number} has another hash in {log.path}: it is another match, or has been changed"
            raise Damage(problem, copy.path, frame.end.line)
        _compare(copy, frame, step, seen)
    return Agreement(step.number, log.reader.last_frame().start.step)


def _seen_by(log: Log, seat: int) -> Iterator[tuple[Frame, Step]]:
    concealer = Concealer(log.game, seat)
    for frame, step in log.reader.read():
        yield frame, concealer.step(step)


def _compare(copy: Log, frame: Frame, step: Step, seen: Step) -> None:
    not_it = f"this is not {copy.copy_in_words}: in step {step.number}"
    if step._replace(events=()) != seen._replace(events=()):
        found, right = (None if each.command is None else str(Move.of(each)) for each in (step, seen))
        problem = f"{not_it}, the command is {brief(found)}, expected {brief(right)}"
        raise Damage(problem, copy.path, frame.line_number(0))
    if mismatch := first_mismatch(step.events, seen.events):
        field, found, right = mismatch.change
        problem = f"{not_it}, {mismatch.kind} {mismatch.seq} has {field} {brief(found)}, expected {brief(right)}"
        raise Damage(problem, copy.path, frame.line_number(frame.first_event + mismatch.place))
