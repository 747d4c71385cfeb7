"""Skirmish with a Grenadier, whose grenade also hurts those around its target: fourheroes play grenadier.py"""

from fourheroes.core import Flow
from fourheroes.core.games import skirmish


@skirmish.action("Hits the nearest enemy for {damage}, and the enemies next to it for half.")
def grenade(act: skirmish.Act) -> Flow:
    if target := act.first_enemy(act.squared_distance):
        bystanders = [enemy for enemy in act.enemies if skirmish.are_neighbours(enemy, target)]
        yield from act.shoot(target, act.kind.damage, aim="nearest")
        for enemy in bystanders:
            yield from act.shoot(enemy, act.kind.damage // 2, aim="adjacent")


NUMBERS = """
[kinds]
Grenadier = { symbol = "G", health = 80, action = "grenade", damage = 30 }
"""

BOARD = """
rows = 5
cols = 5
soldiers = [
  { player = 1, kind = "Grenadier", at = [0, 2] }, { player = 1, kind = "FootSoldier", at = [0, 1] },
  { player = 2, kind = "Grenadier", at = [4, 2] }, { player = 2, kind = "FootSoldier", at = [4, 3] },
]
"""

GAME = skirmish.GAME.variant(grenade, numbers=NUMBERS, files=[BOARD])
