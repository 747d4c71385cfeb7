"""The decisions that people face in a hosted match: since which step each is open, and how much time is left for it."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from fourheroes.events import Step


class Decision(NamedTuple):
    """One seat's choice among its legal commands. It may stay open while other seats move."""

    since: int
    """The last step at the time when it began."""

    legal: Sequence[str]
    deadline: float | None
    """When its time runs out, by `time.monotonic`."""


class Decisions:
    """The open decision of each person who is to move. None is saved, so a restart gives the whole time again."""

    def __init__(self, move_time: float | None) -> None:
        self.move_time = move_time
        self.open: dict[int, Decision] = {}
        self.seats_to_move: Collection[int] = ()
        self._last_own_step: dict[int, int] = {}
        self._first_step: int | None = None

    def update(self, step: Step, seats_to_move: Collection[int], legal: Mapping[int, Sequence[str]]) -> None:
        """Take note of a new step. `legal` has the commands of each person who is to move after it.

        A seat still faces the same decision if the step has only taken its own seat off the list of those to move, and
        the legal commands are the same. After any other step, a command could mean something that its seat never saw.
        """
        if self._first_step is None:
            self._first_step = step.number
        elif mover := step.seat or next(iter(self.seats_to_move), None):
            self._last_own_step[mover] = step.number
        others_go_on = set(seats_to_move) == set(self.seats_to_move) - {step.seat}
        # No clock runs before the first move, so that the players have time to arrive.
        deadline = None if self.move_time is None or step.number == 0 else time.monotonic() + self.move_time
        earlier, self.open, self.seats_to_move = self.open, {}, seats_to_move
        for seat, commands in legal.items():
            before = earlier.get(seat)
            if step.seat and others_go_on and before is not None and before.legal == commands:
                self.open[seat] = before._replace(deadline=before.deadline or deadline)
            else:
                self.open[seat] = Decision(step.number, commands, deadline)

    def has_moved_since(self, seat: int, step: int) -> bool:
        """Tell whether a seat may have moved after a step. For the time before a restart, that is not known."""
        return step < self._last_own_step.get(seat, self._first_step or 0)

    def seconds_left(self) -> dict[int, float]:
        """Return the time of each seat whose clock is running."""
        now = time.monotonic()
        return {seat: max(0, each.deadline - now) for seat, each in self.open.items() if each.deadline is not None}
