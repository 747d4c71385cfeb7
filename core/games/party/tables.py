"""The rule numbers, and the values that follow from a character's class, level, stats and items."""

from typing import NamedTuple

from fourheroes.core.files.numbers import keep_latest
from fourheroes.events.party import STATS, Class, Item, Numbers, Skill, Stats
from fourheroes.projections.games.party.state import Character

ATTACK = "attack"
RANGED_STAT = {"ranger": "dex", "mage": "int"}
_CACHE_SIZE = 1024
"""The most entries in the cache of characters' actions."""

_PRECISION = 10**6
"""Ratios are compared as whole numbers of millionths, because the rules use no floats."""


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
    is_attack: bool = True


class RuleTables:
    """The campaign's rule numbers, arranged as lookup tables."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self.classes = {row.name: row for row in numbers.classes}
        self.items = {row.name: row for row in numbers.items}
        self._cached_actions: dict[tuple[object, ...], tuple[Action, ...]] = {}

    def scale_to_level(self, amount: int, level: int) -> int:
        """Return the amount after it has grown by `growth` percent for each level above the first."""
        levels_gained = level - 1
        scaled: int = amount * (100 + self.numbers.growth) ** levels_gained // 100**levels_gained
        return scaled

    def worn_items(self, unit: Character) -> list[Item]:
        return [self.items[name] for name in unit.items]

    def stat(self, unit: Character, stat: str) -> int:
        """Return a unit's stat, with the bonuses of its items."""
        value: int = getattr(unit.stats, stat)
        for item in self.worn_items(unit):
            if item.stat == stat:
                value += item.bonus
        return value

    def max_hp(self, unit: Character) -> int:
        base = self.classes[unit.kind].hp + self.numbers.hp_a_con * self.stat(unit, "con")
        return self.scale_to_level(base, unit.level)

    def max_mana(self, unit: Character) -> int:
        return self.classes[unit.kind].mana + self.numbers.mana_a_wis * self.stat(unit, "wis")

    def actions(self, unit: Character, melee: bool) -> tuple[Action, ...]:
        """Return the plain attack, and the skills of the unit's class and level."""
        # The key holds all that the actions depend on. It seldom changes during a fight.
        key = (unit.kind, unit.level, unit.items, melee, *vars(unit.stats).values())
        actions = self._cached_actions.get(key)
        if actions is None:
            if len(self._cached_actions) >= _CACHE_SIZE:
                self._cached_actions.clear()
            actions = self._cached_actions[key] = self._calculate_actions(unit, melee)
        return actions

    def _calculate_actions(self, unit: Character, melee: bool) -> tuple[Action, ...]:
        attack_stat = self.stat(unit, "str" if melee else RANGED_STAT[unit.kind])
        actions = [self._plain_attack(unit, attack_stat)]
        for skill in self.numbers.skills:
            if skill.kind == unit.kind and skill.level <= unit.level:
                actions.append(self._skill_action(unit, skill, attack_stat))
        return tuple(actions)

    def _plain_attack(self, unit: Character, attack_stat: int) -> Action:
        base = self.classes[unit.kind].attack
        return Action(
            name=ATTACK,
            effect="damage",
            mana=0,
            targets=1,
            base=base,
            from_stat=attack_stat,
            from_items=0,
            power=self.scale_to_level(base + attack_stat, unit.level),
        )

    def _skill_action(self, unit: Character, skill: Skill, attack_stat: int) -> Action:
        stat = attack_stat if skill.is_attack else self.stat(unit, "wis")
        from_stat = stat * skill.scale // 100
        from_items = sum(item.bonus for item in self.worn_items(unit) if item.skill == skill.name)
        return Action(
            name=skill.name,
            effect=skill.effect,
            mana=skill.mana,
            targets=skill.targets,
            base=skill.base,
            from_stat=from_stat,
            from_items=from_items,
            power=self.scale_to_level(skill.base + from_stat + from_items, unit.level),
            is_attack=skill.is_attack,
        )

    def total_points(self, level: int) -> int:
        """Return all the points that a member of this level has been given, spent or not."""
        return self.numbers.first_points + self.numbers.points_a_level * (level - 1)

    def xp_to_reach(self, level: int) -> int:
        return self.numbers.xp_a_level * level * (level - 1) // 2

    def cost(self, kind: str, stat: str) -> int:
        """Return the points that a class pays to raise a stat by 1."""
        cost: int = getattr(self.classes[kind].costs, stat)
        return cost

    def total_cost(self, kind: str, stats: Stats) -> int:
        """Return the points that a class pays to raise all its stats from 0 to these."""
        return sum(self.cost(kind, stat) * value for stat, value in vars(stats).items())


tables_for = keep_latest(RuleTables)


def stats_after_spending(character_class: Class, stats: Stats, points: int) -> dict[str, int]:
    """Return the stats after spending as many of the points as possible, in the proportion of the class's build."""
    values = dict(vars(stats))
    costs = vars(character_class.costs)
    build = vars(character_class.build)

    def next_value_relative_to_build(stat: str) -> int:
        ratio: int = (values[stat] + 1) * _PRECISION // build[stat]
        return ratio

    while True:
        affordable = [stat for stat in STATS if build[stat] > 0 and costs[stat] <= points]
        if not affordable:
            return values
        furthest_behind = min(affordable, key=next_value_relative_to_build)
        values[furthest_behind] += 1
        points -= costs[furthest_behind]
