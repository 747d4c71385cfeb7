"""The bots. They see only a seat's view, and try out cards on random states that fit it (determinization)."""

from fourheroes.core import Behaviours, Dice, SearchPosition, load_game
from fourheroes.core.games.cards.effects import read_effects
from fourheroes.core.games.cards.rules import SKIP, affordable
from fourheroes.core.games.cards.view import View, legal
from fourheroes.events.cards import Card
from fourheroes.projections.games.cards.state import Player, State

TURNS_PER_CHOICE = 4_000
"""How many turns `strong` plays out, in all, to choose one card."""

TURNS_AHEAD = 8
"""How many turns `strong` looks ahead, its own included."""

WIN_SCORE = 300
HEALTH_WORTH = 10
"""What a point of health or shield is worth to `strong`."""

MANA_WORTH = 7


def face_value(card: Card, behaviours: Behaviours) -> int:
    """Return what a card's effects are worth, without regard to the state of the duel."""
    return sum(behaviours.find("effect", name).traits["worth"] * amount for name, amount in read_effects(card.effects))


def greedy(view: View, dice: Dice) -> str:
    """Choose a card that wins at once, or else the one with the highest face value."""

    def rank(name: str) -> tuple[bool, int]:
        position = _imagine(view, dice)
        position.apply(name, dice)
        wins = position.state.players[view.enemy.id].health <= 0
        return wins, face_value(view.cards[name], view.behaviours)

    names = dice.shuffled(affordable(view.cards, view.own))
    return max(names, key=rank, default=SKIP)


def strong(view: View, dice: Dice) -> str:
    """Choose the card that does best over many possible orders of the unseen cards."""
    names = legal(view)
    if len(names) == 1:
        return names[0]
    face_values = {name: face_value(card, view.behaviours) for name, card in view.cards.items()}
    totals = dict.fromkeys(names, 0)
    trials = TURNS_PER_CHOICE // (TURNS_AHEAD * len(names))
    for _ in range(trials):
        # Every card is tried with the same seed, so that luck favours none of them.
        seed = str(dice.below(2**53))
        for name in names:
            totals[name] += _play_out(view, name, face_values, Dice(seed))
    return max(names, key=lambda name: totals[name])


def _imagine(view: View, dice: Dice) -> SearchPosition[State, str]:
    return SearchPosition(load_game("cards"), view.imagine(dice))


def _play_out(view: View, first_card: str, face_values: dict[str, int], dice: Dice) -> int:
    """Return the score after a card, and then a few turns in which each player plays its highest face value."""
    position = _imagine(view, dice)
    position.apply(first_card, dice)
    state, turns = position.state, 1
    while turns < TURNS_AHEAD and position.ending is None:
        names = affordable(state.cards, state.active_player)
        best = max(names, key=lambda name: face_values[name], default=SKIP)
        position.apply(best, dice)
        turns += 1
    own = state.players[view.own.id]
    return _score(own, state.opponent(own), turns)


def _score(own: Player, enemy: Player, turns: int) -> int:
    """Score a position. An early win is better than a late one, and any win is better than a lead."""
    if own.health <= 0:
        return -WIN_SCORE + turns
    if enemy.health <= 0:
        return WIN_SCORE - turns
    lead = _strength(own) - _strength(enemy)
    limit = WIN_SCORE // 2
    return max(-limit, min(limit, lead))


def _strength(player: Player) -> int:
    return HEALTH_WORTH * (player.health + player.shield) + MANA_WORTH * player.mana
