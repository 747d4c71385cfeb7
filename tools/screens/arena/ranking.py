"""The verdict and the ranking at the end of a match."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fourheroes.events.arena import HeroDied
from fourheroes.projections import Projection, counted
from fourheroes.projections.games.arena.ranking import leaders, ranked
from fourheroes.projections.games.arena.state import Hero
from fourheroes.tools.screens.app import Line

MOST_LISTED = 100

KILLS = Projection[Counter[int | None]](Counter)


@KILLS.on
def _count_a_kill(kills: Counter[int | None], event: HeroDied) -> None:
    kills[event.killer] += 1


def verdict(heroes: Sequence[Hero], own: Hero | None) -> str:
    winners = leaders(heroes)
    if not winners:
        return "Nobody wins: no hero is alive."
    if len(winners) > 1:
        return f"{len(winners)} heroes share first place{', and you are one' if own in winners else ''}."
    if own in winners:
        return f"You win with {winners[0].name}."
    return f"You lose. {winners[0].name} wins."


def lines(heroes: Sequence[Hero], own: Hero | None, kills: Counter[int | None]) -> Iterator[Line]:
    """Say how the person's hero did, and then give the ranking."""
    if own is None:
        return
    ranks = ranked(heroes)
    own_place = next(place for place, hero in ranks if hero is own)
    summary = f"{counted(own.fights, 'fight')}, {counted(kills[own.id], 'kill')}, {own.xp} XP"
    yield f"You, {own.name}, take place {own_place} of {len(heroes)}: {summary}, {'alive' if own.alive else 'dead'}."
    yield ""
    yield f"Place  {'Hero':18} Level      XP      HP  Fights  Kills", "dim"
    for place, hero in ranks[:MOST_LISTED]:
        figures = f"{hero.level:5} {hero.xp:7} {hero.hp if hero.alive else 'dead':>7} {hero.fights:7}"
        yield f"{place:5}  {hero.name:18} {figures} {kills[hero.id]:6}", "bold reverse" if hero is own else ""
    if len(ranks) > MOST_LISTED:
        yield f"and {len(ranks) - MOST_LISTED:,} more"
