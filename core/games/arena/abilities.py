"""The eight abilities. Each calculates what a hero would do to its opponent, from the state before the fight."""

from collections.abc import Callable

import attrs

from fourheroes.core.games.arena.arithmetic import damage, flat, pct, product, read, spell
from fourheroes.core.games.arena.tables import ABILITIES, RuleTables
from fourheroes.projections.games.arena.state import Hero


@attrs.define
class Lingering:
    """An effect that stays on the victim for some rounds. If it `holds`, the victim cannot move or use a strategy."""

    base: int
    damage: int
    rounds: int
    holds: bool


@attrs.define
class Blow:
    """The result of one ability, before it is applied. The fields mean the same as those of `AbilityHit`."""

    ability: str
    base: int
    bonus: int
    modifier: str
    damage: int
    raw: int | None = None
    basis: str | None = None
    special: str | None = None
    lingering: Lingering | None = None


@attrs.define
class Strike:
    """One hero's attack on its opponent in a fight."""

    tables: RuleTables
    attacker: Hero
    victim: Hero
    terrain: str

    def blows(self) -> list[Blow]:
        blows = [_RULES[ability](self) for ability in ABILITIES[self.attacker.kind]]
        return [blow for blow in blows if blow is not None]

    def bonus(self) -> int:
        hero_class = self.tables.heroes[self.attacker.kind]
        return hero_class.home_bonus if hero_class.home == self.terrain else 0

    def flat(self, ability: str, critical: int = 100) -> Blow:
        base, bonus = self.tables.base(ability, self.attacker.level), self.bonus()
        modifier = self.tables.modifier(self.attacker, ability, self.victim)
        raw, dealt = flat(base, critical, bonus, modifier)
        return Blow(ability, base, bonus, modifier, dealt, raw)

    def share(self, ability: str, percent: int, basis: float) -> Blow:
        bonus, modifier = self.bonus(), self.tables.modifier(self.attacker, ability, self.victim)
        dealt = damage(pct(percent), pct(100 + bonus), read(modifier), basis)
        return Blow(ability, percent, bonus, modifier, dealt, basis=spell(basis))


def fireblast(strike: Strike) -> Blow:
    return strike.flat("Fireblast")


def ignite(strike: Strike) -> Blow:
    blow, specials = strike.flat("Ignite"), strike.tables.specials
    base = specials.ignite_lingering + specials.ignite_lingering_per_level * strike.attacker.level
    _, burn = flat(base, 100, blow.bonus, blow.modifier)
    blow.lingering = Lingering(base, burn, specials.ignite_rounds, holds=False)
    return blow


def execute(strike: Strike) -> Blow:
    blow, victim = strike.flat("Execute"), strike.victim
    if 100 * victim.hp < strike.tables.execute_limit(strike.attacker.level) * victim.max_hp:
        blow.damage, blow.special = victim.hp, "execution"
    return blow


def slam(strike: Strike) -> Blow:
    blow = strike.flat("Slam")
    blow.lingering = Lingering(0, 0, strike.tables.specials.slam_rounds, holds=True)
    return blow


def backstab(strike: Strike) -> Blow:
    specials = strike.tables.specials
    # A Rogue backstabs once in each fight, so its earlier fights count its earlier Backstabs.
    if strike.attacker.fights % specials.backstab_every == 0 and strike.terrain == "woods":
        blow = strike.flat("Backstab", specials.backstab_critical)
        blow.special = "critical"
        return blow
    return strike.flat("Backstab")


def paralysis(strike: Strike) -> Blow:
    blow, specials = strike.flat("Paralysis"), strike.tables.specials
    rounds = specials.paralysis_rounds_in_woods if strike.terrain == "woods" else specials.paralysis_rounds
    blow.lingering = Lingering(blow.base, blow.damage, rounds, holds=True)
    return blow


def drain(strike: Strike) -> Blow:
    tables, attacker, victim = strike.tables, strike.attacker, strike.victim
    basis = min(product(pct(tables.specials.drain_cap), victim.max_hp), victim.hp)
    return strike.share("Drain", tables.base("Drain", attacker.level), basis)


def deflect(strike: Strike) -> Blow | None:
    tables, attacker, victim = strike.tables, strike.attacker, strike.victim
    if victim.kind == "Wizard":
        return None
    taken = sum(blow.raw or 0 for blow in Strike(tables, victim, attacker, strike.terrain).blows())
    return strike.share("Deflect", min(tables.specials.deflect_most, tables.base("Deflect", attacker.level)), taken)


_RULES: dict[str, Callable[[Strike], Blow | None]] = {
    "Fireblast": fireblast,
    "Ignite": ignite,
    "Execute": execute,
    "Slam": slam,
    "Backstab": backstab,
    "Paralysis": paralysis,
    "Drain": drain,
    "Deflect": deflect,
}
