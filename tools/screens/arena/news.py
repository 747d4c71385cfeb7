"""The news of a round. Lines about the player's own hero come last, so that a short feed still shows them."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from fourheroes.events import Event, Step
from fourheroes.events.arena import (
    AbilityHit,
    AngelVisited,
    EffectApplied,
    EffectTicked,
    FightStarted,
    HeroDied,
    HeroHeld,
    HeroRevived,
    HpChanged,
    LevelGained,
    ModifiersChanged,
    MoveBlocked,
    StrategyChosen,
    XpGained,
)
from fourheroes.projections import Names
from fourheroes.projections.games.arena.narration import NARRATION
from fourheroes.projections.text.phrases import phrase
from fourheroes.tools.screens.app import Line

OF_ANY_HERO = (AngelVisited, HeroDied, HeroRevived, HpChanged, LevelGained, XpGained)
OF_OWN_HERO = (EffectApplied, EffectTicked, HeroHeld, ModifiersChanged, MoveBlocked, StrategyChosen)


def of_round(step: Step, own: int, names: Names) -> Iterator[Line]:
    # An opponent's lines are grouped with the person's own, so that each hero's events stay in order.
    near = {own}
    for event in step.events:
        if isinstance(event, FightStarted) and own in (event.first, event.second):
            near = {event.first, event.second}
    told = [(event, heroes) for event in _without_noise(step.events) if (heroes := _heroes_of(event, own))]
    if not told:
        yield f"Round {step.number}: all quiet", "dim"
        return
    yield f"Round {step.number}", "bold underline"
    for event, heroes in sorted(told, key=lambda each: not near.isdisjoint(each[1])):
        for line in phrase(NARRATION, event, names):
            yield line, _style(event, own) if own in heroes else ""
    if summary := _summary(step.events, own):
        yield summary, "bold yellow"


def _without_noise(events: Sequence[Event]) -> Iterator[Event]:
    """Skip HP changes of 0, angel visits whose effect has its own line, and all but the last of several level-ups."""
    events = [event for event in events if not (isinstance(event, HpChanged) and event.change == 0)]
    causes = {event.cause for event in events if isinstance(event, HpChanged | XpGained)}
    for event, following in zip_longest(events, events[1:]):
        has_effect_line = isinstance(event, AngelVisited) and event.seq in causes
        gains_another = type(event) is LevelGained and type(following) is LevelGained and following.hero == event.hero
        if not has_effect_line and not gains_another:
            yield event


def _heroes_of(event: Event, own: int) -> tuple[int, ...]:
    """Return the heroes that an event is about, or none if it is not worth a line."""
    if isinstance(event, FightStarted):
        return event.first, event.second
    if isinstance(event, AbilityHit):
        return event.attacker, event.victim
    if isinstance(event, OF_ANY_HERO) or (isinstance(event, OF_OWN_HERO) and event.hero == own):
        return (event.hero,)
    return ()


def _style(event: Event, own: int) -> str:
    if isinstance(event, AbilityHit):
        return "red" if event.victim == own else "green"
    return "bold red" if isinstance(event, HeroDied) else "bold"


def _summary(events: Sequence[Event], own: int) -> str:
    """Return every change to the hero's HP in one line, or nothing if there was none."""
    changes, hp = [], 0
    for event in events:
        match event:
            case AbilityHit() if event.victim == own:
                change, hp = f"{event.ability} -{event.damage}", event.hp
            case EffectTicked() if event.hero == own and event.damage:
                change, hp = f"{event.effect} -{event.damage}", event.hp
            case StrategyChosen() if event.hero == own:
                change, hp = f"{event.strategy} {event.change:+}", event.hp
            case HpChanged() if event.hero == own and event.change:
                change, hp = f"{event.angel} {event.change:+}", event.hp
            case LevelGained() if event.hero == own:
                change, hp = f"level {event.level}", event.hp
            case HeroRevived() if event.hero == own:
                change, hp = "revived", event.hp
            case HeroDied() if event.hero == own and event.by == "angel":
                change, hp = "killed by an angel", 0
            case _:
                continue
        changes.append(change)
    if not changes:
        return ""
    return f"You: {', '.join(changes)} → {f'{hp} HP' if hp > 0 else 'dead'}"
