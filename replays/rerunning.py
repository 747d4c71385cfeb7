"""Playing a log's commands through the rules again, and comparing what they give with what it holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any, NamedTuple, cast

import orjson

from fourheroes.core import CodeError, IllegalCommand, InputError
from fourheroes.core.engine import Position
from fourheroes.events import Opening, Step
from fourheroes.events.codec import as_data, encode
from fourheroes.events.errors import FieldError, brief
from fourheroes.projections.snapshot import differences
from fourheroes.replays.framing import Damage, Frame, LogError
from fourheroes.replays.log import Log, OnTorn
from fourheroes.replays.scanner import BrokenChain

AnyPosition = Position[Any, Any, Any]


class Change(NamedTuple):
    """A field whose recorded value is not the expected one."""

    field: str
    recorded: Any
    expected: Any


class Departure(Damage):
    """An event that the rules would not have given."""

    change: Change


def rerun(log: Log, on_torn: OnTorn | None = None) -> Iterator[tuple[Frame, AnyPosition]]:
    """Yield each step's frame with the position after it, which is one object that the next step changes.

    Raise Damage where the log holds anything but what the rules give.
    """
    if log.header.rules != log.game.rules.version:
        raise LogError(f"this match can be replayed, but not played on: {rule_versions(log)}", log.path, 1)
    position = None
    try:
        for frame in log.frames(on_torn=on_torn):
            position = _repeat(log, frame, position)
            yield frame, position
    except BrokenChain as chain:
        # The rules can often tell which line it was.
        try:
            _repeat(log, chain.frame, position)
        except Departure as departure:
            departure.problem += f"; {chain.problem}"
            raise
        except InputError:
            raise chain from None
        raise


def rerun_to(log: Log, step: int | None = None, on_torn: OnTorn | None = None) -> tuple[Frame, AnyPosition]:
    """Return the frame of a step and the position after it, by the rules. By default it is the last step."""
    for frame, position in rerun(log, on_torn):
        if frame.start.step == step:
            return frame, position
    if step is not None:
        raise log.no_such_step(step, frame.start.step)
    return frame, position


@contextmanager
def suspecting_forgery(log: Log) -> Iterator[None]:
    """If folding or wording a log fails, check it by the rules. If it is forged, raise that in place of the failure."""
    try:
        yield
    except (CodeError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError) as error:
        if log.header.rules != log.game.rules.version:
            raise Damage(f"its events do not fit together ({error}); {rule_versions(log)}", log.path, 1) from error
        rerun_to(log)
        raise


def rule_versions(log: Log) -> str:
    return f"it was played under rules {log.header.rules} of {log.game.name}, and these are {log.game.rules.version}"


def _repeat(log: Log, frame: Frame, position: AnyPosition | None) -> AnyPosition:
    """Play one recorded step, and compare it."""
    line, text = frame.line_number(0), log.command(frame)
    if position is not None and position.last.ending:
        raise Damage("a step follows the end of the match", log.path, line)
    try:
        if position is None or text is None:
            position = _start(log, cast(Opening, log.event(frame, 0)))
        else:
            position.advance(position.parse(text))
    except Damage:
        raise
    except IllegalCommand as error:
        raise Damage(f"the command {brief(text)} is not legal here: {error}", log.path, line) from None
    except (InputError, FieldError) as error:
        # What a reader would refuse is the log's fault, whatever the rules make of it.
        log.decode(frame)
        if isinstance(error, CodeError) and error.in_users_code:
            raise
        raise Damage(f"the rules cannot play step {frame.start.step}: {error}", log.path, line) from error
    step = position.last
    if step.command != text:
        raise _departure(log, line, "Command", Change("text", text, step.command))
    # Equal bytes settle it without decoding, as the engine has checked these events as a reader would.
    # Other bytes may still spell the same events.
    if encode(step.events) != frame.lines[frame.first_event :]:
        _compare(log, frame, step)
    return position


def _start(log: Log, opening: Opening) -> AnyPosition:
    if log.game.inputs.numbers is not None:
        log.game.inputs.numbers.check(opening.numbers)
    return Position.start(log.game, opening, log.seed)


def _compare(log: Log, frame: Frame, right: Step) -> None:
    for index, (recorded, event) in enumerate(zip_longest(log.decode(frame).events, right.events)):
        if recorded is None or event is None or type(recorded) is not type(event):
            kinds = [None if each is None else type(each).__name__ for each in (recorded, event)]
            subject, change = "the event", Change("type", *kinds)
        elif found := list(differences(as_data(recorded), as_data(event))):
            subject, change = f"{type(event).__name__} {event.seq}", Change(*found[0])
        else:
            continue
        raise _departure(log, frame.line_number(frame.first_event + index), subject, change)


def _departure(log: Log, line: int, subject: str, change: Change) -> Departure:
    recorded, right = (orjson.dumps(value).decode()[:200] for value in (change.recorded, change.expected))
    departure = Departure(f"{subject}: {change.field} is {recorded}, but the rules give {right}", log.path, line)
    departure.change = change
    return departure
