"""The earlier events that explain an event of arena: what set a hero's HP, its XP and its position."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from fourheroes.events import Event
from fourheroes.events.arena import (
    AbilityHit,
    AngelVisited,
    EffectApplied,
    EffectTicked,
    FightStarted,
    HeroDied,
    HeroFinished,
    HeroHeld,
    HeroJoined,
    HeroMoved,
    HeroRevived,
    HpChanged,
    LevelGained,
    MoveBlocked,
    StrategyChosen,
    XpGained,
)
from fourheroes.projections import History

HP_RESET = (HeroJoined, HeroRevived, LevelGained)
HP_CHANGED = (AbilityHit, EffectTicked, StrategyChosen, HpChanged)


class Standing(NamedTuple):
    """A hero's class, level and max HP at some moment."""

    kind: str
    level: int
    max_hp: int


def standing(hero: int, before: Event, history: History) -> Standing:
    joined = history.about(hero, before, HeroJoined)[0]
    levels = history.about(hero, before, LevelGained)
    if levels:
        return Standing(joined.kind, levels[-1].level, levels[-1].max_hp)
    return Standing(joined.kind, 0, joined.hp)


def death_of(hero: int, before: Event, history: History) -> HeroDied | None:
    """Return the death of a hero that is dead just before an event, or None if the hero is alive then."""
    for past in reversed(history.about(hero, before, HeroDied, HeroRevived)):
        if vars(past)["hero"] == hero:
            return past if isinstance(past, HeroDied) else None
    return None


def is_about_hp_of(hero: int, event: Event) -> bool:
    if isinstance(event, AbilityHit):
        return event.victim == hero
    if isinstance(event, EffectTicked):
        return event.damage != 0
    if isinstance(event, HeroDied):
        return event.hero == hero
    return isinstance(event, HP_RESET + HP_CHANGED)


def hp_history(hero: int, before: Event, history: History) -> list[Event]:
    """Return the events that set a hero's HP, and those in which an effect prevented its strategy."""
    return [past for past in history.about(hero, before) if is_about_hp_of(hero, past) or isinstance(past, HeroHeld)]


def xp_history(hero: int, before: Event, history: History) -> Sequence[Event]:
    return history.about(hero, before, HeroJoined, XpGained, LevelGained)


def place_history(hero: int, before: Event, history: History) -> list[Event]:
    """Return a hero's moves, and the events that prevented it from moving."""
    kinds = HeroJoined, HeroMoved, MoveBlocked, HeroHeld, HeroDied, HeroRevived
    return [past for past in history.about(hero, before, *kinds) if vars(past)["hero"] == hero]


def last_move(hero: int, before: Event, history: History) -> Event:
    """Return the event that has put a hero on its cell."""
    return history.about(hero, before, HeroJoined, HeroMoved)[-1]


def wounds(hero: int, before: Event, history: History, most: int | None = None) -> list[Event]:
    """Return the changes to a hero's HP since they were last reset. With `most`, return at most that many."""
    trail: list[Event] = []
    for past in reversed(history.about(hero, before, *HP_RESET, *HP_CHANGED)):
        if is_about_hp_of(hero, past):
            trail.append(past)
            if isinstance(past, HP_RESET) or len(trail) == most:
                break
    return trail[::-1]


def in_order(*lists: Sequence[Event]) -> list[Event]:
    """Merge lists of events into one, with each event once."""
    by_seq = {event.seq: event for events in lists for event in events}
    return [by_seq[seq] for seq in sorted(by_seq)]


def evidence(event: Event, history: History) -> Sequence[Event]:
    match event:
        case HeroDied():
            return wounds(event.hero, event, history)
        case StrategyChosen():
            return wounds(event.hero, event, history, most=1)
        case HeroFinished():
            figures = hp_history(event.hero, event, history), xp_history(event.hero, event, history)
            return in_order(*figures, [last_move(event.hero, event, history)])
        case EffectTicked() if event.cause is not None:
            return [history.event(event.cause)]
        case EffectApplied() if event.effect == "Paralysis" and event.cause is not None:
            return [history.event(event.cause)]
        case LevelGained():
            latest_first = reversed(history.about(event.hero, event, XpGained, LevelGained))
            return list(takewhile(lambda past: isinstance(past, XpGained), latest_first))[::-1]
        case AngelVisited():
            return [last_move(event.hero, event, history)]
        case FightStarted():
            return [last_move(event.first, event, history), last_move(event.second, event, history)]
    return ()
