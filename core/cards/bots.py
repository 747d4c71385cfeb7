"""Computer players. They see a seat's view, and try cards out on states that they imagine from it."""

from fourheroes.core import Dice
from fourheroes.core.cards.effects import read_effects
from fourheroes.core.cards.rules import SKIP, affordable, decide
from fourheroes.core.cards.seats import View, legal
from fourheroes.core.engine import imagine
from fourheroes.events.cards import Card
from fourheroes.projections.cards.state import Player, State, fold

NODES = 4_000
"""Turns that `strong` plays out for one choice."""

HORIZON = 8
WIN = 300
MANA = 7
"""What `strong` takes a point of mana to be worth, where a point of health or shield is 10."""


def face_value(card: Card) -> int:
    return sum(effect.worth * amount for effect, amount in read_effects(card.effects))


def _play(state: State, name: str, dice: Dice) -> State:
    imagine(decide(state, name, dice), fold, state)
    return state


def greedy(view: View, dice: Dice) -> str:
    """A card that wins at once, or else the one that does the most."""

    def appeal(name: str) -> tuple[bool, int]:
        return _play(view.imagine(dice), name, dice).players[view.enemy.id].health <= 0, face_value(view.cards[name])

    return max(dice.shuffled(affordable(view.cards, view.own)), key=appeal, default=SKIP)


def strong(view: View, dice: Dice) -> str:
    """Plays each card out over many possible orders of the unseen cards, the same orders for each."""
    totals = dict.fromkeys(legal(view), 0)
    values = {name: face_value(card) for name, card in view.cards.items()}
    for _ in range(NODES // (HORIZON * len(totals)) if len(totals) > 1 else 0):
        world = str(dice.below(2**53))
        for name in totals:
            luck = Dice(world)
            totals[name] += _play_out(_play(view.imagine(luck), name, luck), view.own.id, values, luck)
    return max(totals, key=totals.__getitem__)


def _play_out(state: State, own: int, values: dict[str, int], dice: Dice) -> int:
    """How a position stands after a few turns in which each player takes its biggest card."""
    turns = 1
    while turns < HORIZON and not state.over:
        _play(
            state, max(affordable(state.cards, state.players[state.active]), key=values.__getitem__, default=SKIP), dice
        )
        turns += 1
    me, enemy = state.players[own], state.players[1 - own]
    if min(me.health, enemy.health) <= 0:
        return (WIN - turns) * (1 if me.health > 0 else -1)
    return max(-WIN // 2, min(WIN // 2, _standing(me) - _standing(enemy)))


def _standing(player: Player) -> int:
    return 10 * (player.health + player.shield) + MANA * player.mana
