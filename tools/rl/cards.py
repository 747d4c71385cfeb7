"""The encoding of cards for reinforcement learning. An action is the index of a card in the deck list."""

from collections import Counter

from fourheroes.core.games.cards.view import View
from fourheroes.events.cards import MatchStarted, Numbers
from fourheroes.projections.games.cards.state import Player
from fourheroes.tools.rl.encoding import Encoding

NUMBERS_OF_THE_TABLE = 10
NUMBERS_OF_A_CARD = 5


def actions(opening: MatchStarted) -> list[str]:
    return [card.name for card in opening.cards]


def shape(opening: MatchStarted) -> tuple[int]:
    return (NUMBERS_OF_THE_TABLE + NUMBERS_OF_A_CARD * len(opening.cards),)


def observe(view: View, seat: int) -> list[float]:
    """Describe both players and the turn, and then where the copies of each card are."""
    rules = view.opening.numbers
    numbers = [
        *_player(view.own, len(view.own.hand), rules),
        *_player(view.enemy, view.enemy_hand_size, rules),
        view.turn / rules.draw_after,
        not view.waiting,
    ]
    places = [Counter(cards) for cards in (view.own.hand, view.enemy.hand, view.unseen, view.discard)]
    last_played = view.last_played[1] if view.last_played else None
    for card in view.opening.cards:
        numbers += [place[card.name] / max(1, card.count) for place in places]
        numbers.append(card.name == last_played)
    return numbers


def _player(player: Player, hand_size: int, rules: Numbers) -> list[float]:
    return [
        _scaled(player.health, rules.health),
        _scaled(player.shield, rules.shield),
        _scaled(player.mana, rules.mana),
        hand_size / rules.hand,
    ]


def _scaled(amount: int, at_the_start: int) -> float:
    """Scale an unbounded amount to between 0 and 1. A player's starting amount becomes 0.5."""
    if amount <= 0:
        return 0
    return amount / (amount + max(1, at_the_start))


ENCODING = Encoding[View](actions=actions, shape=shape, observe=observe, to_move=lambda view: view.own.seat)
