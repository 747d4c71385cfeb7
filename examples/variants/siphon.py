"""Party with a mage's skill that steals life, for members and monsters alike: fourheroes play siphon.py"""

from fourheroes.core import Flow
from fourheroes.core.games import party


@party.effect("Deals about its power, and heals its user by the HP that the target loses.")
def steal_life(use: party.Use) -> Flow:
    hp_before = use.target.hp
    yield from use.strike(use.power)
    if stolen := hp_before - max(0, use.target.hp):
        yield from use.heal(use.actor, stolen)


NUMBERS = """
[skills.Siphon]
kind = "mage"
effect = "steal_life"
on = "enemies"
level = 1
mana = 4
targets = 1
base = 10
scale = 140
"""

GAME = party.GAME.variant(steal_life, numbers=NUMBERS)
