"""Arena with a Vampire, whose Bite heals it: fourheroes play vampire.py"""

from fourheroes.core import Flow
from fourheroes.core.games import arena


@arena.ability("Heals the attacker by half of the damage.")
def bite(strike: arena.Strike) -> Flow:
    blow = strike.flat()
    hit = yield from strike.deal(blow)
    yield from strike.heal(hit, blow.damage // 2)


NUMBERS = """
[heroes.Vampire]
hp = 450
hp_per_level = 40
home = "woods"
home_bonus = 20
abilities = ["Bite", "Paralysis"]
bold = { below = 2, share = 8, percent = 40 }
careful = { below = 5, share = 2, percent = -20 }

[abilities.Bite]
base = 220
per_level = 30
versus = { knight = 80, pyromancer = 110, rogue = 105, wizard = 120, vampire = 50 }
"""

GAME = arena.GAME.variant(bite, numbers=NUMBERS)
