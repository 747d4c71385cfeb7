"""Nations with an Indian defender who shares every blow with its attacker: fourheroes play thorn_monk.py"""

from fourheroes.core import Flow
from fourheroes.core.games import nations


def half(clash: nations.Clash, damage: int) -> int:
    return (damage + 1) // 2


@nations.power("Takes half of every blow, and its attacker takes the other half.", when="struck", damage_taken=half)
def share_the_blow(clash: nations.Clash) -> Flow:
    usual_damage = clash.kinds[clash.attacker.kind].damage.to(clash.defending_nation)
    yield from clash.strike_back(usual_damage // 2)


NUMBERS = """
[warriors.MongeThorn]
nation = "India"
queue = "defenders"
energy = 80
power = "share_the_blow"
"""

JAPAN = "Japan\nAttackers\nSamurai\nNinja\nSamurai\nDefenders\nTan tan\nTan tan\n"
INDIA = "India\nAttackers\nSeak\nSeak\nDefenders\nMonge Thorn\nMonge Leaf\nMonge Thorn\n"

GAME = nations.GAME.variant(share_the_blow, numbers=NUMBERS, files=[JAPAN, INDIA])
