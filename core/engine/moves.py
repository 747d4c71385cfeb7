"""A move, which is a command together with who gives it; and the command that ends a match early in any game."""

import re
from typing import NamedTuple, Self

from fourheroes.core.definition.rules import Flow
from fourheroes.events import SeatForfeited, Step, other_seat
from fourheroes.events.base import ForfeitReason

RESIGN = "resign"
FORFEIT = "forfeit"
"""The text of the command that is recorded for a seat which has run out of time, or whose bot has failed."""

OUT_OF_TIME: ForfeitReason = "out of time"
BOT_FAILED: ForfeitReason = "bot failed"


class Move(NamedTuple):
    """All that is needed to play a step again. The fields are those of a `Step`, and of a log's Command line."""

    text: str
    seat: int | None = None
    reason: str | None = None

    @classmethod
    def of(cls, step: Step) -> Self:
        return cls(step.command or "", step.seat, step.reason)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a command that a person has typed. It may name its seat, as in "seat 3: doubt"."""
        found = re.fullmatch(r"\s*seat\s+([0-9]{1,6})\s*:\s*(.*)", text, re.IGNORECASE)
        return cls(found[2], int(found[1])) if found else cls(text)

    def __str__(self) -> str:
        if self.seat is None:
            return self.text if self.reason is None else f"{self.reason}: {self.text}"
        who = f"seat {self.seat}" if self.reason is None else f"seat {self.seat}, {self.reason}"
        return f"{who}: {self.text}"


class Forfeit(NamedTuple):
    """The command by which a seat gives up a match. The engine plays it, so a game needs no rule for it."""

    reason: ForfeitReason

    def __str__(self) -> str:
        return RESIGN if self.reason == "resigned" else FORFEIT

    def events(self, seat: int, seat_count: int) -> Flow:
        yield SeatForfeited(other_seat(seat) if seat_count == 2 else None, self.reason, seat)


def is_resign(text: str) -> bool:
    return text.strip().lower() == RESIGN
