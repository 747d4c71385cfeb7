"""The state at any step of a log, forwards and back."""

import pickle
from bisect import bisect_right
from itertools import islice
from typing import NamedTuple

from fourheroes.core.engine import fold_events
from fourheroes.core.game import State
from fourheroes.events import Step
from fourheroes.replays.framing import LogPath
from fourheroes.replays.log import Log, as_log


class _Checkpoint(NamedTuple):
    step: int
    state: bytes
    """Pickled here from our own fold, as a compact copy. Nothing from a file is ever unpickled."""


class Timeline:
    """`timeline[n]` is the state after step n, as a copy of your own; `timeline.step(n)` is that step.

    Opening folds the log once and keeps at most `checkpoints` states, evenly spread over its events.
    A seek folds from the checkpoint before it.
    """

    def __init__(self, log: Log | LogPath, checkpoints: int = 64) -> None:
        self.log = as_log(log)
        self._marks = [self.log.start]
        self._checkpoints: list[_Checkpoint] = []
        spacing = 1
        for step, state in self.log.moments():
            self._marks.append(self.log.end)
            if step.number == 0 or self._events_since(self._checkpoints[-1], step.number) >= spacing:
                self._checkpoints.append(_Checkpoint(step.number, pickle.dumps(state)))
            if len(self._checkpoints) > max(1, checkpoints):
                spacing = 2 * self._events_since(self._checkpoints[0], step.number) // len(self._checkpoints)
                del self._checkpoints[1::2]

    def _events_since(self, checkpoint: _Checkpoint, step: int) -> int:
        return self._marks[step + 1].seq - self._marks[checkpoint.step + 1].seq

    @property
    def checkpoints(self) -> list[int]:
        """The steps whose states are in memory."""
        return [checkpoint.step for checkpoint in self._checkpoints]

    def __len__(self) -> int:
        return len(self._marks) - 1

    def __getitem__(self, step: int) -> State:
        step = range(len(self))[step]
        start, stored = self._checkpoints[bisect_right(self.checkpoints, step) - 1]
        state = pickle.loads(stored)
        for frame in islice(self.log.frames(self._marks[start + 1]), step - start):
            fold_events(self.log.game, state, self.log.decode(frame).events)
        return state

    def step(self, step: int) -> Step:
        return self.log.decode(next(self.log.frames(self._marks[range(len(self))[step]])))
