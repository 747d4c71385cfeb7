"""The text that tells the players how a match ended."""

from collections.abc import Sequence
from typing import Any

from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.scores import has_own_scores
from fourheroes.events import player_kind, seat_name


def headline(match: BaseMatch[Any, Any], people: Sequence[int]) -> str:
    """Say who has won. If only one person played, that person is called "you"."""
    ending, scores, players = match.outcome, match.scores, match.opening.players
    if ending is None:
        return "The match goes on."
    if ending.winner is None:
        start = "A draw" if scores and len(scores) > 1 and len(set(scores)) == 1 else "The end"
    elif len(people) != 1 or not scores:
        start = f"{seat_name(players, ending.winner)} wins"
    elif ending.winner == people[0]:
        start = "You win"
    elif scores[people[0] - 1] == scores[ending.winner - 1]:
        start = f"You win with {seat_name(players, ending.winner, 'player')}"
    else:
        start = f"You lose. {seat_name(players, ending.winner)} wins"
    return f"{start}: {ending.reason_among(players)}."


def score_lines(match: BaseMatch[Any, Any], people: Sequence[int]) -> list[str]:
    """Return a line with each seat's score, best first, if the game has its own scores."""
    scores = match.scores
    if not scores or not has_own_scores(match.game):
        return []
    lines = []
    for seat, score in sorted(enumerate(scores, 1), key=lambda each: -each[1]):
        who = "you" if list(people) == [seat] else player_kind(match.opening.players[seat - 1])
        lines.append(f"{score:+5}  {seat_name(match.opening.players, seat)} ({who})")
    return lines
