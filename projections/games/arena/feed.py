"""The Great Wizard's feed, which is also arena's output, and the totals that an audit checks it by."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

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


def result(letters: Mapping[str, str], event: HeroFinished, names: Names) -> Iterator[str]:
    figures = f"{event.level} {event.xp} {event.hp} {event.row} {event.col}" if event.alive else "dead"
    kind, _, _ = names[event.hero].partition(" ")
    yield f"{letters[kind]} {figures}"


FEED: Phrases = {
    RoundStarted: "~~ Round {round} ~~",
    HeroDied: death,
    LevelGained: level,
    AngelSpawned: spawn,
    AngelVisited: visit,
    HeroRevived: revival,
    RoundEnded: "",
    ResultsAnnounced: "~~ Results ~~",
}


def feed(opening: MatchStarted) -> Phrases:
    return _phrases(opening.first_edition, tuple(opening.numbers.letters.items()))


@lru_cache(maxsize=16)
def _phrases(first_edition: bool, letters: tuple[tuple[str, str], ...]) -> Phrases:
    results: Phrases = {HeroFinished: partial(result, dict(letters))}
    return results if first_edition else {**FEED, **results}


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
