"""A character's figures, worked out from its class, level, stats and items."""

from typing import NamedTuple

from fourheroes.events.party import STATS, Class, Numbers, Stats
from fourheroes.projections.party.state import Character

ATTACK = "attack"
RANGED_STAT = {"ranger": "dex", "mage": "int"}


class Action(NamedTuple):
    """The plain attack or a skill, as one character would use it."""

    name: str
    effect: str
    mana: int
    targets: int
    base: int
    from_stat: int
    from_items: int
    power: int


class Sheet:
    """The campaign's numbers, arranged for the rules to look up."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self.classes = {row.name: row for row in numbers.classes}
        self.items = {row.name: row for row in numbers.items}

    def grown(self, amount: int, level: int) -> int:
        grown: int = amount * (100 + self.numbers.growth) ** (level - 1) // 100 ** (level - 1)
        return grown

    def stat(self, unit: Character, stat: str) -> int:
        own: int = getattr(unit.stats, stat)
        return own + sum(self.items[item].bonus for item in unit.items if self.items[item].stat == stat)

    def max_hp(self, unit: Character) -> int:
        return self.grown(self.classes[unit.kind].hp + self.numbers.hp_a_con * self.stat(unit, "con"), unit.level)

    def max_mana(self, unit: Character) -> int:
        return self.classes[unit.kind].mana + self.numbers.mana_a_wis * self.stat(unit, "wis")

    def actions(self, unit: Character, melee: bool) -> list[Action]:
        """The attack, and the skills of the unit's class and level. Only these can gain from a skill item."""
        attack_stat = self.stat(unit, "str" if melee else RANGED_STAT[unit.kind])
        base = self.classes[unit.kind].attack
        actions = [Action(ATTACK, "damage", 0, 1, base, attack_stat, 0, self.grown(base + attack_stat, unit.level))]
        for skill in self.numbers.skills:
            if skill.kind == unit.kind and skill.level <= unit.level:
                from_stat = (attack_stat if skill.effect == "damage" else self.stat(unit, "wis")) * skill.scale // 100
                from_items = sum(self.items[item].bonus for item in unit.items if self.items[item].skill == skill.name)
                parts = skill.base, from_stat, from_items
                power = self.grown(sum(parts), unit.level)
                actions.append(Action(skill.name, skill.effect, skill.mana, skill.targets, *parts, power))
        return actions

    def points_by(self, level: int) -> int:
        return self.numbers.first_points + self.numbers.points_a_level * (level - 1)

    def xp_to_reach(self, level: int) -> int:
        return self.numbers.xp_a_level * level * (level - 1) // 2

    def cost(self, kind: str, stat: str) -> int:
        cost: int = getattr(self.classes[kind].costs, stat)
        return cost

    def price(self, kind: str, stats: Stats) -> int:
        return sum(self.cost(kind, stat) * value for stat, value in vars(stats).items())


def bought(row: Class, stats: Stats, points: int) -> dict[str, int]:
    """The stats after spending points in the proportion of a class's build, as far as they go."""
    values, costs, build = dict(vars(stats)), vars(row.costs), vars(row.build)
    while wanted := [stat for stat in STATS if build[stat] and costs[stat] <= points]:
        stat = min(wanted, key=lambda each: (values[each] + 1) * 10**6 // build[each])
        values[stat] += 1
        points -= costs[stat]
    return values
