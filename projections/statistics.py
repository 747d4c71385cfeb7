"""What a game counts in a balance study."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import attrs

from fourheroes.events import Ending, Event


class Trial(NamedTuple):
    """One observation for a balance study: in this row of this table, a success or a failure."""

    table: str
    row: tuple[str, ...]
    success: bool


def match_winner(events: Sequence[Event]) -> list[int | None]:
    last = events[-1]
    return [last.winner] if isinstance(last, Ending) else []


@attrs.frozen(kw_only=True, eq=False)
class Statistics:
    """What `simulate` counts. Every field has a default.

    Fields:
        sides: Gives the names of those who can win, from the opening event. By default they are the players.
        winners: Gives the winning side of each contest, from a whole match's events. Sides count from 1, and None
            is a draw. By default a match is one contest.
        trials: Gives the `Trial`s that a whole match's events add to the game's own tables. By default there are
            no such tables.
    """

    sides: Callable[[Any], Sequence[str]] = lambda opening: opening.players
    winners: Callable[[Sequence[Event]], list[int | None]] = match_winner
    trials: Callable[[Sequence[Event]], Iterable[Trial]] = lambda events: ()
