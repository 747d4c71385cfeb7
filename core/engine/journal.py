"""Where a match keeps its steps."""

from collections.abc import Iterable
from typing import Protocol

from fourheroes.events import Step


class Journal(Protocol):
    """The storage for a match's steps, in memory or on disk."""

    def append(self, step: Step) -> None:
        """Keep the whole step, or raise and keep none of it."""

    def steps(self) -> Iterable[Step]:
        """Return the steps that it holds now. Those that are added while they are being read are left out."""

    def close(self) -> None:
        """Close any open file. The steps can still be read."""


class MemoryJournal:
    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self._steps = list(steps)

    def append(self, step: Step) -> None:
        self._steps.append(step)

    def steps(self) -> Iterable[Step]:
        return tuple(self._steps)

    def close(self) -> None:
        pass


class NoJournal:
    """A journal that stores nothing, for a long match. There is no catching up after step 0, and a failure is final."""

    def append(self, step: Step) -> None:
        pass

    def steps(self) -> Iterable[Step]:
        raise RuntimeError("this match keeps no journal")

    def close(self) -> None:
        pass
