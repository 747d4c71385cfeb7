"""Arena's rule numbers, arranged as lookup tables."""

from itertools import product
from operator import itemgetter
from typing import NamedTuple

from fourheroes.core.files.numbers import keep_latest
from fourheroes.core.games.arena.arithmetic import NONE, pct, shift_by, spell
from fourheroes.events.arena import ModifiersChanged, Numbers
from fourheroes.projections.games.arena.state import Hero

UNCHANGING = 100
"""A modifier that starts at this percentage never changes."""

FirstPercents = tuple[int | None, ...]
"""A class's modifiers at the start. None stands for an ability that is never used on that class."""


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
            for kind in self.heroes
        }
        self.specials = numbers.specials
        self.experience = numbers.experience
        self.abilities_of = {row.name: [self.abilities[name] for name in row.ability_names] for row in numbers.heroes}
        slots = {kind: list(product(row.ability_names, self.heroes)) for kind, row in self.heroes.items()}
        self._slot_of = {(kind, *slot): place for kind in slots for place, slot in enumerate(slots[kind])}
        """For a class, one of its abilities and a victim's class: the place of that modifier among a hero's."""

        self._first_percents: dict[str, FirstPercents] = {
            kind: tuple(self.first_percent(ability, victim) for ability, victim in slots[kind]) for kind in slots
        }
        self._unchanging = {
            kind: [slot for slot, percent in enumerate(percents) if percent == UNCHANGING]
            for kind, percents in self._first_percents.items()
        }

    def first_percent(self, ability: str, victim: str) -> int | None:
        if self.abilities[ability].behaviour_name == "deflect" and self.deflects(victim):
            return None
        return self.abilities[ability].first_modifier(victim)

    def deflects(self, kind: str) -> bool:
        return any(ability.behaviour_name == "deflect" for ability in self.abilities_of[kind])

    def max_hp(self, kind: str, level: int) -> int:
        return self.heroes[kind].hp + self.heroes[kind].hp_per_level * level

    def xp_to_leave(self, level: int) -> int:
        return self.experience.first_level + self.experience.per_level * level

    def base(self, ability: str, level: int) -> int:
        return self.abilities[ability].base + self.abilities[ability].per_level * level

    def execute_limit(self, level: int) -> int:
        """Return the percentage of its max HP below which an attacker of this level executes a victim."""
        specials = self.specials
        return min(specials.execute_limit_most, specials.execute_limit + specials.execute_limit_per_level * level)

    def first_modifiers(self, kind: str) -> tuple[str, ...]:
        return tuple(NONE if percent is None else spell(pct(percent)) for percent in self._first_percents[kind])

    def modifier(self, attacker: Hero, ability: str, victim: Hero) -> str:
        return attacker.modifiers[self._slot_of[attacker.kind, ability, victim.kind]]

    def change_modifiers(self, hero: Hero, percent: int, source: str, cause: int) -> ModifiersChanged:
        modifiers: tuple[str, ...] = itemgetter(*hero.modifiers)(shift_by(percent))
        for slot in self._unchanging[hero.kind]:
            modifiers = (*modifiers[:slot], hero.modifiers[slot], *modifiers[slot + 1 :])
        return ModifiersChanged(hero.id, source, percent, modifiers, cause=cause)


tables_for = keep_latest(RuleTables)
"""Returns the tables for some rule numbers. The latest result is cached, because every round needs the same tables."""
