"""Where a match keeps its steps."""

from collections.abc import Iterable
from typing import Protocol

from fourheroes.events import Step


class Journal(Protocol):
    def append(self, step: Step) -> None:
        """Keep the whole step, or raise and keep none of it."""

    def steps(self) -> Iterable[Step]: ...


class MemoryJournal:
    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self._steps = list(steps)

    def append(self, step: Step) -> None:
        self._steps.append(step)

    def steps(self) -> Iterable[Step]:
        return tuple(self._steps)


class NoJournal:
    """For a long match that nobody looks back on. It cannot be caught up on after step 0, or survive a failure."""

    def append(self, step: Step) -> None:
        pass

    def steps(self) -> Iterable[Step]:
        raise RuntimeError("this match keeps no journal")
