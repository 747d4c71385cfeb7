"""The Great Wizard's feed, which is also arena's output, and the totals that an audit checks it by."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

from fourheroes.events import Event
from fourheroes.events import arena as events
from fourheroes.projections import Names, Phrases


def death(event: events.HeroDied, names: Names) -> Iterator[str]:
    if event.by != "effect":
        killer = "an angel" if event.killer is None else names[event.killer]
        yield f"Player {names[event.hero]} was killed by {killer}"


def level(event: events.LevelGained, names: Names) -> str:
    return f"{names[event.hero]} reached level {event.level}"


def spawn(event: events.AngelSpawned, _: Names) -> str:
    return f"Angel {event.angel} was spawned at {event.row} {event.col}"


def visit(event: events.AngelVisited, names: Names) -> str:
    return f"{event.angel} {'helped' if event.helped else 'hit'} {names[event.hero]}"


def revival(event: events.HeroRevived, names: Names) -> str:
    return f"Player {names[event.hero]} was brought to life by an angel"


def result(letters: Mapping[str, str], event: events.HeroFinished, names: Names) -> Iterator[str]:
    figures = f"{event.level} {event.xp} {event.hp} {event.row} {event.col}" if event.alive else "dead"
    kind, _, _ = names[event.hero].partition(" ")
    yield f"{letters[kind]} {figures}"


FEED: Phrases = {
    events.RoundStarted: "~~ Round {round} ~~",
    events.HeroDied: death,
    events.LevelGained: level,
    events.AngelSpawned: spawn,
    events.AngelVisited: visit,
    events.HeroRevived: revival,
    events.RoundEnded: "",
    events.ResultsAnnounced: "~~ Results ~~",
}


def feed(opening: events.MatchStarted) -> Phrases:
    return _phrases(opening.first_edition, tuple(opening.numbers.letters.items()))


@lru_cache(maxsize=16)
def _phrases(first_edition: bool, letters: tuple[tuple[str, str], ...]) -> Phrases:
    results: Phrases = {events.HeroFinished: partial(result, dict(letters))}
    return results if first_edition else {**FEED, **results}


def tally(event: Event) -> str | None:
    match event:
        case events.AngelSpawned():
            return "spawns"
        case events.AngelVisited():
            return "helps" if event.helped else "hits"
        case events.HeroDied():
            return f"deaths by {event.by}"
        case events.HeroRevived():
            return "revivals"
        case events.LevelGained():
            return "levels"
    return None
