"""Reading a log, a step at a time."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple, cast

from fourheroes.core import Game, InputError, load_game
from fourheroes.core.engine import fold_events
from fourheroes.core.game import State
from fourheroes.events import Ending, Event, Opening, Step
from fourheroes.events.base import FieldError
from fourheroes.events.codec import Decoder, parse
from fourheroes.events.strict import brief, structure
from fourheroes.replays.framing import Command, Damage, Frame, LogError, LogPath, Mark
from fourheroes.replays.scanner import MOST_LINES, BrokenChain, read_frames, read_header

BATCH = 256
"""Events that are decoded and used this many at a time stay in the processor's cache, and read a third faster."""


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

        self.torn = range(0)
        """The lines of a torn write, once a pass has reached it."""

        self.on_read: Callable[[int], object] = lambda step: None
        """Told the number of each step that a pass reaches, to show progress."""

        self._decoder = Decoder(self.game.events)
        self._endings = {kind for kind in self.game.events if issubclass(kind, Ending)}

    @property
    def head(self) -> str:
        """The hash of the last step that has been read."""
        return str(parse(self.end.previous).get("hash", ""))

    @property
    def opening(self) -> Opening:
        return cast(Opening, self.event(next(self.frames()), 0))

    def frames(self, start: Mark | None = None) -> Iterator[Frame]:
        """The whole steps, not yet decoded."""
        tail: list[Frame] = []
        self.end = start or self.start
        try:
            for frame in read_frames(self.path, self.end, tail):
                self.end = frame.end
                self.on_read(frame.start.step)
                yield frame
        except BrokenChain as broken:
            # A line that does not decode is a more exact finding than the step's hash.
            self._check_lines(broken.frame)
            raise
        self.torn = range(tail[0].line_number(0), tail[0].end.line + 1) if tail else range(0)
        for frame in tail:
            self._check_lines(frame)
        if self.end.step == 0:
            raise Damage(
                "the log ends within step 0, expected a whole setup", self.path, max(self.torn, default=self.end.line)
            )

    def steps(self, until: int | None = None, follow: bool = False) -> Iterator[Step]:
        """The steps from 0 on. With `follow`, it waits for a writer to add more, until the match ends."""
        for frame, events in self._batches(until, follow, MOST_LINES):
            yield Step(frame.start.step, self.command(frame), tuple(events))

    def events(self) -> Iterator[Event]:
        for _, events in self._batches(None, False, BATCH):
            yield from events

    def moments(self, until: int | None = None) -> Iterator[Moment]:
        """Each step with the state after it. That is one object, which the next step changes."""
        state = None
        for step in self.steps(until):
            state = fold_events(self.game, state, step.events)
            yield Moment(step, state)

    def at(self, step: int | None = None, follow: bool = False) -> Moment:
        """The state after a step; by default, after the last. To seek more than once, use a Timeline."""
        state = None
        for batch in self._batches(step, follow, BATCH):
            state = fold_events(self.game, state, batch[1])
        return Moment(self.decode(batch[0]), state)

    def _batches(self, until: int | None, follow: bool, size: int) -> Iterator[tuple[Frame, list[Event]]]:
        units: int | None = 0
        mark, ended = self.start, False
        while True:
            for frame in self.frames(mark):
                self._check_shape(frame)
                for start in range(frame.first_event, len(frame.lines), size):
                    events, units = self._decode(frame, start, start + size, units)
                    if ended or not self._endings.isdisjoint(map(type, events[:-1])):
                        raise Damage("events follow the end of the match", self.path, frame.end.line - 1)
                    ended = isinstance(events[-1], Ending)
                    yield frame, events
                if frame.start.step == until:
                    return
                mark = frame.end
            if ended or not follow:
                break
            time.sleep(0.1)
        if until is not None:
            raise LogError(f"there is no step {until}, expected 0 to {mark.step - 1}", self.path)

    def command(self, frame: Frame) -> str | None:
        if not frame.start.step:
            return None
        try:
            fields = parse(frame.lines[0] if frame.lines else frame.end.previous)
            if (kind := fields.pop("type")) != "Command":
                raise FieldError(problem=f"found {brief(kind)}, expected the Command of step {frame.start.step}")
            return structure(fields, Command).text
        except FieldError as error:
            raise Damage(str(error), self.path, frame.line_number(0)) from None

    def event(self, frame: Frame, seq: int) -> Event:
        """One event of a frame, without decoding the others."""
        self._check_shape(frame)
        index = frame.first_event + seq - frame.start.seq
        return self._decode(frame, index, index + 1)[0][0]

    def decode(self, frame: Frame) -> Step:
        """A frame's step. Out of its place in the match, its ids cannot be checked."""
        self._check_shape(frame)
        return Step(frame.start.step, self.command(frame), tuple(self._decode(frame, frame.first_event)[0]))

    def _check_shape(self, frame: Frame) -> None:
        self.command(frame)
        if len(frame.lines) <= frame.first_event:
            raise Damage(f"step {frame.start.step} has no events", self.path, frame.end.line)

    def _check_lines(self, frame: Frame) -> None:
        """For lines that are no whole step."""
        if frame.lines:
            self.command(frame)
            self._decode(frame, frame.first_event)

    def _decode(
        self, frame: Frame, start: int, stop: int | None = None, units: int | None = None
    ) -> tuple[list[Event], int | None]:
        try:
            return self._decoder.decode(frame.lines[start:stop], frame.start.seq + start - frame.first_event, units)
        except FieldError as error:
            problem = FieldError(*error.path[1:], problem=error.problem)
            raise Damage(str(problem), self.path, frame.line_number(start + int(error.path[0]))) from None


def as_log(log: Log | LogPath) -> Log:
    return log if isinstance(log, Log) else Log(log)
