"""The bots. They see only a seat's view, and try out cards on random states that fit it (determinization)."""

from fourheroes.core import Behaviours, Dice, Mcts, SearchPosition, load_game
from fourheroes.core.games.cards.effects import read_effects
from fourheroes.core.games.cards.rules import SKIP, affordable
from fourheroes.core.games.cards.view import View
from fourheroes.events.cards import Card
from fourheroes.projections.games.cards.state import Player, State

STRONG_NODES = 2_000

LARGEST_ESTIMATE = 0.5
WIN_WORTH = 300
HEALTH_WORTH = 10
"""What a point of health or shield is worth in an estimate."""

MANA_WORTH = 7


def face_value(card: Card, behaviours: Behaviours) -> int:
    """Return what a card's effects are worth, without regard to the state of the duel."""
    return sum(behaviours.find("effect", name).traits["worth"] * amount for name, amount in read_effects(card.effects))


def greedy(view: View, dice: Dice) -> str:
    """Choose a card that wins at once, or else the one with the highest face value."""

    def rank(name: str) -> tuple[bool, int]:
        position: SearchPosition[State, str] = SearchPosition(load_game("cards"), view.imagine(dice))
        position.apply(name, dice)
        wins = position.state.players[view.enemy.id].health <= 0
        return wins, face_value(view.cards[name], view.behaviours)

    names = dice.shuffled(affordable(view.cards, view.own))
    return max(names, key=rank, default=SKIP)


def strong(view: View, dice: Dice) -> str:
    """Choose a card as `mcts` does, with fewer nodes."""
    return Mcts(load_game("cards"), STRONG_NODES)(view, dice)


def estimate(state: State) -> tuple[float, float]:
    """Return each seat's lead in health, shield and mana. Any lead counts for less than a win."""
    lead = (_strength(state.player_in(1)) - _strength(state.player_in(2))) / WIN_WORTH
    lead = max(-LARGEST_ESTIMATE, min(LARGEST_ESTIMATE, lead))
    return lead, -lead


def _strength(player: Player) -> int:
    return HEALTH_WORTH * (player.health + player.shield) + MANA_WORTH * player.mana
