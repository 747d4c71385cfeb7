"""Explains a hit's damage in exact percentages. 32-bit floats are shown only where they change the result."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor, prod
from typing import NamedTuple

from fourheroes.core.games.arena.abilities import ABILITIES
from fourheroes.core.games.arena.arithmetic import flat, pct, product, read, spell
from fourheroes.core.games.arena.tables import UNCHANGING, RuleTables, tables_for
from fourheroes.events import Event
from fourheroes.events.arena import AbilityHit, EffectApplied, FightStarted, HpChanged, ModifiersChanged
from fourheroes.projections import History, counted
from fourheroes.projections.games.arena.evidence import Standing, standing
from fourheroes.projections.text.calculations import decimal, percent, term

BUILT_IN = [rule.__name__ for rule in ABILITIES]


class Factor(NamedTuple):
    words: str
    exact: Fraction
    as_float: float
    """The 32-bit float that the rules used for this factor."""


def by_level(first: int, each: int, level: int, unit: str = "") -> str:
    """Format a value that grows with the level, such as "150 + 20 × level 2 = 190"."""
    return f"{first}{unit} + {each}{unit} × level {level} = {first + each * level}{unit}"


class BlowWorking:
    """The calculation of one hit's damage, as text. It uses the state of the heroes before the fight."""

    def __init__(self, hit: AbilityHit, fight: FightStarted, history: History) -> None:
        self._hit = hit
        self._history = history
        self._tables: RuleTables = tables_for(history.opening.numbers)
        self._fight = fight
        self._behaviour = self._tables.abilities[hit.ability].behaviour_name
        self._attacker: Standing = standing(hit.attacker, self._fight, history)
        self._victim: Standing = standing(hit.victim, self._fight, history)

    def lines(self) -> Iterator[str]:
        hit = self._hit
        if self._behaviour not in BUILT_IN:
            yield from self._added()
            return
        if self._behaviour == "execute":
            yield from self._execution()
        if hit.special == "execution":
            return
        if hit.raw is None:
            yield from self._share()
            return
        ability = self._tables.abilities[hit.ability]
        if self._attacker.level:
            yield f"base: {by_level(ability.base, ability.per_level, self._attacker.level)}"
        factors = []
        if self._behaviour == "backstab":
            yield self._critical()
        if hit.special == "critical":
            critical = self._tables.specials.backstab_critical
            factors.append(
                Factor(f"{decimal(percent(critical))} for a critical blow", percent(critical), pct(critical))
            )
        yield from self._flat(hit.base, factors, hit.damage)

    def effect_lines(self, effect: EffectApplied) -> Iterator[str]:
        """Yield the calculation of the lingering effect that this hit caused."""
        specials = self._tables.specials
        if self._behaviour == "paralysis":
            where = "in woods" if self._fight.terrain == "woods" else "outside woods"
            yield f"it repeats the hit's damage, for {counted(effect.rounds, 'round')} after a fight {where}"
        elif self._behaviour == "ignite":
            if self._attacker.level:
                first, each = specials.ignite_lingering, specials.ignite_lingering_per_level
                yield f"base: {by_level(first, each, self._attacker.level)}"
            yield from self._flat(effect.base, [], effect.damage)

    def _added(self) -> Iterator[str]:
        """Yield what the log tells of a hit by a variant's behaviour, whose code is not in the log."""
        hit = self._hit
        if hit.raw is not None and flat(hit.base, 100, hit.bonus, hit.modifier) == (hit.raw, hit.damage):
            yield from self._flat(hit.base, [], hit.damage)
        else:
            yield f"damage: {hit.damage}, by the behaviour {self._behaviour} from a game file"

    def _flat(self, base: int, critical: Sequence[Factor], damage: int) -> Iterator[str]:
        factors = [Factor(f"base {base}", Fraction(base), base), *critical, *self._terrain()]
        raw = factors[0]
        if len(factors) > 1:
            rounded = _round_half_up(product(*(factor.as_float for factor in factors)))
            yield f"raw: {_multiplied(factors, rounded)}"
            raw = Factor(f"raw {rounded}", Fraction(rounded), rounded)
        line, modifier = self._modifier()
        yield line
        yield f"damage: {_multiplied([raw, modifier], damage)}"

    def _share(self) -> Iterator[str]:
        """Yield the calculation of Drain or Deflect, whose damage is a percentage of another value, the basis."""
        hit, ability = self._hit, self._tables.abilities[self._hit.ability]
        if self._attacker.level:
            is_capped = hit.base < self._tables.base(hit.ability, self._attacker.level)
            cap = f", capped at {hit.base}%" if is_capped else ""
            yield f"share: {by_level(ability.base, ability.per_level, self._attacker.level, '%')}{cap}"
        line, exact_basis = self._drained() if self._behaviour == "drain" else self._taken()
        yield line
        line, modifier = self._modifier()
        yield line
        share = Factor(f"share {hit.base}%", percent(hit.base), pct(hit.base))
        basis = Factor(f"basis {decimal(exact_basis)}", exact_basis, read(hit.basis or "0"))
        yield f"damage: {_multiplied([share, *self._terrain(), modifier, basis], hit.damage)}"

    def _drained(self) -> tuple[str, Fraction]:
        cap_percent, hp = self._tables.specials.drain_cap, self._hp_before()
        cap = percent(cap_percent) * self._victim.max_hp
        which = "the cap" if cap <= hp else "its HP"
        line = f"cap: {cap_percent}% × {self._victim.max_hp} max HP = {decimal(cap)}"
        return f"{line}; the victim has {hp} HP, and the basis is the lesser, {which}", min(cap, Fraction(hp))

    def _taken(self) -> tuple[str, Fraction]:
        hits = [hit for hit in self._hits() if hit.victim == self._hit.attacker and hit.raw is not None]
        taken = sum(hit.raw or 0 for hit in hits)
        terms = " + ".join(f"{hit.ability}'s raw {hit.raw}" for hit in hits)
        return f"basis, before modifiers: {terms or 0} = {taken}", Fraction(taken)

    def _execution(self) -> Iterator[str]:
        specials, level = self._tables.specials, self._attacker.level
        first, each, most = specials.execute_limit, specials.execute_limit_per_level, specials.execute_limit_most
        limit = self._tables.execute_limit(level)
        if level:
            cap = f", capped at {most}%" if limit < first + each * level else ""
            yield f"limit: {by_level(first, each, level, '%')}{cap}"
        line = f"limit: {limit}% × {self._victim.max_hp} max HP = {decimal(percent(limit) * self._victim.max_hp)}"
        if self._hit.special == "execution":
            yield f"{line}; the victim's {self._hp_before()} HP are under it, so an execution takes them all"
        else:
            yield f"{line}; the victim's {self._hp_before()} HP are not under it, so this is no execution"

    def _critical(self) -> str:
        every = self._tables.specials.backstab_every
        number = len(self._history.about(self._hit.attacker, self._fight, FightStarted)) + 1
        which = f"this is its Backstab number {number}"
        if self._hit.special == "critical":
            return f"{which}, and in woods, so it is critical"
        if (number - 1) % every == 0:
            return f"{which}, but not in woods, so it is not critical"
        return f"{which}; only numbers 1, {1 + every}, {1 + 2 * every} and so on can be critical"

    def _terrain(self) -> list[Factor]:
        if not self._hit.bonus:
            return []
        total = 100 + self._hit.bonus
        return [Factor(f"{total}% at home ({self._fight.terrain})", percent(total), pct(total))]

    def _modifier(self) -> tuple[str, Factor]:
        """Return the line that says where the modifier comes from, and the modifier as a factor."""
        hit, label = self._hit, f"modifier against a {self._victim.kind}"
        first = total = self._tables.abilities[hit.ability].first_modifier(self._victim.kind)
        changes = self._history.groups(hit.attacker, self._fight, _source_and_percent)
        if first == UNCHANGING:
            line = f"{label}: {first}%, which never changes"
        elif not changes:
            line = f"{label}: {decimal(first)}%"
        else:
            terms = [f"{decimal(first)}% at first"]
            for (source, change), events in changes.items():
                times = f" × {len(events)}" if len(events) > 1 else ""
                terms.append(f"{term(change, '%')}{times} ({source})")
                total += change * len(events)
            line = f"{label}: {' '.join(terms)} = {decimal(total)}%"
        return line, Factor(f"modifier {decimal(total)}%", percent(total), read(hit.modifier))

    def _events_of_the_fight(self) -> Iterator[Event]:
        """Yield the events that follow from the fight's start."""
        seq = self._fight.seq + 1
        while ((event := self._history.event(seq)).cause or 0) >= self._fight.seq:
            yield event
            seq += 1

    def _hits(self) -> list[AbilityHit]:
        return [event for event in self._events_of_the_fight() if isinstance(event, AbilityHit)]

    def _hp_before(self) -> int:
        """Return the victim's HP before the fight."""
        for event in self._events_of_the_fight():
            if isinstance(event, AbilityHit) and event.victim == self._hit.victim:
                return event.hp + event.damage
            if isinstance(event, HpChanged) and event.hero == self._hit.victim:
                return event.hp - event.change
        return self._hit.hp + self._hit.damage


def _source_and_percent(event: Event) -> tuple[str, int] | None:
    return (event.source, event.percent) if isinstance(event, ModifiersChanged) else None


def _round_half_up(number: Fraction | float) -> int:
    return floor(Fraction(number) + Fraction(1, 2))


def _multiplied(factors: Sequence[Factor], recorded: int) -> str:
    """Format a product, with each step from its exact value to the value in the log."""
    exact = Fraction(prod(factor.exact for factor in factors))
    text = f"{' × '.join(factor.words for factor in factors)} = {decimal(exact)}"
    result = _round_half_up(exact)
    if max(0, result) != recorded:
        as_float = product(*(factor.as_float for factor in factors))
        result = _round_half_up(as_float)
        if max(0, result) != recorded:
            return f"{text}, but the log has {recorded}"
        return f"{text}, which 32-bit floats make {_in_digits(as_float)}, rounded to {recorded}"
    if exact < 0:
        return f"{text}, raised to the floor of 0"
    return text if exact == result else f"{text}, rounded to {result}"


def _in_digits(number: float) -> str:
    return spell(number) if abs(number) < 10**6 else decimal(Fraction(number))
