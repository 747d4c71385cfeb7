"""The calculation ("working") behind each value in arena's events, as text for `why` and `audit`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import cast

from fourheroes.core.games.arena.blow_working import BlowWorking, by_level
from fourheroes.core.games.arena.tables import RuleTables, tables_for
from fourheroes.events import Event
from fourheroes.events.arena import (
    AbilityHit,
    AngelVisited,
    EffectApplied,
    EffectTicked,
    FightStarted,
    HeroClass,
    HeroDied,
    HeroFinished,
    HeroHeld,
    HeroRevived,
    HpChanged,
    LevelGained,
    StrategyChosen,
    XpGained,
)
from fourheroes.projections import History
from fourheroes.projections.games.arena.evidence import HP_CHANGED, HP_RESET, death_of, standing
from fourheroes.projections.text.calculations import decimal, rounded_down


def working(event: Event, history: History) -> Iterator[str]:
    tables = tables_for(history.opening.numbers)
    match event:
        case AbilityHit():
            if blow := _blow_working(event, history):
                yield from blow.lines()
        case EffectApplied():
            if blow := _blow_working(history.event(event.cause or 0), history):
                yield from blow.effect_lines(event)
        case StrategyChosen():
            yield from _strategy(tables, event, history)
        case HpChanged() if _behaviour(tables, event.angel) in ("give_gifts", "level_up"):
            yield from _gift_of_hp(tables, event, history)
        case HeroRevived() if isinstance(visit := history.event(event.cause or 0), AngelVisited):
            yield from _revival(tables, event, visit.angel, history)
        case XpGained():
            yield from _xp(tables, event, history)
        case LevelGained():
            yield from _level(tables, event, history)
        case HeroFinished():
            yield from rounds_without_strategy(event.hero, event, history)


def _behaviour(tables: RuleTables, angel: str) -> str | None:
    """Return the name of an angel's behaviour. Only the built-in ones can be explained, as a log holds no code."""
    return tables.angels[angel].behaviour_name if angel in tables.angels else None


def _limit(name: str, max_hp: int, below: int) -> str:
    return f"{name} limit: {max_hp} max HP / {below} = {decimal(Fraction(max_hp, below))}"


def _strategy(tables: RuleTables, event: StrategyChosen, history: History) -> Iterator[str]:
    kind, _, max_hp = standing(event.hero, event, history)
    row, hp = tables.heroes[kind], event.hp - event.change
    stance = row.careful if event.strategy == "careful" else row.bold
    yield f"{_limit(event.strategy, max_hp, stance.below)}; its {hp} HP are under it"
    change = f"{hp} HP / {stance.share} = {rounded_down(Fraction(hp, stance.share))}"
    if event.strategy == "bold":
        yield f"loss: {change}"
    elif event.change < hp // stance.share:
        yield f"gain: {change}, capped at {event.change} by its max HP"
    else:
        yield f"gain: {change}"


def _gift_of_hp(tables: RuleTables, event: HpChanged, history: History) -> Iterator[str]:
    kind, _, max_hp = standing(event.hero, event, history)
    gift = tables.angels[event.angel].hp.of(kind)
    if event.hp == max_hp and event.change < gift:
        hp = event.hp - event.change
        yield f"HP: {hp} + {gift} from the angel = {hp + gift}, capped at {max_hp} by its max HP"


def _revival(tables: RuleTables, event: HeroRevived, angel: str, history: History) -> Iterator[str]:
    if _behaviour(tables, angel) != "revive":
        return
    kind, _, max_hp = standing(event.hero, event, history)
    gift = tables.angels[angel].hp.of(kind)
    if gift > max_hp:
        yield f"HP: {gift} from the angel, capped at {max_hp} by its max HP"
    elif gift < 1:
        yield f"HP: {decimal(gift)} from the angel, raised to the floor of 1"


