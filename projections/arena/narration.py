"""Every arena event in words, with its arithmetic, and the earlier events that explain it."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events.arena import (
    AbilityHit,
    AngelSpawned,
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
    MatchEnded,
    MatchStarted,
    ModifiersChanged,
    MoveBlocked,
    ResultsAnnounced,
    RoundEnded,
    RoundStarted,
    StrategyChosen,
    XpGained,
)
from fourheroes.projections import History, Names, Phrases
from fourheroes.projections.arena.feed import visit


def start(event: MatchStarted, _: Names) -> Iterator[str]:
    size = f"{len(event.terrain)} by {len(event.terrain[0])}"
    yield f"{len(event.heroes)} heroes meet on a {size} map for {event.rounds} rounds"


def hit(event: AbilityHit, names: Names) -> Iterator[str]:
    terrain = f"terrain {(100 + event.bonus) / 100:g}"
    if event.special == "execution":
        sums = f"an execution, which takes all its HP (base {event.base} × {terrain} = {event.raw} otherwise)"
    elif event.raw is None:
        basis = "of the victim's HP" if event.ability == "Drain" else "of raw damage taken"
        sums = f"base {event.base}% × {terrain} × modifier {event.modifier} × {event.basis} {basis}"
    else:
        critical = " × critical" if event.special else ""
        sums = f"base {event.base}{critical} × {terrain} = {event.raw}, × modifier {event.modifier}"
    blow = f"{names[event.attacker]}'s {event.ability} hits {names[event.victim]}"
    yield f"{blow} for {event.damage}, leaving {event.hp} HP: {sums}"


def effect(event: EffectApplied, names: Names) -> Iterator[str]:
    does = []
    if event.holds:
        does.append("holds it")
    if event.base:
        does.append(f"deals {event.damage} a round (base {event.base})")
    lasts = f"stays on {names[event.hero]} for {event.rounds} round(s)"
    yield f"{names[event.attacker]}'s {event.effect} {lasts}: it {' and '.join(does) or 'does nothing'}"


def death(event: HeroDied, names: Names) -> Iterator[str]:
    other = "a lingering effect" if event.by == "effect" else "an angel"
    yield f"{names[event.hero]} is killed by {other if event.killer is None else names[event.killer]}"


def finish(event: HeroFinished, names: Names) -> Iterator[str]:
    health = f"with {event.hp} HP" if event.alive else "dead"
    yield f"{names[event.hero]} ends {health} at {event.row} {event.col}, on level {event.level}, {event.xp} XP"


NARRATION: Phrases = {
    MatchStarted: start,
    HeroJoined: "{hero} joins at {row} {col} with {hp} HP",
    RoundStarted: "Round {round} begins",
    EffectTicked: "{effect} deals {damage} to {hero}, leaving {hp} HP; {rounds_left} round(s) of it remain",
    HeroHeld: "{effect} holds {hero}",
    StrategyChosen: "{hero} turns {strategy}: {change:+} HP, leaving {hp}",
    ModifiersChanged: "{source} changes {hero}'s modifiers by {percent:+}%",
    HeroMoved: "{hero} moves to {row} {col}",
    MoveBlocked: "{hero} stays: {direction} leads off the map",
    FightStarted: "{first} and {second} fight at {row} {col} ({terrain})",
    AbilityHit: hit,
    EffectApplied: effect,
    HeroDied: death,
    XpGained: "{hero} gains {amount} XP from {source}, making {xp}",
    LevelGained: "{hero} reaches level {level}, with {hp} of {max_hp} HP",
    AngelSpawned: "{angel} appears at {row} {col}",
    AngelVisited: visit,
    HpChanged: "{angel} gives {hero} {change:+} HP, leaving {hp}",
    HeroRevived: "{hero} comes back to life with {hp} HP",
    RoundEnded: "Round {round} ends",
    ResultsAnnounced: "The results are announced",
    HeroFinished: finish,
    MatchEnded: "The match is over",
}

_RESETS = (HeroJoined, HeroRevived, LevelGained)
_CHANGES = (EffectTicked, StrategyChosen, HpChanged, XpGained)


def health_history(hero: int, event: Event, history: History) -> list[Event]:
    """Everything that set a hero's HP or XP before an event."""
    return [
        past
        for past in history.about(hero, event)
        if isinstance(past, _RESETS + _CHANGES)
        or (isinstance(past, AbilityHit) and past.victim == hero)
        or (isinstance(past, HeroDied) and past.hero == hero)
    ]


def wounds(hero: int, event: Event, history: History) -> Sequence[Event]:
    """The changes to a hero's HP since it was last set afresh."""
    trail: list[Event] = []
    for past in health_history(hero, event, history):
        if isinstance(past, _RESETS):
            trail.clear()
        if not isinstance(past, XpGained) and not (isinstance(past, EffectTicked) and past.damage == 0):
            trail.append(past)
    return trail


def evidence(event: Event, history: History) -> Sequence[Event]:
    match event:
        case HeroDied() | StrategyChosen():
            return wounds(event.hero, event, history)
        case HeroFinished():
            return health_history(event.hero, event, history)
        case AbilityHit():
            return [past for past in history.about(event.attacker, event) if isinstance(past, ModifiersChanged)]
        case EffectTicked() | EffectApplied() if event.cause is not None:
            return [history.event(event.cause)]
        case LevelGained():
            return [past for past in history.about(event.hero, event) if isinstance(past, XpGained)]
        case FightStarted():
            moves = (
                [past for past in history.about(hero, event) if isinstance(past, HeroMoved)][-1:]
                for hero in (event.first, event.second)
            )
            return [move for last in moves for move in last]
    return ()
