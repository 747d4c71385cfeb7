"""What cards do. A new effect is one function here: deck files, rules and bots all find it by its name."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import attrs

from fourheroes.core import Dice, Flow
from fourheroes.events.cards import (
    CardDiscarded,
    CardDrawn,
    DamageDealt,
    DeckShuffled,
    HealthGained,
    ManaGained,
    ShieldRaised,
)
from fourheroes.projections.games.cards.state import Player, State


@attrs.define
class Play:
    """The context of an effect. The effect acts for `player`, and `cause` is the cause of its events."""

    state: State
    player: Player
    enemy: Player
    dice: Dice
    cause: int


Apply = Callable[[Play, int], Flow]


class Effect(NamedTuple):
    apply: Apply
    worth: int
    """What one point of the effect is worth to a bot that does not search. One point of attack is worth 10."""


EFFECTS: dict[str, Effect] = {}


def effect(worth: int) -> Callable[[Apply], Apply]:
    """Return a decorator that adds a function to EFFECTS, under the function's name."""

    def register(apply: Apply) -> Apply:
        EFFECTS[apply.__name__] = Effect(apply, worth)
        return apply

    return register


@lru_cache(maxsize=1024)
def read_effects(texts: tuple[str, ...]) -> tuple[tuple[Effect, int], ...]:
    """Return the effect and the amount of each text, such as "attack 4"."""
    return tuple((EFFECTS[name], int(amount)) for name, amount in map(str.split, texts))


@effect(worth=10)
def attack(play: Play, amount: int) -> Flow:
    enemy = play.enemy
    absorbed = min(amount, enemy.shield)
    shield = enemy.shield - absorbed
    health = enemy.health - (amount - absorbed)
    card = play.state.in_play or ""
    yield DamageDealt(play.player.id, enemy.id, card, amount, absorbed, shield, health, cause=play.cause)


@effect(worth=8)
def defense(play: Play, amount: int) -> Flow:
    yield ShieldRaised(play.player.id, amount, play.player.shield + amount, cause=play.cause)


@effect(worth=8)
def heal(play: Play, amount: int) -> Flow:
    yield HealthGained(play.player.id, amount, play.player.health + amount, cause=play.cause)


@effect(worth=3)
def mana(play: Play, amount: int) -> Flow:
    yield ManaGained(play.player.id, amount, play.player.mana + amount, cause=play.cause)


@effect(worth=1)
def draw(play: Play, amount: int) -> Flow:
    state, player = play.state, play.player
    while amount > 0 and len(player.hand) < state.opening.numbers.hand and (state.deck or state.discard):
        if not state.deck:
            yield DeckShuffled(tuple(play.dice.shuffled(state.discard)), cause=play.cause)
        yield CardDrawn(player.id, state.deck[0], cause=play.cause)
        amount -= 1


@effect(worth=4)
def discard(play: Play, amount: int) -> Flow:
    for _ in range(min(amount, len(play.enemy.hand))):
        yield CardDiscarded(play.enemy.id, play.dice.choice(play.enemy.hand), cause=play.cause)
