"""Reading the steps of a log from its file: where each step is, and the events that its lines hold."""

import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from math import inf
from typing import cast

from fourheroes.core import AnyGame, InputError
from fourheroes.core.definition.registry import game_of_a_match
from fourheroes.core.definition.rules import Upgrade
from fourheroes.core.engine.log_format import Command, CopyHeader, Damage, LogError
from fourheroes.core.engine.moves import Move
from fourheroes.core.failures import FAILURES, ContractViolation, code_error
from fourheroes.events import Event, Opening, Step
from fourheroes.events.bus import Kind
from fourheroes.events.codec import BadLine, Decoded, Decoder, as_events, parse, read_value
from fourheroes.events.errors import FieldError, brief
from fourheroes.events.schema.checker import EventChecker
from fourheroes.events.schema.fields import Fields
from fourheroes.projections import printable
from fourheroes.replays.storage.files import FilePath, PinnedPath
from fourheroes.replays.storage.frames import Frame, Mark, Tail
from fourheroes.replays.storage.scanner import BLOCK, BrokenChain, read_frames, read_header
from fourheroes.replays.storage.selection import Selection, selection_of

BATCH = 64
"""Events that are decoded and used this many at a time stay in the processor's cache, and read a third faster."""

OnTorn = Callable[[range], object]
"""A callback that receives the line numbers of a torn (incomplete) write."""

OnNote = Callable[[str], object]


@lru_cache(maxsize=16)
def _decoder_of(game: AnyGame) -> Decoder:
    return Decoder(game.logged_events)


def _read_command(line: bytes) -> Command | str:
    """Return a line's Command or, if it is another type of line, that type."""
    fields = parse(line)
    return read_value(Command, fields) if fields["type"] == "Command" else str(fields["type"])


SHORT_LINE = 200
"""Only Command lines up to this many bytes are cached, so that the cache stays small."""

_read_short_command = lru_cache(maxsize=4096)(_read_command)
"""Most games have few different commands, and reading one costs as much as reading two events."""


def pause() -> None:
    time.sleep(0.1)


def log_warning(note: str) -> None:
    """Pass a note to the `fourheroes` logger, which by default writes to standard error."""
    import logging

    logging.getLogger("fourheroes").warning(printable(note))


def torn_write_in_words(path: FilePath, lines: range) -> str:
    return f"{path}:{lines.start}: the log is cut: a torn write follows the last whole step, and is left out"


def _in_groups(frames: Iterable[Frame]) -> Iterator[list[Frame]]:
    """Yield frames in groups of about one block. At any damage, first yield the frames before it, to be checked."""
    group: list[Frame] = []
    try:
        for frame in frames:
            if group and frame.end.offset - group[0].start.offset > BLOCK:
                yield group
                group = []
            group.append(frame)
    except Damage:
        if group:
            yield group
        raise
    yield group


