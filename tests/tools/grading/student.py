"""Arena as a student would write it from the rule book, sharing no code with fourheroes.

    python student.py QUIRKS INPUT OUTPUT

A `-` stands for the standard input or output.
QUIRKS is `none`, or names with commas between them. A name is that of a planted bug, or of one of the OTHER_READINGS:
a choice that a correct program may make where the exercise leaves a point open. `otherwise` stands for all of those.
"""

import math
import struct
import sys

OTHER_READINGS = [
    "bold-loss-rounded-up",
    "careful-gain-rounded",
    "crowds-crash",
    "dying-heroes-move",
    "effects-add-up",
    "execute-by-the-victims-level",
    "execution-in-deflect",
    "halves-rounded-down",
    "halves-rounded-up",
    "levels-after-all-fights",
    "negative-damage-heals",
    "off-the-map-crashes",
    "revival-ends-effect",
    "small-angels-pass-the-max",
    "strategy-limits-rounded",
    "terrain-not-rounded",
    "wizards-end-effects",
]

QUIRKS = set(sys.argv[1].split(","))
if "otherwise" in QUIRKS:
    QUIRKS |= set(OTHER_READINGS)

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

if "wrong-race-modifier" in QUIRKS:
    VERSUS["R"][1][1] = 125
if "wrong-angel-hp" in QUIRKS:
    ANGEL_HP["Dracula"][2] = -30
if "wrong-angel-modifier" in QUIRKS:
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
        return -int(-number) if "negative-damage-heals" in QUIRKS else 0
    if "damage-truncated" in QUIRKS:
        return int(number)
    if "halves-rounded-down" in QUIRKS:
        return int(number + 0.481)
    return int(number + (0.519 if "halves-rounded-up" in QUIRKS else 0.5))


def after_terrain(number):
    return number if "terrain-not-rounded" in QUIRKS else rounded(number)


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
                if first != 100 or "fixed-modifier-changes" in QUIRKS:
                    ability[column] = single(ability[column] + share(percent))

    def use_strategy(self):
        bold, loss, more, careful, gain, less = STRATEGIES[self.kind]
        high, low = self.max_hp() / bold, self.max_hp() / careful
        if "strategy-limits-rounded" in QUIRKS:
            high, low = int(high), int(low)
        if low < self.hp < high or ("bold-on-the-limit" in QUIRKS and self.hp == low):
            self.hp -= math.ceil(self.hp / loss) if "bold-loss-rounded-up" in QUIRKS else self.hp // loss
            self.change_modifiers(more)
        elif self.hp < low:
            self.hp += int(self.hp / gain + 0.5) if "careful-gain-rounded" in QUIRKS else self.hp // gain
            self.change_modifiers(less)

    def take_turn(self, move, terrain):
        held = False
        if self.effect:
            damage, rounds, held, source = self.effect
            self.hp -= damage
            self.effect = (damage, rounds - 1, held, source) if rounds > 1 else None
            if self.hp <= 0 and "effect-death-reported" in QUIRKS:
                lines.append(f"Player {self.name} was killed by an angel")
            if self.hp <= 0 and "dying-heroes-move" not in QUIRKS:
                return
        if not held or "strategy-while-held" in QUIRKS:
            self.use_strategy()
        if not held:
            row, col = self.cell[0] + STEPS[move][0], self.cell[1] + STEPS[move][1]
            if 0 <= row < len(terrain) and 0 <= col < len(terrain[0]):
                self.cell = row, col
            elif "off-the-map-crashes" in QUIRKS:
                raise IndexError("off the map")

    def gain_xp(self, amount):
        self.xp += amount
        while self.xp >= 250 + 50 * self.level:
            self.level += 1
            lines.append(f"{self.name} reached level {self.level}")
            if self.hp > 0 or "level-up-revives" in QUIRKS:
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
        every = 2 if "critical-every-second" in QUIRKS else 3
        critical = 1.5 if self.kind == "R" and self.backstabs % every == 0 and ground == "W" else 1
        land = self.land(ground)
        return [after_terrain(times(bases[0], critical, land)), after_terrain(times(bases[1], land))]

    def executes(self, victim):
        limit = min(40, 20 + (victim.level if "execute-by-the-victims-level" in QUIRKS else self.level))
        return self.kind == "K" and 100 * victim.hp < limit * victim.max_hp() and "no-execution" not in QUIRKS

    def attack(self, victim, ground):
        """Return the damage, and the effect that the victim is left with."""
        first, second = (ability[victim.column] for ability in self.modifiers)
        if self.kind == "W":
            basis = min(times(share(30), victim.max_hp()), victim.hp)
            damage = rounded(times(share(20 + 5 * self.level), self.land(ground), first, basis))
            if victim.kind != "W":
                deflect = 35 + 2 * self.level if "deflect-uncapped" in QUIRKS else min(70, 35 + 2 * self.level)
                taken = victim.raws(ground)
                if "execution-in-deflect" in QUIRKS and victim.executes(self):
                    taken[0] = self.hp
                damage += rounded(times(share(deflect), self.land(ground), second, sum(taken)))
            return damage, None if "wizards-end-effects" in QUIRKS else victim.effect
        raws = self.raws(ground)
        one, two = rounded(times(raws[0], first)), rounded(times(raws[1], second))
        if self.kind == "K":
            return (victim.hp if self.executes(victim) else one) + two, (0, 1, True, "K")
        if self.kind == "P":
            burn = rounded(times(after_terrain(times(50 + 30 * self.level, self.land(ground))), second))
            return one + two, (burn, 3 if "ignite-a-round-too-long" in QUIRKS else 2, False, "P")
        in_woods = 5 if "paralysis-a-round-too-short" in QUIRKS else 6
        return one + two, (two, in_woods if ground == "W" else 3, True, "R")


