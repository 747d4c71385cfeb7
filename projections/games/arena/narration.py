"""The narration of arena: a sentence for every event."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events import arena as events
from fourheroes.projections import Names, Phrases, counted
from fourheroes.projections.games.arena.feed import visit


def start(event: events.MatchStarted, _: Names) -> Iterator[str]:
    size = f"{len(event.terrain)} by {len(event.terrain[0])} cells"
    heroes, rounds = counted(len(event.heroes), "hero", "heroes"), counted(event.rounds, "round")
    yield f"A match begins on a map of {size}, with {heroes} and {rounds}"


def leaving(hp: int, loss: int) -> str:
    """Describe the HP left after a loss. Events can have negative HP, but the text says "a killing blow" instead."""
    if hp > 0:
        return f"leaving {hp} HP"
    return "a killing blow" if hp + loss > 0 else "with no HP left to take"


def hit(event: events.AbilityHit, names: Names) -> str:
    ability = f"critical {event.ability}" if event.special == "critical" else event.ability
    verb = "executes" if event.special == "execution" else "hits"
    left = leaving(event.hp, event.damage)
    return f"{names[event.attacker]}'s {ability} {verb} {names[event.victim]} for {event.damage}, {left}"


def effect(event: events.EffectApplied, names: Names) -> str:
    does = []
    if event.holds:
        does.append("prevents any move")
    if event.base:
        does.append(f"deals {event.damage} a round")
    lasts = f"stays on {names[event.hero]} for {counted(event.rounds, 'round')}"
    return f"{names[event.attacker]}'s {event.effect} {lasts}, and {' and '.join(does) or 'does nothing'}"


def tick(event: events.EffectTicked, names: Names) -> str:
    left = f"{counted(event.rounds_left, 'round')} to go" if event.rounds_left else "that was its last round"
    deals = f"{event.effect} deals {event.damage} to {names[event.hero]}, {leaving(event.hp, event.damage)}"
    return f"{deals}; {left}" if event.hp > 0 else deals


def gift(event: events.HpChanged, names: Names) -> str:
    if event.change < 0:
        return f"{event.angel} takes {-event.change} HP from {names[event.hero]}, {leaving(event.hp, -event.change)}"
    return f"{event.angel} gives {names[event.hero]} {event.change} HP, making {event.hp}"


def level(event: events.LevelGained, names: Names) -> str:
    health = f"with {event.hp} of {event.max_hp} HP" if event.hp > 0 else "but stays dead"
    return f"{names[event.hero]} reaches level {event.level}, {health}"


def death(event: events.HeroDied, names: Names) -> Iterator[str]:
    other = "a lingering effect" if event.by == "effect" else "an angel"
    yield f"{names[event.hero]} is killed by {other if event.killer is None else names[event.killer]}"


def finish(event: events.HeroFinished, names: Names) -> Iterator[str]:
    health = f"with {event.hp} HP" if event.alive else "dead"
    yield f"{names[event.hero]} ends {health} at {event.row} {event.col}, on level {event.level}, {event.xp} XP"


NARRATION: Phrases = {
    events.MatchStarted: start,
    events.HeroJoined: "{hero} joins at {row} {col} with {hp} HP",
    events.RoundStarted: "Round {round} begins",
    events.EffectTicked: tick,
    events.HeroHeld: "{hero} is held by {effect}, and has no strategy and no move",
    events.StrategyChosen: "{hero} turns {strategy}: {change:+} HP, leaving {hp}",
    events.ModifiersChanged: "{source} changes {hero}'s modifiers by {percent:+}%",
    events.HeroMoved: "{hero} moves to {row} {col}",
    events.MoveBlocked: "{hero} stays: {direction} leads off the map",
    events.FightStarted: "{first} and {second} fight at {row} {col} ({terrain})",
    events.AbilityHit: hit,
    events.EffectApplied: effect,
    events.HeroDied: death,
    events.XpGained: "{hero} gains {amount} XP from {source}, making {xp}",
    events.LevelGained: level,
    events.AngelSpawned: "{angel} appears at {row} {col}",
    events.AngelVisited: visit,
    events.HpChanged: gift,
    events.HeroRevived: "{hero} comes back to life with {hp} HP",
    events.RoundEnded: "Round {round} ends",
    events.ResultsAnnounced: "The results are announced",
    events.HeroFinished: finish,
    events.MatchEnded: "The match is over",
}

_NEWS = (
    events.MatchStarted,
    events.RoundStarted,
    events.FightStarted,
    events.AbilityHit,
    events.HeroDied,
    events.XpGained,
    events.LevelGained,
    events.HeroRevived,
    events.MatchEnded,
)


def news(step: Sequence[Event]) -> Iterator[Event]:
    """Tell of fights, angels, deaths and levels. An angel's visit is left out if a line says what the angel did."""
    gifts = [each for each in step if isinstance(each, events.HpChanged) and each.change]
    explained = {each.cause for each in (*gifts, *(each for each in step if isinstance(each, events.XpGained)))}
    for event in step:
        if isinstance(event, events.AngelVisited):
            is_news = event.seq not in explained
        else:
            is_news = bool(event.change) if isinstance(event, events.HpChanged) else isinstance(event, _NEWS)
        if is_news:
            yield event
