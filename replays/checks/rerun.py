"""Playing a log's commands through the rules again, and comparing what they give with what it holds."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import zip_longest
from typing import Any, NamedTuple

import orjson

from fourheroes.core import CodeError, IllegalCommand, InputError
from fourheroes.core.engine.log_format import Damage
from fourheroes.core.engine.moves import Move
from fourheroes.core.engine.position import AnyPosition, Position
from fourheroes.core.errors import MissingBehaviour
from fourheroes.events import Event, Opening
from fourheroes.events.codec import as_data, encode
from fourheroes.events.errors import FieldError, brief
from fourheroes.projections.states.snapshot import differences
from fourheroes.replays.log import Log
from fourheroes.replays.storage.frames import Frame
from fourheroes.replays.storage.reader import OnTorn
from fourheroes.replays.storage.scanner import BrokenChain


class Change(NamedTuple):
    """A field whose value in a log is not the value that the rules or the defaults give.

    Fields:
        field: The path of the field, with dots between its parts.
        recorded: The value in the log.
        expected: The value that the rules give. For a rule number, it is the default.
    """

    field: str
    recorded: Any
    expected: Any

    def __str__(self) -> str:
        recorded, right = (orjson.dumps(value).decode()[:200] for value in (self.recorded, self.expected))
        return f"{self.field} is {recorded}, but the rules give {right}"

    def against_the_default(self) -> str:
        """Describe this as a change to a game's rule numbers.

        :meta private:
        """
        if self.expected is None and isinstance(self.recorded, dict):
            return f"{self.field} is added"
        if self.recorded is None and isinstance(self.expected, dict):
            return f"{self.field} is not in this match"
        return f"{self.field} is {self.recorded}, not the default {self.expected}"


class Mismatch(NamedTuple):
    """The first place where a step's recorded events are not those that the rules give."""

    place: int
    kind: str
    """The type of the recorded event there or, if the step has ended, of the one that the rules give."""

    seq: int
    change: Change

    def __str__(self) -> str:
        subject = "the event" if self.change.field == "type" else f"{self.kind} {self.seq}"
        return f"{subject}: {self.change}"


class Departure(Damage):
    """A step that the current rules would not have given: the log is forged, or the rules have changed."""

    step: int
    change: Change | None = None


def rerun(log: Log, on_torn: OnTorn | None = None) -> Iterator[tuple[Frame, AnyPosition]]:
    """Yield each step's frame with the position after it, which is one object that the next step changes.

    Raise a Departure where the log holds anything but what the rules give. The version of the rules in its header is
    only a label: it changes the message, and nothing else.
    """
    log.require_full()
    position = None
    try:
        for frame in log.reader.frames(on_torn=on_torn):
            position = _repeat(log, frame, position)
            yield frame, position
    except Departure as departure:
        if log.has_other_rules:
            departure.problem = f"{departure.problem}; {rule_versions(log)}. {way_back(departure.step)}"
        raise
    except BrokenChain as chain:
        # The rules can often tell which line it was.
        try:
            _repeat(log, chain.frame, position)
        except InputError as error:
            if isinstance(error, Departure) and error.change is not None and not log.has_other_rules:
                error.problem += f"; {chain.problem}"
                raise
        raise chain from None


def rerun_to(log: Log, step: int | None = None, on_torn: OnTorn | None = None) -> tuple[Frame, AnyPosition]:
    """Return the frame of a step and the position after it, by the rules. By default it is the last step."""
    for frame, position in rerun(log, on_torn):
        if frame.start.step == step:
            return frame, position
    if step is not None:
        raise log.reader.no_such_step(step, frame.start.step)
    return frame, position


@contextmanager
def suspecting_forgery(log: Log) -> Iterator[None]:
    """If applying or describing a log's events fails, rerun the log. If it breaks the rules, raise that instead."""
    try:
        yield
    except (CodeError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError) as error:
        if log.seat is not None:
            problem = f"the events of this copy do not fit together ({error}); check it against the full log"
            raise Damage(problem, log.path) from error
        with suppress(MissingBehaviour):
            rerun_to(log)
        raise


