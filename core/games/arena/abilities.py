"""The eight abilities. Each works out its blow from what the heroes were like before the fight."""

from collections.abc import Callable

import attrs

from fourheroes.core import Flow, behaviour
from fourheroes.core.definition.behaviours import Rule, Words
from fourheroes.core.games.arena.arithmetic import flat, pct, product
from fourheroes.core.games.arena.strike import Strike
from fourheroes.events.arena import Specials
from fourheroes.projections import counted


def ability(words: Words, is_share: bool = False) -> Callable[[Rule], Rule]:
    """Return a decorator that marks a function as an ability. The function takes a `Strike`, and yields events.

    `words` describes the ability in the help, and may name the rule numbers under `[specials]` in braces. With
    `is_share`, the help shows the base of the ability as a percentage.
    """
    return behaviour("ability", words, attrs.fields_dict(Specials), is_share=is_share)


@ability("")
def fireblast(strike: Strike) -> Flow:
    yield from strike.deal(strike.flat())


@ability(
    lambda numbers: (
        f"Burns for {counted(numbers.ignite_rounds, 'more round')}, at {numbers.ignite_lingering}, "
        f"+{numbers.ignite_lingering_per_level} a level."
    )
)
def ignite(strike: Strike) -> Flow:
    blow, specials = strike.flat(), strike.tables.specials
    base = specials.ignite_lingering + specials.ignite_lingering_per_level * strike.attacker.level
    _, burn = flat(base, 100, blow.bonus, blow.modifier)
    hit = yield from strike.deal(blow)
    yield from strike.linger(hit, specials.ignite_rounds, base, burn)


@ability(
    "Kills a victim below {execute_limit}% of max HP, +{execute_limit_per_level} a level, up to {execute_limit_most}%."
)
def execute(strike: Strike) -> Flow:
    blow = strike.flat()
    if 100 * strike.victim_hp < strike.tables.execute_limit(strike.attacker.level) * strike.victim.max_hp:
        blow.damage, blow.special = strike.victim_hp, "execution"
    yield from strike.deal(blow)


@ability(lambda numbers: f"Holds the victim for {counted(numbers.slam_rounds, 'round')}.")
def slam(strike: Strike) -> Flow:
    hit = yield from strike.deal(strike.flat())
    yield from strike.linger(hit, strike.tables.specials.slam_rounds, holds=True)


@ability(
    "In woods, deals {backstab_critical}% damage in the hero's first fight, and again every {backstab_every} fights."
)
def backstab(strike: Strike) -> Flow:
    blow, specials = strike.flat(), strike.tables.specials
    # A hero backstabs once in each fight, so its earlier fights count its earlier Backstabs.
    if strike.earlier_fights % specials.backstab_every == 0 and strike.terrain == "woods":
        blow = strike.flat(specials.backstab_critical)
        blow.special = "critical"
    yield from strike.deal(blow)


@ability(
    lambda numbers: (
        f"Holds the victim and repeats for {counted(numbers.paralysis_rounds, 'round')}, "
        f"or {numbers.paralysis_rounds_in_woods} in woods."
    )
)
def paralysis(strike: Strike) -> Flow:
    blow, specials = strike.flat(), strike.tables.specials
    rounds = specials.paralysis_rounds_in_woods if strike.terrain == "woods" else specials.paralysis_rounds
    hit = yield from strike.deal(blow)
    yield from strike.linger(hit, rounds, blow.base, blow.damage, holds=True)


@ability("Is a share of the victim's HP, or of {drain_cap}% of its max if that is less.", is_share=True)
def drain(strike: Strike) -> Flow:
    basis = min(product(pct(strike.tables.specials.drain_cap), strike.victim.max_hp), strike.victim_hp)
    yield from strike.deal(strike.share(strike.base, basis))


@ability("Is a share of the blows taken, up to {deflect_most}%. Never against a hero that deflects too.", is_share=True)
def deflect(strike: Strike) -> Flow:
    if not strike.tables.deflects(strike.victim.kind):
        taken = sum(hit.raw or 0 for hit in strike.blows_taken())
        yield from strike.deal(strike.share(min(strike.tables.specials.deflect_most, strike.base), taken))


ABILITIES = fireblast, ignite, execute, slam, backstab, paralysis, drain, deflect
