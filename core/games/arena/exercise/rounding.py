"""The blows whose damage depends on how a program rounds. The official cases do not decide these.

Programs order their float operations differently, so this module imitates none of them. It calculates a blow's exact
value under each interpretation ("reading") of the rules, and checks whether they all round to the same number.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from fourheroes.events.arena import AbilityHit, EffectApplied, MatchStarted

MARGIN = 0.02 + 1e-9
"""A value that is this close to a half may be rounded either up or down."""

NEAR_A_HALF = "damage near a half"
BASE_TIMES_TERRAIN = "rounding of base × terrain"


class Doubt(NamedTuple):
    """A blow, or its lingering damage, for which correct programs give different results."""

    name: str
    hit: AbilityHit
    what: str
    ours: int
    figures: list[int]


def doubts_about(
    hits: Sequence[AbilityHit], effects: Sequence[EffectApplied], opening: MatchStarted
) -> Iterator[Doubt]:
    """Yield the doubts about one fight, from all its hits and the effects that they leave."""
    for hit in hits:
        if hit.special == "execution":
            continue
        if hit.raw is not None:
            yield from _doubt(
                hit, hit.ability, hit.damage, hit.raw, _readings(_base_times_terrain(hit, opening), opening)
            )
        else:
            yield from _doubt_about_a_share(hit, [other for other in hits if other.attacker == hit.victim], opening)
        for effect in effects:
            if effect.cause == hit.seq and effect.base not in (0, hit.base):
                exact = effect.base * (100 + hit.bonus) / 100
                what = f"the lingering damage of {hit.ability}"
                yield from _doubt(hit, what, effect.damage, floor(exact + 0.5), _readings(exact, opening))


def _doubt_about_a_share(hit: AbilityHit, taken: Sequence[AbilityHit], opening: MatchStarted) -> Iterator[Doubt]:
    """Yield any doubt about Drain (a share of the victim's HP) or Deflect (a share of the blows taken)."""
    share, basis = hit.base / 100 * (100 + hit.bonus) / 100, round(float(hit.basis or 0), 2)
    bases = {basis}
    if hit.ability == "Deflect":
        exact = [_base_times_terrain(other, opening) for other in taken]
        bases = {sum(parts) for parts in product(*(_readings(each, opening) for each in exact))}
        bases |= _readings(sum(exact), opening)
    yield from _doubt(hit, hit.ability, hit.damage, share * basis, {share * each for each in bases})


def _doubt(hit: AbilityHit, what: str, damage: int, ours: float, readings: set[float]) -> Iterator[Doubt]:
    """Yield a Doubt if the damage depends on rounding.

    `ours` is the value that our rules multiply by the modifier. `readings` are the values that other programs may use.
    """
    # A modifier is a sum of whole percentages, so remove the error that its float has accumulated.
    modifier = max(0.0, round(float(hit.modifier), 2))
    figures = {damage}.union(*(_roundings(reading * modifier) for reading in readings))
    if len(figures) > 1:
        name = NEAR_A_HALF if len(_roundings(ours * modifier)) > 1 else BASE_TIMES_TERRAIN
        yield Doubt(name, hit, what, damage, sorted(figures))


def _base_times_terrain(hit: AbilityHit, opening: MatchStarted) -> float:
    critical = opening.numbers.specials.backstab_critical if hit.special == "critical" else 100
    return hit.base * critical * (100 + hit.bonus) / 100**2


def _readings(exact: float, opening: MatchStarted) -> set[float]:
    """Return the values that a program may use for base × terrain. The first edition's cases allow any rounding."""
    return {exact, floor(exact), ceil(exact)} if opening.first_edition else {exact, *_roundings(exact)}


def _roundings(value: float) -> set[int]:
    return {floor(value + 0.5 - MARGIN), floor(value + 0.5 + MARGIN)}
