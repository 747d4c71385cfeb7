"""What cards do. Deck files, rules and bots all find an effect by its name."""

from collections.abc import Callable
from functools import lru_cache

import attrs

from fourheroes.core import Behaviours, Dice, Flow, behaviour
from fourheroes.core.definition.behaviours import Rule, Words
from fourheroes.events.cards import (
    CardDiscarded,
    CardDrawn,
    DamageDealt,
    DeckShuffled,
    HealthGained,
    ManaGained,
    MatchStarted,
    ShieldRaised,
)
from fourheroes.projections.games.cards.state import Player, State


@attrs.define
class Play:
    """One use of an effect of a card. The function of an effect receives this object.

    Fields:
        state: The state of the match. `state.in_play` is the name of the card that is being played.
        player: The player who has played the card. A player has `id`, `health`, `shield`, `mana` and `hand`.
        enemy: The other player.
        dice: The `Dice` to use for anything random.
        cause: The `seq` to use as the `cause` of the events that you yield.
        amount: The number that follows the name of the effect on the card.
    """

    state: State
    player: Player
    enemy: Player
    dice: Dice
    cause: int
    amount: int = 0

    def attack(self, amount: int, ignores_shield: bool = False) -> Flow:
        """Deal damage to the enemy. Its shield absorbs as much as it can, unless `ignores_shield` is true."""
        enemy, card = self.enemy, self.state.in_play or ""
        absorbed = 0 if ignores_shield else min(amount, enemy.shield)
        shield, health = enemy.shield - absorbed, enemy.health - (amount - absorbed)
        yield DamageDealt(self.player.id, enemy.id, card, amount, absorbed, shield, health, cause=self.cause)


def effect(words: Words, worth: int = 5) -> Callable[[Rule], Rule]:
    """Return a decorator that marks a function as an effect of a card. The function takes a `Play`, and yields events.

    `words` describes the effect in the help. In it, `{hand}` stands for the size of a full hand. `worth` is the value
    of one point of the effect to a bot that does not search. One point of attack is worth 10.
    """
    return behaviour("effect", words, ["hand"], worth=worth)


@lru_cache(maxsize=1024)
def read_effects(texts: tuple[str, ...]) -> tuple[tuple[str, int], ...]:
    """Return the name and the amount of each text, such as "attack 4"."""
    return tuple((name, int(amount)) for name, amount in map(str.split, texts))


@effect("Hits the enemy's shield, and then its health.", worth=10)
def attack(play: Play) -> Flow:
    yield from play.attack(play.amount)


@effect("Adds to your shield.", worth=8)
def defense(play: Play) -> Flow:
    yield ShieldRaised(play.player.id, play.amount, play.player.shield + play.amount, cause=play.cause)


@effect("Adds to your health.", worth=8)
def heal(play: Play) -> Flow:
    yield HealthGained(play.player.id, play.amount, play.player.health + play.amount, cause=play.cause)


@effect("Gives you mana.", worth=3)
def mana(play: Play) -> Flow:
    yield ManaGained(play.player.id, play.amount, play.player.mana + play.amount, cause=play.cause)


@effect("Draws cards, up to a hand of {hand}.", worth=1)
def draw(play: Play) -> Flow:
    state, player, amount = play.state, play.player, play.amount
    while amount > 0 and len(player.hand) < state.opening.numbers.hand and (state.deck or state.discard):
        if not state.deck:
            yield DeckShuffled(tuple(play.dice.shuffled(state.discard)), cause=play.cause)
        yield CardDrawn(player.id, state.deck[0], cause=play.cause)
        amount -= 1


@effect("The enemy loses cards at random.", worth=4)
def discard(play: Play) -> Flow:
    for _ in range(min(play.amount, len(play.enemy.hand))):
        yield CardDiscarded(play.enemy.id, play.dice.choice(play.enemy.hand), cause=play.cause)


def _check_effects(behaviours: Behaviours, opening: MatchStarted) -> None:
    for card in opening.cards:
        for text in card.effects:
            behaviours.find("effect", text.partition(" ")[0], "cards", card.name, "effects")


BEHAVIOURS = Behaviours((attack, defense, heal, mana, draw, discard), check_opening=_check_effects)
