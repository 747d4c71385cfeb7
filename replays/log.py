"""Reading a log, a step at a time."""

import time
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, cast

from fourheroes.core import Game, InputError, load_game
from fourheroes.core.engine import fold_step
from fourheroes.core.game import State
from fourheroes.events import Arrival, Ending, Event, Opening, Step
from fourheroes.events.base import FieldError, unit_fields
from fourheroes.events.codec import Decoder, parse
from fourheroes.events.strict import brief, structure
from fourheroes.replays.frames import BrokenChain, read_frames, read_header
from fourheroes.replays.framing import Command, Damage, Frame, LogError, LogPath, Mark


class CutShort(Damage):
    """A log that ends before its setup is whole."""


class Moment(NamedTuple):
    step: Step
    state: State


class Log:
    """A log file, gzipped or not. Each pass reads it anew, and holds one step in memory.

    Reading checks the chain, the types and the ids, and raises Damage at the first fault. It never calls the
    rules. `game` is for a game that is not installed, or to use in place of the installed one.
    """

    def __init__(self, path: LogPath, game: Game | None = None) -> None:
        self.path = path
        self.header, self.start = read_header(path)
        self.seed = self.header.seed
        try:
            self.game = game or load_game(self.header.game)
        except InputError as error:
            raise LogError(error.problem, path, self.start.line) from None
        self.end = self.start
        """The place after the last step that has been read."""

        self.torn: int | None = None
        """The line at which a torn write begins, once a pass has reached it."""

        self._decode = Decoder(self.game.events)
        self._unit_fields = {kind: unit_fields(kind) for kind in self.game.events}
        self._landmarks = {kind for kind in self.game.events if issubclass(kind, Opening | Arrival | Ending)}

    @property
    def head(self) -> str:
        """The hash of the last step that has been read."""
        return str(parse(self.end.previous).get("hash", ""))

    @property
    def opening(self) -> Opening:
        frame = next(self.frames())
        return cast(Opening, self.decode(frame._replace(lines=frame.lines[:1])).events[0])

    def frames(self, start: Mark | None = None) -> Iterator[Frame]:
        """The whole steps, not yet decoded."""
        tail: list[Frame] = []
        self.end = start or self.start
        try:
            for frame in read_frames(self.path, self.end, tail):
                self.end = frame.end
                yield frame
        except BrokenChain as broken:
            # A line that does not decode is a more exact finding than the step's hash.
            self._read_lines(broken.frame)
            raise
        self.torn = tail[0].line_number(0) if tail else None
        for frame in tail:
            self._read_lines(frame)
        if self.end.step == 0:
            raise CutShort(
                "the log ends within step 0, expected a whole setup", self.path, self.torn or self.end.line
            )

    def steps(self, until: int | None = None, follow: bool = False) -> Iterator[Step]:
        """The steps from 0 on. With `follow`, it waits for a writer to add more, until the match ends."""
        arrived, mark, ended = [0], self.start, False
        while True:
            for frame in self.frames(mark):
                if ended:
                    raise Damage("a step follows the end of the match", self.path, frame.line_number(0))
                step, mark = self.decode(frame, arrived), frame.end
                ended = step.ending is not None
                yield step
                if step.number == until:
                    return
            if ended or not follow:
                break
            time.sleep(0.1)
        if until is not None:
            raise LogError(f"there is no step {until}, expected 0 to {mark.step - 1}", self.path)

    def events(self) -> Iterator[Event]:
        for step in self.steps():
            yield from step.events

    def moments(self, until: int | None = None) -> Iterator[Moment]:
        """Each step with the state after it. That is one object, which the next step changes."""
        state = None
        for step in self.steps(until):
            state = fold_step(self.game, state, step)
            yield Moment(step, state)

    def at(self, step: int | None = None) -> Moment:
        """The state after a step; by default, after the last. To seek more than once, use a Timeline."""
        return deque(self.moments(step), maxlen=1)[0]

    def command(self, frame: Frame) -> str | None:
        if not frame.start.step:
            return None
        try:
            fields = parse(frame.lines[0] if frame.lines else frame.end.previous)
            if (kind := fields.pop("type")) != "Command":
                raise FieldError(
                    problem=f"found {brief(kind)}, expected the Command of step {frame.start.step}"
                )
            return structure(fields, Command).text
        except FieldError as error:
            raise Damage(str(error), self.path, frame.line_number(0)) from None

    def event(self, frame: Frame, seq: int) -> Event:
        """One event of a frame that a pass has already checked."""
        return self._decode(frame.lines[frame.first_event + seq - frame.start.seq])

    def decode(self, frame: Frame, arrived: list[int] | None = None) -> Step:
        """A frame's step. `arrived` holds the count of units so far, to check ids against and to keep up."""
        command, events = self._read_lines(frame)
        if not events:
            raise Damage(f"step {frame.start.step} has no events", self.path, frame.end.line)
        count = arrived[0] if arrived else 2**53
        unit_fields, landmarks = self._unit_fields, self._landmarks
        seq = frame.start.seq
        try:
            if seq == 0 and not isinstance(events[0], Opening):
                raise FieldError(problem="the log begins with the wrong event, expected the match's inputs")
            for seq, event in enumerate(events, frame.start.seq):
                fields, kind = event.__dict__, type(event)
                if fields["seq"] != seq:
                    raise FieldError("seq", problem=f"is {event.seq}, expected {seq}")
                if (cause := fields["cause"]) is not None and not 0 <= cause < seq:
                    raise FieldError("cause", problem=f"is {cause}, expected the seq of an earlier event")
                if kind in landmarks:
                    _check_place(event, events[-1], count if arrived else None)
                    count += isinstance(event, Arrival)
                for name in unit_fields[kind]:
                    if (unit := fields[name]) is not None and not 0 <= unit < count:
                        raise FieldError(name, problem=f"is {unit}, but no unit with that id exists")
        except FieldError as error:
            raise Damage(
                str(error), self.path, frame.line_number(frame.first_event + seq - frame.start.seq)
            ) from None
        if arrived:
            arrived[0] = count
        return Step(frame.start.step, command, tuple(events))

    def _read_lines(self, frame: Frame) -> tuple[str | None, list[Event]]:
        command = self.command(frame) if frame.lines else None
        events: list[Event] = []
        try:
            events.extend(map(self._decode, frame.lines[frame.first_event :]))
        except FieldError as error:
            raise Damage(str(error), self.path, frame.line_number(frame.first_event + len(events))) from None
        return command, events


def _check_place(event: Event, last: Event, next_unit: int | None) -> None:
    name = type(event).__name__
    if isinstance(event, Opening) and event.seq != 0:
        raise FieldError(problem=f"a second {name}, expected only one, at the start")
    if isinstance(event, Ending) and event is not last:
        raise FieldError(problem=f"events follow {name}, expected it to be the last")
    if isinstance(event, Arrival) and next_unit not in (None, event.newcomer()[0]):
        raise FieldError(
            problem=f"{name} brings id {event.newcomer()[0]}, expected the next free one, {next_unit}"
        )


def as_log(log: Log | LogPath) -> Log:
    return log if isinstance(log, Log) else Log(log)