def _xp(tables: RuleTables, event: XpGained, history: History) -> Iterator[str]:
    numbers, cause = tables.experience, history.event(event.cause or 0)
    if isinstance(cause, HeroDied):
        # A death comes before the levels that its fight brings.
        own, victims = standing(event.hero, cause, history).level, standing(cause.hero, cause, history).level
        reward = numbers.kill - numbers.kill_per_level_gap * (own - victims)
        gap = f"(its level {own} − the victim's level {victims})"
        floor = ", raised to the floor of 0" if reward < 0 else ""
        yield f"XP: {numbers.kill} − {numbers.kill_per_level_gap} × {gap} = {decimal(reward)}{floor}"
        if death_of(event.hero, event, history):
            yield "it has died in the same fight, and gains the XP all the same"
    elif _behaviour(tables, event.source) == "level_up":
        level, had = standing(event.hero, event, history).level, event.xp - event.amount
        if event.xp == tables.xp_to_leave(level):
            yield f"XP: {numbers.first_level} + {numbers.per_level} × level {level} − the {had} it had = {event.amount}"


def _level(tables: RuleTables, event: LevelGained, history: History) -> Iterator[str]:
    row, numbers = tables.heroes[standing(event.hero, event, history).kind], tables.experience
    xp = cast(XpGained, history.event(event.cause or 0)).xp
    yield f"XP needed: {by_level(numbers.first_level, numbers.per_level, event.level - 1)}; it has {xp}"
    yield f"max HP: {by_level(row.hp, row.hp_per_level, event.level)}"
    if event.hp <= 0:
        yield "it is dead, so it gains the level but no HP"


def rounds_without_strategy(hero: int, before: Event, history: History) -> Iterator[str]:
    """Explain the rounds without a strategy: those with HP exactly on a limit, and the latest ones if wounded."""
    if history.opening.first_edition:
        return
    row = tables_for(history.opening.numbers).heroes[standing(hero, before, history).kind]
    stretches = list(_idle_stretches(hero, before, history))
    for rounds, hp, max_hp in stretches:
        when = f"round {rounds[0]}" if len(rounds) == 1 else f"rounds {rounds[0]} to {rounds[-1]}"
        reason = _on_a_limit(row, hp, max_hp)
        if reason is None and hp < max_hp and rounds[-1] == history.step_of(before.seq):
            reason = f"{_limit('bold', max_hp, row.bold.below)}; its {hp} HP are above it"
        if reason is not None:
            yield f"no strategy in {when}: {reason}"


def _on_a_limit(row: HeroClass, hp: int, max_hp: int) -> str | None:
    for name, stance in ("careful", row.careful), ("bold", row.bold):
        if hp * stance.below == max_hp:
            rule = "exactly on a limit a hero is neither careful nor bold"
            return f"{_limit(name, max_hp, stance.below)}; its {hp} HP are exactly on it, and {rule}"
    return None


def _idle_stretches(hero: int, before: Event, history: History) -> Iterator[tuple[range, int, int]]:
    """Yield the rounds in which a hero was alive and free but chose no strategy, with its HP and max HP in them."""
    hp = max_hp = 0
    next_round = 1
    for event in history.about(hero, before, *HP_RESET, *HP_CHANGED, HeroHeld):
        if isinstance(event, AbilityHit) and event.victim != hero:
            continue
        round_number = history.step_of(event.seq)
        # An effect deals its damage before the choice of strategy, and fights and angels come after it.
        comes_first = isinstance(event, EffectTicked | HeroHeld | StrategyChosen)
        idle = range(next_round, round_number if comes_first else round_number + 1)
        if idle and hp > 0:
            yield idle, hp, max_hp
        next_round = round_number if isinstance(event, EffectTicked) else round_number + 1
        hp = vars(event).get("hp", hp)
        if isinstance(event, HP_RESET):
            max_hp = max(max_hp, event.max_hp if isinstance(event, LevelGained) else hp)
    idle = range(next_round, history.step_of(before.seq) + 1)
    if idle and hp > 0:
        yield idle, hp, max_hp


def _blow_working(hit: Event, history: History) -> BlowWorking | None:
    """Return the calculation of a hit. One that a variant has given another cause than its fight has none."""
    fight = history.event(hit.cause or 0)
    if isinstance(hit, AbilityHit) and isinstance(fight, FightStarted):
        return BlowWorking(hit, fight, history)
    return None
