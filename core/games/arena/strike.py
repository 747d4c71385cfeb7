"""What an ability gets to work with: one hero's attack on its opponent, and the parts that abilities are made of."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import islice

import attrs

from fourheroes.core import Behaviours, Flow
from fourheroes.core.games.arena.arithmetic import damage, flat, pct, read, spell
from fourheroes.core.games.arena.tables import RuleTables
from fourheroes.events import Event
from fourheroes.events.arena import Ability, AbilityHit, EffectApplied, HpChanged
from fourheroes.projections.games.arena.state import Hero

LONGEST_PREVIEW = 20
"""A preview changes no HP, so an ability that hits until its victim is dead would never end without this limit."""


@attrs.define
class Blow:
    """The damage of one ability, before it is dealt. The fields mean the same as those of `AbilityHit`."""

    base: int
    bonus: int
    modifier: str
    damage: int
    raw: int | None = None
    basis: str | None = None
    special: str | None = None


@attrs.define
class Strike:
    """One hero's attack on its opponent in a fight. The function of an ability receives this object.

    It is created before the fight, so that it can keep some facts from that time.

    Fields:
        attacker: The hero that uses the ability.
        victim: The hero that is attacked.
        terrain: The terrain of the cell on which they fight.
        ability: The rule numbers of the ability that is being used.
        victim_hp: The victim's HP before the fight.
        earlier_fights: The number of fights that the attacker has had before this one.
        reply: The opponent's attack in the same fight, or None.
    """

    tables: RuleTables
    behaviours: Behaviours
    attacker: Hero
    victim: Hero
    terrain: str
    victim_hp: int = attrs.field(init=False)
    earlier_fights: int = attrs.field(init=False)
    ability: Ability = attrs.field(init=False)
    cause: int = attrs.field(init=False, default=0)
    fatal_hit: int | None = attrs.field(init=False, default=None)
    reply: "Strike | None" = attrs.field(init=False, default=None)

    def __attrs_post_init__(self) -> None:
        self.victim_hp, self.earlier_fights = self.victim.hp, self.attacker.fights

    @property
    def base(self) -> int:
        """The base damage of the ability at the attacker's level."""
        return self.ability.base + self.ability.per_level * self.attacker.level

    def flat(self, critical: int = 100) -> Blow:
        """Return an ordinary blow, whose damage is the `base` with the terrain bonus and the modifier applied.

        `critical` is a percentage of the base, such as 150 for a critical hit. Pass the blow to `deal`.
        """
        bonus, modifier = self._bonus(), self._modifier()
        raw, dealt = flat(self.base, critical, bonus, modifier)
        return Blow(self.base, bonus, modifier, dealt, raw)

    def share(self, percent: int, basis: float) -> Blow:
        """Return a blow whose damage is `percent` of `basis`, with the terrain bonus and the modifier applied."""
        bonus, modifier = self._bonus(), self._modifier()
        dealt = damage(pct(percent), pct(100 + bonus), read(modifier), basis)
        return Blow(percent, bonus, modifier, dealt, basis=spell(basis))

    def deal(self, blow: Blow) -> Generator[Event, int, int]:
        """Yield the `AbilityHit` for a blow, and return its `seq`. Use it as `hit = yield from strike.deal(blow)`.

        A hero dies only after both heroes have attacked.
        """
        victim, was_standing = self.victim, self.victim.hp > 0
        hit = yield AbilityHit(
            self.attacker.id,
            victim.id,
            self.ability.name,
            blow.base,
            blow.bonus,
            blow.raw,
            blow.basis,
            blow.modifier,
            blow.special,
            blow.damage,
            victim.hp - blow.damage,
            cause=self.cause,
        )
        if was_standing and victim.hp <= 0:
            self.fatal_hit = hit
        return hit

    def linger(self, hit: int, rounds: int, base: int = 0, damage: int = 0, holds: bool = False) -> Flow:
        """Yield the event that leaves a lingering effect on the victim, in place of any effect that it already has.

        `hit` is the `seq` that `deal` has returned. The effect lasts for `rounds` rounds, and deals `damage` in each.
        With `holds`, the victim cannot move during that time.
        """
        yield EffectApplied(self.victim.id, self.attacker.id, self.ability.name, base, damage, rounds, holds, cause=hit)

    def heal(self, hit: int, amount: int) -> Flow:
        """Yield the event that gives the attacker `amount` HP, up to its maximum.

        `hit` is the `seq` that `deal` has returned. The healing can save the attacker from a blow that it has already
        taken in this fight.
        """
        change = min(amount, self.attacker.max_hp - self.attacker.hp)
        yield HpChanged(self.attacker.id, self.ability.name, change, self.attacker.hp + change, cause=hit)

    def blows_taken(self) -> list[AbilityHit]:
        """Return the hits that the opponent deals in this fight. Within a preview there are none."""
        return [] if self.reply is None else self.reply.preview()

    def use_abilities(self) -> Flow:
        for ability in self.tables.abilities_of[self.attacker.kind]:
            self.ability = ability
            yield from self.behaviours.find("ability", ability.behaviour_name).rule(self)

    def preview(self, reply: "Strike | None" = None) -> list[AbilityHit]:
        """Return the hits that this attack would deal. Their events are not applied, so nothing changes."""
        strike = Strike(self.tables, self.behaviours, self.attacker, self.victim, self.terrain)
        strike.victim_hp, strike.earlier_fights, strike.reply = self.victim_hp, self.earlier_fights, reply
        events = islice(_unapplied(strike.use_abilities()), LONGEST_PREVIEW)
        return [event for event in events if isinstance(event, AbilityHit)]

    def _bonus(self) -> int:
        hero_class = self.tables.heroes[self.attacker.kind]
        return hero_class.home_bonus if hero_class.home == self.terrain else 0

    def _modifier(self) -> str:
        return self.tables.modifier(self.attacker, self.ability.name, self.victim)


def _unapplied(flow: Flow) -> Iterator[Event]:
    with suppress(StopIteration):
        yield next(flow)
        while True:
            yield flow.send(0)
