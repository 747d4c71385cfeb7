"""Arena's rule numbers, arranged as lookup tables."""

from operator import itemgetter
from typing import NamedTuple

from fourheroes.core.files.numbers import keep_latest
from fourheroes.core.games.arena.arithmetic import NONE, pct, shift_by, spell
from fourheroes.events.arena import CLASSES, ModifiersChanged, Numbers
from fourheroes.projections.games.arena.state import Hero

ABILITIES = {
    "Knight": ("Execute", "Slam"),
    "Pyromancer": ("Fireblast", "Ignite"),
    "Rogue": ("Backstab", "Paralysis"),
    "Wizard": ("Drain", "Deflect"),
}
UNCHANGING = 100
"""A modifier that starts at this percentage never changes."""

_SLOTS = {
    kind: [(ability, victim) for ability in pair for victim in CLASSES.values()] for kind, pair in ABILITIES.items()
}
"""For each class, the ability and the victim's class of each of a hero's eight modifiers."""

_SLOT_OF = {slot: place for slots in _SLOTS.values() for place, slot in enumerate(slots)}

FirstPercents = tuple[int | None, ...]
"""A class's eight modifiers at the start. None stands for an ability that is never used on that class."""


class Gifts(NamedTuple):
    """What one angel adds to the modifiers, the HP and the XP of one class."""

    percent: int
    hp: int
    xp: int


class RuleTables:
    def __init__(self, numbers: Numbers) -> None:
        self.heroes = {row.name: row for row in numbers.heroes}
        self.abilities = {row.name: row for row in numbers.abilities}
        self.angels = {row.name: row for row in numbers.angels}
        self.gifts = {
            (angel.name, kind): Gifts(angel.modifiers.of(kind), angel.hp.of(kind), angel.xp.of(kind))
            for angel in numbers.angels
            for kind in CLASSES.values()
        }
        self.specials = numbers.specials
        self.experience = numbers.experience
        self._first_percents: dict[str, FirstPercents] = {
            kind: tuple(self._first_percent(ability, victim) for ability, victim in slots)
            for kind, slots in _SLOTS.items()
        }
        self._unchanging = {
            kind: [slot for slot, percent in enumerate(percents) if percent == UNCHANGING]
            for kind, percents in self._first_percents.items()
        }

    def _first_percent(self, ability: str, victim: str) -> int | None:
        if ability == "Deflect" and victim == "Wizard":
            return None
        return self.abilities[ability].versus.of(victim)

    def max_hp(self, kind: str, level: int) -> int:
        return self.heroes[kind].hp + self.heroes[kind].hp_per_level * level

    def xp_to_leave(self, level: int) -> int:
        return self.experience.first_level + self.experience.per_level * level

    def base(self, ability: str, level: int) -> int:
        return self.abilities[ability].base + self.abilities[ability].per_level * level

    def execute_limit(self, level: int) -> int:
        """Return the percentage of its max HP below which a Knight of this level executes a victim."""
        specials = self.specials
        return min(specials.execute_limit_most, specials.execute_limit + specials.execute_limit_per_level * level)

    def first_modifiers(self, kind: str) -> tuple[str, ...]:
        return tuple(NONE if percent is None else spell(pct(percent)) for percent in self._first_percents[kind])

    def modifier(self, attacker: Hero, ability: str, victim: Hero) -> str:
        return attacker.modifiers[_SLOT_OF[ability, victim.kind]]

    def change_modifiers(self, hero: Hero, percent: int, source: str, cause: int) -> ModifiersChanged:
        modifiers: tuple[str, ...] = itemgetter(*hero.modifiers)(shift_by(percent))
        for slot in self._unchanging[hero.kind]:
            modifiers = (*modifiers[:slot], hero.modifiers[slot], *modifiers[slot + 1 :])
        return ModifiersChanged(hero.id, source, percent, modifiers, cause=cause)


tables_for = keep_latest(RuleTables)
"""Returns the tables for some rule numbers. The latest result is cached, because every round needs the same tables."""
