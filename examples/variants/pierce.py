"""Cards with an effect that goes past the shield: fourheroes play pierce.py"""

from fourheroes.core import Flow
from fourheroes.core.games import cards


@cards.effect("Hits the enemy's health, whatever its shield.", worth=13)
def pierce(play: cards.Play) -> Flow:
    yield from play.attack(play.amount, ignores_shield=True)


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
