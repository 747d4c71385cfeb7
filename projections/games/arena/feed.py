"""The Great Wizard's feed, which is also arena's output, and the totals that an audit checks it by."""

from collections.abc import Iterator

from fourheroes.events import Event
from fourheroes.events.arena import (
    AngelSpawned,
    AngelVisited,
    HeroDied,
    HeroFinished,
    HeroRevived,
    LevelGained,
    MatchStarted,
    ResultsAnnounced,
    RoundEnded,
    RoundStarted,
)
from fourheroes.projections import Names, Phrases


def death(event: HeroDied, names: Names) -> Iterator[str]:
    if event.by != "effect":
        killer = "an angel" if event.killer is None else names[event.killer]
        yield f"Player {names[event.hero]} was killed by {killer}"


def level(event: LevelGained, names: Names) -> str:
    return f"{names[event.hero]} reached level {event.level}"


def spawn(event: AngelSpawned, _: Names) -> str:
    return f"Angel {event.angel} was spawned at {event.row} {event.col}"


def visit(event: AngelVisited, names: Names) -> str:
    return f"{event.angel} {'helped' if event.helped else 'hit'} {names[event.hero]}"


def revival(event: HeroRevived, names: Names) -> str:
    return f"Player {names[event.hero]} was brought to life by an angel"


def result(event: HeroFinished, names: Names) -> Iterator[str]:
    figures = f"{event.level} {event.xp} {event.hp} {event.row} {event.col}" if event.alive else "dead"
    yield f"{names[event.hero][0]} {figures}"


FEED: Phrases = {
    RoundStarted: "~~ Round {round} ~~",
    HeroDied: death,
    LevelGained: level,
    AngelSpawned: spawn,
    AngelVisited: visit,
    HeroRevived: revival,
    RoundEnded: "",
    ResultsAnnounced: "~~ Results ~~",
    HeroFinished: result,
}


def feed(opening: MatchStarted) -> Phrases:
    return {HeroFinished: result} if opening.first_edition else FEED


def tally(event: Event) -> str | None:
    match event:
        case AngelSpawned():
            return "spawns"
        case AngelVisited():
            return "helps" if event.helped else "hits"
        case HeroDied():
            return f"deaths by {event.by}"
        case HeroRevived():
            return "revivals"
        case LevelGained():
            return "levels"
    return None
