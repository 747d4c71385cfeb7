"""The decisions that people face in a hosted match: since which step each is open, and how much time is left for it."""

import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

from fourheroes.events import Step


class Decision(NamedTuple):
    """One seat's choice among its legal commands. It may stay open while other seats move."""

    since: int
    """The last step at the time when it began."""

    question: object
    """What the seat is asked. If this changes, it is another decision."""

    deadline: float | None
    """When its time runs out, by `time.monotonic`."""


class Decisions:
    """The open decision of each person who is to move. None is saved, so a restart gives the whole time again."""

    def __init__(self, move_time: float | None, are_named: bool) -> None:
        """`are_named` tells whether the game says, with `Seats.decision`, when a decision is a new one."""
        self._are_named = are_named
        self.move_time = move_time
        self.open: dict[int, Decision] = {}
        self.seats_to_move: Collection[int] = ()
        self.last_own_step: dict[int, int] = {}
        self._first_step: int | None = None

    def update(self, step: Step, seats_to_move: Collection[int], questions: Mapping[int, object]) -> None:
        """Take note of a new step. `questions` has what each person who is to move after it is asked.

        Unless the game names its decisions, they only last through a step that takes its own seat off the list of those
        to move. After any other step, a command could mean something that its seat never saw.
        """
        if self._first_step is None:
            self._first_step = step.number
        elif mover := step.seat or next(iter(self.seats_to_move), None):
            self.last_own_step[mover] = step.number
        others_go_on = self._are_named or set(seats_to_move) == set(self.seats_to_move) - {step.seat}
        # No clock runs before the first move, so that the players have time to arrive.
        deadline = None if self.move_time is None or step.number == 0 else time.monotonic() + self.move_time
        earlier, self.open, self.seats_to_move = self.open, {}, seats_to_move
        for seat, question in questions.items():
            before = earlier.get(seat)
            if step.seat not in (None, seat) and others_go_on and before is not None and before.question == question:
                self.open[seat] = before._replace(deadline=before.deadline or deadline)
            else:
                self.open[seat] = Decision(step.number, question, deadline)

    def has_moved_since(self, seat: int, step: int) -> bool:
        """Tell whether a seat may have moved after a step. For the time before a restart, that is not known."""
        return step < self.last_own_step.get(seat, self._first_step or 0)

    def seconds_left(self) -> dict[int, float]:
        """Return the time of each seat whose clock is running."""
        now = time.monotonic()
        return {seat: max(0, each.deadline - now) for seat, each in self.open.items() if each.deadline is not None}
