"""A log file, as the users of a recorded match see it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from operator import index
from typing import Any, NamedTuple, cast, overload

from fourheroes.core import SPECTATOR, AnyGame
from fourheroes.core.engine.log_format import CopyHeader, Header, LogError
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.core.notebooks import notebook_html
from fourheroes.events import Ending, Event, Opening, Step
from fourheroes.events.bus import Kind, Subscriber, is_kind, publish_steps
from fourheroes.events.codec import as_data
from fourheroes.projections import Projection, Projector
from fourheroes.projections.projection import Result
from fourheroes.replays.storage.files import FilePath
from fourheroes.replays.storage.reader import LogReader


class Moment(NamedTuple):
    """A step of a log, together with the state after it.

    Fields:
        step: The `Step`.
        state: The state of the game after that step.
    """

    step: Step
    state: Any


class Log:
    """A log file that is opened for reading. The file may be compressed with gzip.

    A log is a sequence of events, so you can iterate over it, and use `len(log)`, `log[seq]` and slices. Pass `game` if
    the game of the log is not installed, or to use a variant in place of the installed game.

    Each call reads the file again, and holds one step in memory at a time. So iterations do not affect each other, and
    each result describes the file as it is at that time.

    Reading checks the hash chain, the types and the ids, and raises `Damage` at the first fault. It never runs the
    rules. Events from older versions of the rules are converted by `Rules.upgrades`. A file that is not a log raises a
    `LogError`.

    Fields:
        path: The path of the file.
        game: The `Game` of the match.
    """

    def __init__(self, path: FilePath | LogReader, game: AnyGame | None = None) -> None:
        self.reader = reader = path if isinstance(path, LogReader) else LogReader(path, game)
        self.path, self.file, self.header, self.game = reader.path, reader.file, reader.header, reader.game

    def __repr__(self) -> str:
        detail = self.copy_in_words or f"seed {self.seed}"
        return f"<Log {str(self.path)!r} of {self.header.game}, {detail}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and (os.fspath(self.file), self.game) == (os.fspath(other.file), other.game)

    def __hash__(self) -> int:
        return hash(os.fspath(self.file))

    def __iter__(self) -> Iterator[Event]:
        return self.events()

    def __reversed__(self) -> Iterator[Event]:
        return reversed(list(self.events()))

    def __len__(self) -> int:
        return self.reader.last_frame().end.seq

    def __bool__(self) -> bool:
        # Every log has its opening event. Without this method, Python would read the whole file for `len`.
        return True

    @overload
    def __getitem__(self, seq: int) -> Event: ...

    @overload
    def __getitem__(self, seq: slice) -> list[Event]: ...

    def __getitem__(self, seq: int | slice) -> Event | list[Event]:
        """Return the event with this `seq`, or a list for a slice. A negative number counts from the end."""
        if isinstance(seq, slice):
            seqs = range(len(self))[seq]
            return self.reader.events_at(seqs) if seqs.step > 0 else self.reader.events_at(seqs[::-1])[::-1]
        place = index(seq) if seq >= 0 else index(seq) + len(self)
        if place < 0 or not (found := self.reader.events_at([place])):
            raise IndexError(f"{self.path} has no event {seq}, expected 0 to {len(self) - 1}")
        return found[0]

    _repr_html_ = notebook_html

    @property
    def seat(self) -> int | None:
        """The seat whose copy (redacted log) this is. It is 0 for a spectator's copy, and None for a full log."""
        return self.header.seat if isinstance(self.header, CopyHeader) else None

    @property
    def copy_in_words(self) -> str | None:
        if self.seat is None:
            return None
        return "a spectator's copy" if self.seat == SPECTATOR else f"the copy of seat {self.seat}"

    @property
    def seed(self) -> str:
        """The seed of the match. A seat's copy has no seed, and raises a `LogError`."""
        self.require_full()
        return cast(Header, self.header).seed

    def require_full(self) -> None:
        if self.seat is not None:
            problem = f"this is {self.copy_in_words}, and this needs the full log"
            error = LogError(f"{problem}; replay, why and view open a copy, and {{}} checks it", self.path)
            raise error.naming("check_copy", "verify LOG --copy")

    @property
    def has_other_rules(self) -> bool:
        """Whether the match was played with a different `Rules.version` than the game has now."""
        return self.header.rules != self.game.rules.version

    @property
    def opening(self) -> Opening:
        """The first event of the match, which holds all its inputs."""
        return self.reader.opening(next(self.reader.frames()))

    @property
    def head(self) -> str:
        """The hash of the last complete step, which identifies the whole match."""
        return self.reader.last_frame().end.hash

    @property
    def outcome(self) -> Ending | None:
        """The event that ends the match, or None if it is unfinished."""
        return self.reader.decode(self.reader.last_frame()).ending

    @property
    def torn(self) -> range:
        """The line numbers of an incomplete step at the end of the file (a torn write). Usually the range is empty."""
        found: list[range] = []
        self.reader.last_frame(found.append)
        return found[0] if found else range(0)

    def events(self) -> Iterator[Event]:
        """Yield all the events in order. This is the same as iterating over the log."""
        for _, events in self.reader.batches():
            yield from events

    def steps(self, until: int | None = None, follow: bool = False) -> Iterator[Step]:
        """Yield each `Step` from step 0 on, up to and including the step `until` if you give one.

        With `follow`, this waits at the end of the file for more steps to be written, until the match ends.
        """
        for _, step in self.reader.read(until, follow):
            yield step

    def rows(self) -> Iterator[dict[str, Any]]:
        """Yield each event as a plain dict, for example to make a table with `pandas.DataFrame(log.rows())`.

        Each dict has the keys `step` and `type`, and the fields of the event. If the event has a field of its own that
        is called `step`, its key is `event_step`.
        """
        for frame, events in self.reader.batches():
            for event in events:
                yield as_row(event, frame.start.step)

    def replay(self, *subscribers: Subscriber | Kind, kinds: Kind | Iterable[Kind] = ()) -> None:
        """Deliver the events to subscribers, as a live match does.

        To deliver only some classes of events, name them after the subscribers, as in `log.replay(print, Death, Step)`,
        or list them in `kinds`. The other events are then not decoded, which is several times faster.

        If a subscriber raises an exception, the replay stops at the end of that step, and this method raises the
        exception.
        """
        wanted = [*filter(is_kind, subscribers), *([kinds] if isinstance(kinds, type | str) else kinds)]
        self.game.check_kinds(wanted)
        steps = (step for _, step in self.reader.read(kinds=wanted or [Event]))
        publish_steps(steps, *(each for each in subscribers if not is_kind(each)), kinds=wanted)

    def project(self, projection: Projection[Result]) -> Result:
        """Run a projection on this log, and return its value."""
        projector = Projector(projection, self.game.state_after)
        self.replay(projector, kinds=projector.kinds)
        return projector.value

    def moments(self, steps: Iterable[Step] | None = None) -> Iterator[Moment]:
        """Yield a `Moment` for each step, which holds the step and the state after it.

        The next step changes that state in place, so copy it if you want to keep it. If you give `steps`, they are used
        in place of the log's own steps, and must begin with step 0.
        """
        state = None
        for step in steps or self.steps():
            state = self.fold(state, step.number, step.events)
            yield Moment(step, state)

    def at(self, step: int | None = None, follow: bool = False) -> Moment:
        """Return the `Moment` after a step, which holds the step and the state. By default it is the last step.

        With `follow`, this waits until the step has been written. Each call replays the log from its start, so use a
        `Timeline` to look at many steps. A step that does not exist raises a `LogError`.
        """
        state = None
        for frame, events in self.reader.batches(step, follow):
            state = self.fold(state, frame.start.step, events)
        return Moment(self.reader.decode(frame), state)

    def fold(self, state: Any, step: int, events: Sequence[Event]) -> Any:
        """Return the game's state after some events of a step. A failure of the game's fold becomes a CodeError.

        :meta private:
        """
        try:
            return self.game.state_after(state, events)
        except FAILURES as error:
            raise code_error(error, f"in step {step} of {self.path}") from error


def as_row(event: Event, step: int) -> dict[str, Any]:
    fields = as_data(event)
    if "step" in fields:
        fields["event_step"] = fields.pop("step")
    return {"step": step, **fields}


def as_log(log: Log | FilePath) -> Log:
    return log if isinstance(log, Log) else Log(log)
