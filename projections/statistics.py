"""What a game counts in a balance study."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from fourheroes.events import Ending, Event


class Trial(NamedTuple):
    """One observation in a balance study. The report gives the rate of successes for each row of each table.

    Fields:
        table: The title of the table in which the observation is counted.
        row: The label of the row, in one or more parts.
        success: Whether the observation is a success.
    """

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
    """The part of a game that says what `simulate` counts, and what `impact` treats as the result of a match.

    Every field has a default.

    Fields:
        sides: A function `sides(opening)` that returns the names of the sides that can win. By default these are the
            players.
        winners: A function `winners(events)` that takes all the events of a match, and returns a list with the winning
            side of each contest in it. Sides count from 1, and None means a draw. By default the whole match is one
            contest.
        trials: A function `trials(events)` that takes all the events of a match, and returns `Trial` objects for the
            game's own tables. By default there are no such tables.
        notes: A dict from the title of a table to a sentence that says how to read its rates. Reports print the note
            beside the table. A table with a note is never used for the headline of a report, so give a note to each
            table that shows only a correlation.
        result: A function `result(events)` that takes the events of the last step, and returns a text that says how the
            match ended. `impact` compares these texts. By default the text lists the fields of the ending.
    """

    sides: Callable[[Any], Sequence[str]] = lambda opening: opening.players
    winners: Callable[[Sequence[Event]], list[int | None]] = match_winner
    trials: Callable[[Sequence[Event]], Iterable[Trial]] = lambda events: ()
    notes: Mapping[str, str] = attrs.Factory(dict)
    result: Callable[[Sequence[Event]], str] = ending_in_words
