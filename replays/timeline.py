"""The state at any step of a log, forwards and back."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from fourheroes.events import Step
from fourheroes.projections import copy_state
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath


class _Checkpoint(NamedTuple):
    step: int
    state: Any


class Timeline(Sequence[Any]):
    """The states of a log, as a sequence. `timeline[n]` is a copy of the state after step n, and a slice is a list.

    Creating a timeline replays the log once, and keeps at most `checkpoints` states in memory, spread evenly over the
    events. To find any other state, the timeline replays the log from the nearest checkpoint before it.

    Fields:
        log: The `Log`.
    """

    def __init__(self, log: Log | FilePath, checkpoints: int = 64) -> None:
        self.log = as_log(log)
        self._marks = [self.log.reader.start]
        self._checkpoints: list[_Checkpoint] = []
        state, spacing = None, 1
        for frame, step in self.log.reader.read():
            state = self.log.fold(state, step.number, step.events)
            self._marks.append(frame.end)
            if step.number == 0 or self._events_since(self._checkpoints[-1], step.number) >= spacing:
                self._checkpoints.append(_Checkpoint(step.number, copy_state(state)))
            if len(self._checkpoints) > max(1, checkpoints):
                spacing = 2 * self._events_since(self._checkpoints[0], step.number) // len(self._checkpoints)
                del self._checkpoints[1::2]

    def __repr__(self) -> str:
        return f"<Timeline of {str(self.log.path)!r}: {self.log.game.name}, steps 0 to {len(self) - 1}>"

    def __len__(self) -> int:
        return len(self._marks) - 1

    def __iter__(self) -> Iterator[Any]:
        return self._states(range(len(self)))

    def __getitem__(self, index: int | slice) -> Any:
        if not isinstance(index, slice):
            step = self._number(index)
            return next(self._states(range(step, step + 1)))
        steps = range(len(self))[index]
        if steps.step > 0:
            return list(self._states(steps))
        return list(self._states(steps[::-1]))[::-1]

    @property
    def checkpoints(self) -> list[int]:
        """The numbers of the steps whose states are kept in memory."""
        return [checkpoint.step for checkpoint in self._checkpoints]

    def step(self, index: int) -> Step:
        """Return the `Step` that has this number. If there is none, this raises an `IndexError`."""
        return self.log.reader.decode(next(self.log.reader.frames(self._marks[self._number(index)])))

    def _number(self, index: int) -> int:
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no step {index}, expected 0 to {len(self) - 1}")
        return index % len(self)

    def _events_since(self, checkpoint: _Checkpoint, step: int) -> int:
        return self._marks[step + 1].seq - self._marks[checkpoint.step + 1].seq

    def _states(self, steps: range) -> Iterator[Any]:
        """Yield the states after some steps, which must be in rising order, from one pass over the log."""
        if not steps:
            return
        first, stored = self._checkpoints[bisect_right(self.checkpoints, steps[0]) - 1]
        state = copy_state(stored)
        frames = islice(self.log.reader.frames(self._marks[first + 1]), steps[-1] - first)
        for number in range(first, steps[-1]):
            if number in steps:
                yield copy_state(state)
            self.log.fold(state, number + 1, self.log.reader.decode(next(frames)).events)
        yield state
