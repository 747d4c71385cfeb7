"""The statistics that an arena match contributes to a balance study."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events.arena import FightStarted, HeroDied, HeroFinished, HeroJoined
from fourheroes.projections import Trial


def trials(events: Sequence[Event]) -> Iterator[Trial]:
    kinds = [event.kind for event in events if isinstance(event, HeroJoined)]
    # A death's cause is a hit, and that hit's cause is the fight.
    kills = {
        (events[event.cause].cause, event.killer)
        for event in events
        if isinstance(event, HeroDied) and event.cause is not None
    }
    for event in events:
        if isinstance(event, HeroFinished):
            yield Trial("survival by class", (kinds[event.hero],), event.alive)
        elif isinstance(event, FightStarted):
            for hero, opponent in (event.first, event.second), (event.second, event.first):
                killed = (event.seq, hero) in kills
                yield Trial("kills by class and terrain", (kinds[hero], event.terrain), killed)
                row = (kinds[hero], kinds[opponent], event.terrain)
                yield Trial("kills by class, opponent and terrain", row, killed)


def result(events: Sequence[Event]) -> str:
    """Describe the final state of each hero. That is the match's result, because arena has no winner."""
    heroes = []
    for event in events:
        if isinstance(event, HeroFinished):
            figures = f"level {event.level}, {event.xp} XP, {event.hp} HP, at {event.row} {event.col}"
            heroes.append(f"hero {event.hero}: {figures if event.alive else 'dead'}")
    return "; ".join(heroes)
