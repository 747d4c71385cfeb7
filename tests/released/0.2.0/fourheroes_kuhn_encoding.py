"""Kuhn poker in numbers, for `fourheroes.tools.rl`."""

from fourheroes_kuhn import State, deck

from fourheroes.events import Opening
from fourheroes.tools.rl import Encoding

MOVES = ("pass", "bet", "call", "fold")


def most_moves(seats: int) -> int:
    """Return the length of the longest match, in which the last seat bets and the others answer."""
    return 2 * seats - 1


def shape(opening: Opening) -> tuple[int]:
    seats = len(opening.players)
    cards = seats + 1
    return (seats + cards + most_moves(seats) * len(MOVES),)


def observe(view: State, seat: int) -> list[float]:
    """Flag the seat, its card, and each move so far."""
    numbers: list[float] = [other == seat for other in view.stakes]
    numbers += [card == view.cards[seat] for card in deck(view)]
    for turn in range(most_moves(len(view.stakes))):
        made = view.moves[turn] if turn < len(view.moves) else None
        numbers += [move == made for move in MOVES]
    return numbers


ENCODING = Encoding[State](actions=lambda opening: MOVES, shape=shape, observe=observe)
