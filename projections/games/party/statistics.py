"""The statistics that a campaign contributes to a balance study. They count fights, not campaigns."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events.party import FightEnded, FightStarted, MatchStarted
from fourheroes.projections import Trial
from fourheroes.projections.games.party.state import fold, initial

SIDES = ("party", "monsters")

NOTES = {
    "the party's wins by a class among the monsters": "A low rate means that monsters of this class are hard to beat.",
    "the party's wins by a class in the party": "A party counts for each of its classes, so this is a correlation.",
    "the party's wins by class and formation": "A party counts for each of its classes, so this is a correlation.",
}


def winners(events: Sequence[Event]) -> list[int | None]:
    """Return the side that won each fight: 1 for the party, and 2 for the monsters."""
    return [1 if event.won else 2 for event in events if isinstance(event, FightEnded)]


def trials(events: Sequence[Event]) -> Iterator[Trial]:
    assert isinstance(events[0], MatchStarted)
    state = initial(events[0])
    level = 0
    for event in events:
        fold.apply(state, [event])
        if isinstance(event, FightStarted):
            level = event.level
        elif isinstance(event, FightEnded):
            yield Trial("the party's wins by monster level", (f"{level:>2}",), event.won)
            yield Trial("the party's wins by formation", (state.formation,), event.won)
            yield Trial("the party's wins by the monsters' formation", (state.monster_formation,), event.won)
            for kind in dict.fromkeys(monster.kind for monster in state.monsters):
                yield Trial("the party's wins by a class among the monsters", (kind,), event.won)
            for kind in dict.fromkeys(member.kind for member in state.party):
                yield Trial("the party's wins by a class in the party", (kind,), event.won)
                yield Trial("the party's wins by class and formation", (kind, state.formation), event.won)
            for member in state.party:
                yield Trial("members left standing by class", (member.kind,), member.standing)