def rule_versions(log: Log) -> str:
    return f"it was played under rules {log.header.rules} of {log.game.name}, and these are {log.game.rules.version}"


def way_back(step: int) -> str:
    """Say how to go on with a match that the rules now play differently from some step on."""
    if step == 0:
        return "They differ from step 0 on, so it can only be replayed"
    ways = f"`resume --step {step - 1}` goes on from before it, and so does load(log, step={step - 1}) in Python"
    return f"They differ from step {step} on; {ways}"


def first_mismatch(recorded: Sequence[Event], right: Sequence[Event]) -> Mismatch | None:
    for place, (one, other) in enumerate(zip_longest(recorded, right)):
        if one == other:
            continue
        event = other if one is None else one
        if type(one) is not type(other):
            kinds = [None if each is None else type(each).__name__ for each in (one, other)]
            return Mismatch(place, type(event).__name__, event.seq, Change("type", *kinds))
        for difference in differences(as_data(one), as_data(other)):
            return Mismatch(place, type(event).__name__, event.seq, Change(*difference))
    return None


def change_of_move(recorded: Move, right: Move) -> Change | None:
    if recorded == right:
        return None
    return next(Change(*each) for each in zip(Move._fields, recorded, right, strict=True) if each[1] != each[2])


class Unplayable(Exception):
    """A recorded setup or command that the current rules cannot play. The message is their reason."""

    def __init__(self, error: Exception) -> None:
        super().__init__(str(error))
        self.is_illegal = isinstance(error, IllegalCommand)


def play_again(log: Log, position: AnyPosition | None, recorded: Opening | Move) -> AnyPosition:
    """Play a log's opening, or one of its moves on a position, and return the position after it.

    A fault in a user's code, or the lack of that code, is raised as it is, because it says nothing about the log.
    """
    try:
        if isinstance(recorded, Move):
            assert position is not None
            position.play(recorded)
            return position
        if log.game.inputs.numbers is not None:
            # No file reader has checked these numbers.
            log.game.inputs.numbers.check(recorded.numbers)
        log.game.require_behaviours(recorded, log.path)
        return Position.start(log.game, recorded, log.seed)
    except (InputError, FieldError) as error:
        if isinstance(error, MissingBehaviour) or (isinstance(error, CodeError) and error.in_users_code):
            raise
        raise Unplayable(error) from error


def _repeat(log: Log, frame: Frame, position: AnyPosition | None) -> AnyPosition:
    """Play one recorded step, and compare it."""
    move = log.reader.move(frame) if frame.start.step else None
    if position is not None and position.last.ending:
        raise Damage("a step follows the end of the match", log.path, frame.line_number(0))
    try:
        position = play_again(log, position, move or log.reader.opening(frame))
    except (Unplayable, CodeError) as error:
        if isinstance(error, Unplayable) and error.is_illegal:
            raise _departure(log, frame, 0, f"the command {brief(str(move))} is not legal here: {error}") from None
        # If the step does not even decode, report that damage, whatever the rules say about it.
        log.reader.decode(frame)
        if isinstance(error, CodeError):
            raise
        raise _departure(log, frame, 0, f"the rules cannot play step {frame.start.step}: {error}") from error
    step = position.last
    if move is not None and (change := change_of_move(move, Move.of(step))):
        raise _departure(log, frame, 0, f"Command: {change}", change)
    # Equal bytes need no decoding, because the engine has checked these events as a reader would.
    # Other bytes may still encode the same events.
    if log.reader.upgrades_for(frame) or encode(step.events) != frame.lines[frame.first_event :]:
        mismatch = first_mismatch(log.reader.decode(frame).events, step.events)
        if mismatch is not None:
            raise _departure(log, frame, frame.first_event + mismatch.place, str(mismatch), mismatch.change)
    return position


def _departure(log: Log, frame: Frame, index: int, problem: str, change: Change | None = None) -> Departure:
    departure = Departure(problem, log.path, frame.line_number(index))
    departure.step, departure.change = frame.start.step, change
    return departure