class LogReader:
    """The reader behind a `Log`, for the tools that need to know where in the file a step is.

    A frame is the lines of one whole step, with the chain checked but the events not yet decoded.
    """

    def __init__(
        self,
        path: FilePath,
        game: AnyGame | None = None,
        on_note: OnNote = log_warning,
        stand_in: AnyGame | None = None,
    ) -> None:
        """Read the header. The log is read with `game` if that is given, and with `stand_in` if its name fits."""
        self.path = path
        self._on_note = on_note
        self.file = PinnedPath(path)
        self.header, self.start = read_header(self.file)
        try:
            self.game = game or game_of_a_match(self.header.game, stand_in)
        except InputError as error:
            if error.file is not None:
                raise
            unknown = LogError(error.problem, path, self.start.line)
            unknown.problem_on_command_line = error.problem_on_command_line
            raise unknown from None
        self._is_copy = isinstance(self.header, CopyHeader)
        self._decoder = _decoder_of(self.game)
        self._has_warned = False

    def frames(self, start: Mark | None = None, on_torn: OnTorn | None = None) -> Iterator[Frame]:
        """Yield the whole steps, not yet decoded, from the start or from a mark."""
        end = start or self.start
        torn = range(0)
        try:
            for found in read_frames(self.file, end, is_copy=self._is_copy):
                if isinstance(found, Tail):
                    self._check_lines(found.frame)
                    torn = found.line_numbers
                else:
                    end = found.end
                    yield found
        except BrokenChain as broken:
            # A line that does not decode is a more exact finding than the step's hash.
            self._check_lines(broken.frame)
            raise
        if end.step == 0:
            raise Damage("the log ends within step 0, expected a whole setup", self.path, max(torn, default=end.line))
        if torn:
            (on_torn or self._warn_of_torn_write)(torn)

    def _warn_of_torn_write(self, lines: range) -> None:
        """Give one note on a torn write, for a caller without `on_torn`."""
        if not self._has_warned:
            self._has_warned = True
            self._on_note(torn_write_in_words(self.path, lines))

    def last_frame(self, on_torn: OnTorn | None = None) -> Frame:
        return deque(self.frames(on_torn=on_torn), maxlen=1)[0]

    def read(
        self,
        until: int | None = None,
        follow: bool = False,
        wait: Callable[[], object] = pause,
        kinds: Iterable[Kind] = (Step,),
        whole_from: float = inf,
    ) -> Iterator[tuple[Frame, Step]]:
        """Yield each step with its frame. With `follow`, `wait` is called whenever the file has no further step.

        Unless `kinds` include `Step` or `Event`, a step is partial: it has no command, and may lack the events of
        other kinds, except for the ending. The chain is still checked in full, but only the events that are decoded
        are checked against their schemas. The steps from the number `whole_from` on are never partial.
        """
        selection, checker = self._selection_and_checker(kinds)
        for frame in self._frames_until(until, follow, wait, checker):
            # An upgrade may rename an event, so in a step that needs one the stored type says nothing about the kind.
            if selection.is_everything or frame.start.step >= whole_from or self.upgrades_for(frame):
                yield frame, self._whole_step(frame, checker)
            else:
                lines, seqs = selection.lines_in([frame])
                events = as_events(self._decode([frame], lines, seqs, checker)) if lines else []
                yield frame, Step(frame.start.step, None, tuple(events))

    def read_in_bulk(self, kinds: Collection[Kind]) -> Iterator[tuple[list[Frame], list[Decoded]]]:
        """Yield the classes and the fields of the events that `read` gives, for several steps at a time.

        This is faster than `read`, unless all the kinds are wanted or the game has upgrades.
        """
        selection, checker = self._selection_and_checker(kinds)
        if selection.is_everything or self.game.rules.upgrades:
            for frame, step in self.read(kinds=kinds):
                yield [frame], [(type(event), event.__dict__) for event in step.events]
            return
        for frames in _in_groups(self._frames_until(until=None, follow=False, wait=pause, checker=checker)):
            yield frames, self._decode(frames, *selection.lines_in(frames), checker)

    def _selection_and_checker(self, kinds: Iterable[Kind]) -> tuple[Selection, EventChecker]:
        wanted = frozenset(kinds)
        selection = selection_of(self.game, frozenset([Event]) if Step in wanted else wanted)
        return selection, EventChecker(self.game.logged_events, count_units=selection.has_all_arrivals)

    def _whole_step(self, frame: Frame, checker: EventChecker) -> Step:
        line = self._command_line(frame) if frame.start.step else Command()
        events = tuple(chain.from_iterable(self._decode_all(frame, checker)))
        return Step(frame.start.step, line.text, events, line.seat, line.reason)

    def with_command(self, frame: Frame, partial_step: Step) -> Step:
        """Add its command to a partial step from `read`."""
        line = self._command_line(frame) if frame.start.step else Command()
        return Step(partial_step.number, line.text, partial_step.events, line.seat, line.reason)

    def move(self, frame: Frame) -> Move:
        """Return the move of a step after step 0, in a full log."""
        line = self._command_line(frame)
        return Move(line.text or "", line.seat, line.reason)

    def command(self, frame: Frame) -> str | None:
        return self._command_line(frame).text if frame.start.step else None

    def opening(self, frame: Frame) -> Opening:
        return cast(Opening, self.some_events(frame, [0])[0])

    def upgrades_for(self, frame: Frame) -> list[Upgrade]:
        """Return the game's upgrades that a step's events need."""
        if not self.game.rules.upgrades:
            return []
        marked = self._command_line(frame).rules if frame.start.step else None
        return self.game.rules.upgrades_from(self.header.rules if marked is None else marked)

    def some_events(self, frame: Frame, seqs: Sequence[int]) -> list[Event]:
        """Return some events of a frame, in order, without decoding the others."""
        self._require_events(frame)
        lines = [frame.lines[frame.place_of(seq)] for seq in seqs]
        return as_events(self._decode([frame], lines, seqs, self._lone_checker()))

    def events_at(self, seqs: Sequence[int], start: Mark | None = None) -> list[Event]:
        """Return the events that have these rising `seqs`, in one pass from the start or from a mark."""
        events: list[Event] = []
        for frame in self.frames(start):
            if here := seqs[len(events) : bisect_left(seqs, frame.end.seq)]:
                events += self.some_events(frame, here)
            if len(events) == len(seqs):
                break
        return events

    def decode(self, frame: Frame) -> Step:
        """Return a frame's step. Its unit ids are not checked, as that needs the earlier steps."""
        self._require_events(frame)
        return self._whole_step(frame, self._lone_checker())

    def require_step(self, step: int) -> Frame:
        """Return the frame of a step, or raise a LogError if the log does not have it."""
        for frame in self.frames():
            if frame.start.step == step:
                return frame
        raise self.no_such_step(step, frame.start.step)

    def no_such_step(self, step: int, last: int) -> LogError:
        return LogError(f"there is no step {step}, expected 0 to {last}", self.path)

    def batches(self, until: int | None = None, follow: bool = False) -> Iterator[tuple[Frame, list[Event]]]:
        """Yield the events a few at a time, each batch with its frame. Every event is checked in context."""
        checker = EventChecker(self.game.logged_events)
        for frame in self._frames_until(until, follow, pause, checker):
            self.command(frame)
            for events in self._decode_all(frame, checker):
                yield frame, events

    def _frames_until(
        self, until: int | None, follow: bool, wait: Callable[[], object], checker: EventChecker
    ) -> Iterator[Frame]:
        """Yield the frames up to a step. With `follow`, wait for more until the checker has seen the ending."""
        mark = self.start
        while True:
            # With `follow`, an unfinished step at the end is not a torn write: it is still being written.
            for frame in self.frames(mark, on_torn=(lambda lines: None) if follow else None):
                self._require_events(frame)
                yield frame
                if frame.start.step == until:
                    return
                mark = frame.end
            if checker.ended or not follow:
                break
            wait()
        if until is not None:
            raise self.no_such_step(until, mark.step - 1)

    def _command_line(self, frame: Frame) -> Command:
        try:
            line = frame.first_line or frame.end.previous
            command = (_read_short_command if len(line) <= SHORT_LINE else _read_command)(line)
            if isinstance(command, str):
                raise FieldError(problem=f"found {brief(command)}, expected the Command of step {frame.start.step}")
            if command.text is None and not self._is_copy:
                raise FieldError(problem="the Command has no text, expected one in a full log")
            return command
        except FieldError as error:
            raise Damage(str(error), self.path, frame.line_number(0)) from None

    def _upgraded(self, upgrades: list[Upgrade], step: int, fields: Fields) -> Fields:
        for upgrade in upgrades:
            try:
                fields = upgrade(fields)
                if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
                    raise ContractViolation(
                        f'gives {brief(fields)}, expected the event as a dict with a "type"', upgrade
                    )
            except FAILURES as error:
                raise code_error(error, f"in step {step} of {self.path}") from error
        return fields

    def _lone_checker(self) -> EventChecker:
        """Return a checker for events that are read without those before them."""
        return EventChecker(self.game.logged_events, count_units=False)

    def _require_events(self, frame: Frame) -> None:
        if frame.end.seq <= frame.start.seq:
            self.command(frame)
            raise Damage(f"step {frame.start.step} has no events", self.path, frame.end.line)

    def _check_lines(self, frame: Frame) -> None:
        """Check lines that do not form a complete step."""
        if frame.lines:
            self.command(frame)
            deque(self._decode_all(frame, self._lone_checker()), maxlen=0)

    def _decode_all(self, frame: Frame, checker: EventChecker) -> Iterator[list[Event]]:
        """Yield all the events of a frame, in batches."""
        for place in frame.event_lines[::BATCH]:
            lines, seq = frame.lines[place : place + BATCH], frame.start.seq + place - frame.first_event
            yield as_events(self._decode([frame], lines, range(seq, seq + len(lines)), checker))

    def _decode(
        self, frames: Sequence[Frame], lines: Sequence[bytes], seqs: Sequence[int], checker: EventChecker
    ) -> list[Decoded]:
        """Decode lines of some consecutive frames. A frame that needs an upgrade must come alone."""
        upgrades = self.upgrades_for(frames[0])
        upgrade = partial(self._upgraded, upgrades, frames[0].start.step) if upgrades else None
        try:
            return self._decoder.decode(lines, seqs, checker, upgrade)
        except BadLine as error:
            problem, seq = f"{error}{self._missing_upgrade()}", seqs[error.index]
            frame = next(frame for frame in reversed(frames) if frame.start.seq <= seq)
            raise Damage(problem, self.path, frame.line_number(frame.place_of(seq))) from None

    def _missing_upgrade(self) -> str:
        """Return a hint that an invalid line may come from another version of the rules, and not from damage."""
        recorded, now = self.header.rules, self.game.rules.version
        if recorded > now:
            return (
                f"; the log is of rules {recorded}, so it may need a newer {self.game.name} than this, of rules {now}"
            )
        if recorded < now:
            return f"; the log is of rules {recorded} and these are {now}, so Rules.upgrades may lack an upgrade for it"
        return ""
