"""The scores of a finished match."""

from collections.abc import Sequence
from typing import Any

from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.seats import NoSeats
from fourheroes.core.failures import FAILURES, ContractViolation, code_error
from fourheroes.events import Ending, Opening, SeatForfeited, seat_name
from fourheroes.events.errors import brief
from fourheroes.projections import counted


def has_own_scores(game: AnyGame) -> bool:
    """Tell whether a game's scores say more than who has won."""
    return not isinstance(game.seats, NoSeats) and game.seats.scores is not None


def scores_of(game: AnyGame, opening: Opening, state: Any, ending: Ending | None) -> tuple[int, ...] | None:
    """Return a score for each seat or, in a game without seats, for each side. An unfinished match has none."""
    seats = game.seats
    if ending is None:
        return None
    count = seats.sides if isinstance(seats, NoSeats) else len(opening.players)
    if isinstance(ending, SeatForfeited):
        # A game's own scores are only defined for the endings that its rules give.
        return tuple(-1 if seat == ending.seat else int(seat == ending.winner) for seat in range(1, count + 1))
    if isinstance(seats, NoSeats) or seats.scores is None:
        return tuple(score_by_winner(ending.winner, seat) for seat in range(1, count + 1))
    try:
        scores = tuple(seats.scores(state))
        if len(scores) != count or not all(type(score) is int for score in scores):
            raise ContractViolation(
                f"gives {brief(scores)}, expected a whole number for each of {counted(count, 'seat')}", seats.scores
            )
    except FAILURES as error:
        raise code_error(error, f"at the end of a match of {game.name}") from error
    return scores


def scores_in_words(game: AnyGame, opening: Opening, scores: Sequence[int]) -> str:
    """Return a sentence to follow the verdict, if the game has scores of its own."""
    if not has_own_scores(game):
        return ""
    named = (f"{seat_name(opening.players, seat)} {score:+}" for seat, score in enumerate(scores, 1))
    return f". Scores: {', '.join(named)}"


def score_by_winner(winner: int | None, seat: int) -> int:
    """Return a seat's score in a game that has no scores of its own."""
    if winner is None:
        return 0
    return 1 if seat == winner else -1
