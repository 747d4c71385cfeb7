"""Cards with an effect that goes past the shield: fourheroes play pierce.py"""

from fourheroes.core import Flow
from fourheroes.core.games import cards
from fourheroes.events.cards import DamageDealt


@cards.effect("Hits the enemy's health, whatever its shield.", worth=13)
def pierce(play: cards.Play) -> Flow:
    enemy, amount, card = play.enemy, play.amount, play.state.in_play or ""
    yield DamageDealt(play.player.id, enemy.id, card, amount, 0, enemy.shield, enemy.health - amount, cause=play.cause)


DECK = """
[cards]
Needle = { type = "attack", cost = 2, effects = ["pierce 2"] }
Lance = { type = "attack", cost = 6, effects = ["pierce 5", "defense 1"] }

[deck]
Needle = 5
Lance = 3
Slash = 5
Buckler = 4
Barricade = 3
"""

GAME = cards.GAME.variant(pierce, files=[DECK])