def combined(old, new):
    if "effects-add-up" in QUIRKS and old and new and old[3] != new[3]:
        return old[0] + new[0], max(old[1], new[1]), old[2] or new[2], new[3]
    return new


def fight(low, high, ground):
    """Play a fight, and return each killer with the XP that it is to gain."""
    (to_high, high_effect), (to_low, low_effect) = low.attack(high, ground), high.attack(low, ground)
    low.hp, low.effect, low.backstabs = low.hp - to_low, combined(low.effect, low_effect), low.backstabs + 1
    high.hp, high.effect, high.backstabs = high.hp - to_high, combined(high.effect, high_effect), high.backstabs + 1
    rewards = []
    for killer, victim in (low, high), (high, low):
        if victim.hp <= 0:
            lines.append(f"Player {victim.name} was killed by {killer.name}")
            xp = 200 - 40 * (killer.level - victim.level)
            if killer.hp > 0 or "no-xp-after-mutual-kill" not in QUIRKS:
                rewards.append((killer, xp if "negative-xp" in QUIRKS else max(0, xp)))
    return rewards


def visit(angel, hero):
    lines.append(f"{angel} {'hit' if angel in ('DarkAngel', 'Dracula', 'TheDoomer') else 'helped'} {hero.name}")
    if angel in ANGEL_MODIFIERS:
        hero.change_modifiers(ANGEL_MODIFIERS[angel][hero.column])
    if angel in ANGEL_HP:
        hero.hp += ANGEL_HP[angel][hero.column]
        passes = "small-angels-pass-the-max" in QUIRKS and angel in ("GoodBoy", "SmallAngel")
        if not passes and "hp-above-max" not in QUIRKS:
            hero.hp = min(hero.hp, hero.max_hp())
    if angel == "TheDoomer":
        hero.hp = 0
    if angel == "Spawner":
        hero.hp = REVIVAL_HP[hero.column]
        lines.append(f"Player {hero.name} was brought to life by an angel")
        if "revival-ends-effect" in QUIRKS:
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
        if "crowds-crash" in QUIRKS and any(len(here) > 2 for here in cells.values()):
            raise ValueError("three heroes on a cell")
        pairs = [pair for here in cells.values() for pair in zip(here[::2], here[1::2], strict=False)]
        rewards = []
        for low, high in sorted(pairs, key=lambda pair: heroes.index(pair[0])):
            row, col = low.cell[::-1] if "rows-and-columns-swapped" in QUIRKS else low.cell
            rewards += fight(low, high, terrain[row][col])
            while rewards and "levels-after-all-fights" not in QUIRKS:
                Hero.gain_xp(*rewards.pop(0))
        for killer, xp in rewards:
            killer.gain_xp(xp)
        for _ in range(int(next(words))):
            angel, row, col = next(words).split(",")
            lines.append(f"Angel {angel} was spawned at {row} {col}")
            for hero in heroes:
                is_due = (hero.hp <= 0) == (angel == "Spawner") or (angel == "LifeGiver" and "dead-visited" in QUIRKS)
                if hero.cell == (int(row), int(col)) and is_due:
                    visit(angel, hero)
        lines.append("")
    lines.append("~~ Results ~~")
    for hero in heroes:
        figures = f"{hero.level} {hero.xp} {hero.hp} {hero.cell[0]} {hero.cell[1]}" if hero.hp > 0 else "dead"
        lines.append(f"{hero.kind} {figures}")


def output_for(scenario):
    lines.clear()
    play(iter(scenario.split()))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    with sys.stdin if sys.argv[2] == "-" else open(sys.argv[2]) as given:
        text = output_for(given.read())
    with sys.stdout if sys.argv[3] == "-" else open(sys.argv[3], "w") as written:
        written.write(text)
