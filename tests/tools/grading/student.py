"""Arena as a student would write it from the rule book, sharing no code with fourheroes.

    python student.py QUIRK INPUT OUTPUT

QUIRK is `none`, the name of one planted bug, or `otherwise`: a correct program that chooses differently from us
wherever the exercise leaves a point open.
"""

import struct
import sys

QUIRK = sys.argv[1]
OTHERWISE = QUIRK == "otherwise"

NAMES = {"K": "Knight", "P": "Pyromancer", "R": "Rogue", "W": "Wizard"}
HP = {"K": (900, 80), "P": (500, 50), "R": (600, 40), "W": (400, 30)}
HOME = {"K": ("L", 115), "P": ("V", 125), "R": ("W", 115), "W": ("D", 110)}
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1), "_": (0, 0)}

# Each class's two abilities, against K, P, R and W.
VERSUS = {
    "K": [[100, 110, 115, 80], [120, 90, 80, 105]],
    "P": [[120, 90, 80, 105], [120, 90, 80, 105]],
    "R": [[90, 125, 120, 125], [80, 120, 90, 125]],
    "W": [[120, 90, 80, 105], [140, 130, 120, 0]],
}
# The bold limit, loss and change of modifiers; then the careful limit, gain and change.
STRATEGIES = {
    "K": (2, 5, 50, 3, 4, -20),
    "P": (3, 4, 70, 4, 3, -30),
    "R": (5, 7, 40, 7, 2, -10),
    "W": (2, 10, 60, 4, 5, -20),
}
ANGEL_MODIFIERS = {
    "DamageAngel": [15, 20, 30, 40],
    "Dracula": [-20, -30, -10, -40],
    "GoodBoy": [40, 50, 40, 30],
    "LevelUpAngel": [10, 20, 15, 25],
    "SmallAngel": [10, 15, 5, 10],
}
ANGEL_HP = {
    "DarkAngel": [-40, -30, -10, -20],
    "Dracula": [-60, -40, -35, -20],
    "GoodBoy": [20, 30, 40, 50],
    "LifeGiver": [100, 80, 90, 120],
    "SmallAngel": [10, 15, 20, 25],
}
REVIVAL_HP, ANGEL_XP = [200, 150, 180, 120], [45, 50, 40, 60]

if QUIRK == "wrong-race-modifier":
    VERSUS["R"][1][1] = 125
if QUIRK == "wrong-angel-hp":
    ANGEL_HP["Dracula"][2] = -30
if QUIRK == "wrong-angel-modifier":
    ANGEL_MODIFIERS["SmallAngel"][3] = 15

lines = []


