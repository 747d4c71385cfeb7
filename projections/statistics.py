"""What a game counts in a balance study."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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


def ending_in_words(events: Sequence[Event]) -> str:
    fields = {name: value for name, value in vars(events[-1]).items() if name not in ("seq", "cause")}
    winner, reason = fields.pop("winner"), fields.pop("reason")
    parts = ["no winner" if winner is None else f"winner {winner}", reason]
    return ", ".join(parts + [f"{name} {value}" for name, value in sorted(fields.items())])


@attrs.frozen(kw_only=True, eq=False)
class Statistics:
    """A game's statistics: what `simulate` counts, and what `impact` treats as the result. Every field has a default.

    Fields:
        sides: Gives the names of those who can win, from the opening event. By default they are the players.
        winners: Gives the winning side of each contest, from a whole match's events. Sides count from 1, and None
            is a draw. By default a match is one contest.
        trials: Gives the `Trial`s that a whole match's events add to the game's own tables. By default there are
            no such tables.
        notes: For a table's title, a sentence on what its rates do and do not mean. Reports put it beside the table.
            Such a table never gives a report's headline, so give a note to each that shows only a correlation.
        result: Gives how a match has ended, as text, from the events of its last step. `impact` compares it. By
            default it is the fields of the ending.
    """

    sides: Callable[[Any], Sequence[str]] = lambda opening: opening.players
    winners: Callable[[Sequence[Event]], list[int | None]] = match_winner
    trials: Callable[[Sequence[Event]], Iterable[Trial]] = lambda events: ()
    notes: Mapping[str, str] = attrs.Factory(dict)
    result: Callable[[Sequence[Event]], str] = ending_in_words