def single(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def times(*factors):
    result = factors[0]
    for factor in factors[1:]:
        result = single(result * factor)
    return result


def share(percent):
    return single(percent / 100)


def rounded(number):
    if number < 0:
        return -int(-number) if OTHERWISE else 0
    return int(number) if QUIRK == "damage-truncated" else int(number + 0.5)


def part(hp, divisor):
    return int(hp / divisor + 0.5) if QUIRK == "strategy-rounded" else hp // divisor


class Hero:
    def __init__(self, number, kind, row, col):
        self.kind, self.column, self.name = kind, "KPRW".index(kind), f"{NAMES[kind]} {number}"
        self.cell = int(row), int(col)
        self.level = self.xp = self.backstabs = 0
        self.hp = self.max_hp()
        self.modifiers = [[share(percent) for percent in ability] for ability in VERSUS[kind]]
        self.effect = None

    def max_hp(self):
        return HP[self.kind][0] + HP[self.kind][1] * self.level

    def change_modifiers(self, percent):
        for ability, firsts in zip(self.modifiers, VERSUS[self.kind], strict=True):
            for column, first in enumerate(firsts):
                if first != 100 or QUIRK == "fixed-modifier-changes":
                    ability[column] = single(ability[column] + share(percent))

    def use_strategy(self):
        bold, loss, more, careful, gain, less = STRATEGIES[self.kind]
        high, low = self.max_hp() / bold, self.max_hp() / careful
        if OTHERWISE:
            high, low = int(high), int(low)
        if low < self.hp < high or (QUIRK == "bold-on-the-limit" and self.hp == low):
            self.hp -= part(self.hp, loss)
            self.change_modifiers(more)
        elif self.hp < low:
            self.hp += part(self.hp, gain)
            self.change_modifiers(less)

    def take_turn(self, move, terrain):
        held = False
        if self.effect:
            damage, rounds, held = self.effect
            self.hp -= damage
            self.effect = (damage, rounds - 1, held) if rounds > 1 else None
            if self.hp <= 0 and not OTHERWISE:
                if QUIRK == "effect-death-reported":
                    lines.append(f"Player {self.name} was killed by an angel")
                return
        if not held or QUIRK == "strategy-while-held":
            self.use_strategy()
        if not held:
            self.cell = self.cell[0] + STEPS[move][0], self.cell[1] + STEPS[move][1]
            if not (0 <= self.cell[0] < len(terrain) and 0 <= self.cell[1] < len(terrain[0])):
                raise IndexError("off the map")

    def gain_xp(self, amount):
        self.xp += amount
        while self.xp >= 250 + 50 * self.level:
            self.level += 1
            lines.append(f"{self.name} reached level {self.level}")
            if self.hp > 0 or QUIRK == "level-up-revives":
                self.hp = self.max_hp()

    def land(self, ground):
        return share(HOME[self.kind][1]) if ground == HOME[self.kind][0] else 1

    def raws(self, ground):
        level = self.level
        bases = {
            "K": (200 + 30 * level, 100 + 40 * level),
            "P": (350 + 50 * level, 150 + 20 * level),
            "R": (200 + 20 * level, 40 + 10 * level),
        }[self.kind]
        every = 2 if QUIRK == "critical-every-second" else 3
        critical = 1.5 if self.kind == "R" and self.backstabs % every == 0 and ground == "W" else 1
        return [rounded(times(bases[0], critical, self.land(ground))), rounded(times(bases[1], self.land(ground)))]

    def attack(self, victim, ground):
        """Return the damage, and the effect that the victim is left with."""
        first, second = (ability[victim.column] for ability in self.modifiers)
        if self.kind == "W":
            basis = min(times(share(30), victim.max_hp()), victim.hp)
            damage = rounded(times(share(20 + 5 * self.level), self.land(ground), first, basis))
            if victim.kind != "W":
                deflect = 35 + 2 * self.level if QUIRK == "deflect-uncapped" else min(70, 35 + 2 * self.level)
                damage += rounded(times(share(deflect), self.land(ground), second, sum(victim.raws(ground))))
            return damage, None if OTHERWISE else victim.effect
        raws = self.raws(ground)
        one, two = rounded(times(raws[0], first)), rounded(times(raws[1], second))
        if self.kind == "K":
            limit = min(40, 20 + (victim.level if OTHERWISE else self.level))
            if 100 * victim.hp < limit * victim.max_hp() and QUIRK != "no-execution":
                one = victim.hp
            return one + two, (0, 1, True)
        if self.kind == "P":
            burn = rounded(times(rounded(times(50 + 30 * self.level, self.land(ground))), second))
            return one + two, (burn, 3 if QUIRK == "ignite-a-round-too-long" else 2, False)
        in_woods = 5 if QUIRK == "paralysis-a-round-too-short" else 6
        return one + two, (two, in_woods if ground == "W" else 3, True)


def fight(low, high, ground):
    (to_high, high_effect), (to_low, low_effect) = low.attack(high, ground), high.attack(low, ground)
    low.hp, low.effect, low.backstabs = low.hp - to_low, low_effect, low.backstabs + 1
    high.hp, high.effect, high.backstabs = high.hp - to_high, high_effect, high.backstabs + 1
    rewards = []
    for killer, victim in (low, high), (high, low):
        if victim.hp <= 0:
            lines.append(f"Player {victim.name} was killed by {killer.name}")
            xp = 200 - 40 * (killer.level - victim.level)
            if killer.hp > 0 or QUIRK != "no-xp-after-mutual-kill":
                rewards.append((killer, xp if QUIRK == "negative-xp" else max(0, xp)))
    for killer, xp in rewards:
        killer.gain_xp(xp)


def visit(angel, hero):
    lines.append(f"{angel} {'hit' if angel in ('DarkAngel', 'Dracula', 'TheDoomer') else 'helped'} {hero.name}")
    if angel in ANGEL_MODIFIERS:
        hero.change_modifiers(ANGEL_MODIFIERS[angel][hero.column])
    if angel in ANGEL_HP:
        hero.hp += ANGEL_HP[angel][hero.column]
        if QUIRK != "hp-above-max":
            hero.hp = min(hero.hp, hero.max_hp())
    if angel == "TheDoomer":
        hero.hp = 0
    if angel == "Spawner":
        hero.hp = REVIVAL_HP[hero.column]
        lines.append(f"Player {hero.name} was brought to life by an angel")
        if QUIRK == "revival-ends-effect":
            hero.effect = None
    if angel == "XPAngel":
        hero.gain_xp(ANGEL_XP[hero.column])
    if angel == "LevelUpAngel":
        hero.gain_xp(250 + 50 * hero.level - hero.xp)
    if hero.hp <= 0:
        lines.append(f"Player {hero.name} was killed by an angel")


def play(words):
    rows, _ = int(next(words)), next(words)
    terrain = [next(words) for _ in range(rows)]
    heroes = [Hero(number, next(words), next(words), next(words)) for number in range(int(next(words)))]
    rounds = [next(words) for _ in range(int(next(words)))]
    for number, moves in enumerate(rounds, 1):
        lines.append(f"~~ Round {number} ~~")
        for hero, move in zip(heroes, moves, strict=True):
            if hero.hp > 0:
                hero.take_turn(move, terrain)
        cells = {}
        for hero in heroes:
            if hero.hp > 0:
                cells.setdefault(hero.cell, []).append(hero)
        for (row, col), here in cells.items():
            if len(here) > 1:
                low, high = here
                fight(low, high, terrain[row][col])
        for _ in range(int(next(words))):
            angel, row, col = next(words).split(",")
            lines.append(f"Angel {angel} was spawned at {row} {col}")
            for hero in heroes:
                is_due = (hero.hp <= 0) == (angel == "Spawner") or (QUIRK, angel) == ("dead-visited", "LifeGiver")
                if hero.cell == (int(row), int(col)) and is_due:
                    visit(angel, hero)
        lines.append("")
    lines.append("~~ Results ~~")
    for hero in heroes:
        figures = f"{hero.level} {hero.xp} {hero.hp} {hero.cell[0]} {hero.cell[1]}" if hero.hp > 0 else "dead"
        lines.append(f"{hero.kind} {figures}")


with open(sys.argv[2]) as scenario:
    play(iter(scenario.read().split()))
with open(sys.argv[3], "w") as output:
    output.write("\n".join(lines) + "\n")
