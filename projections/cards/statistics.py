"""What a duel adds to a balance study."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Ending, Event
from fourheroes.events.cards import CardPlayed, LotDrawn
from fourheroes.projections import Trial


def trials(events: Sequence[Event]) -> Iterator[Trial]:
    winner = events[-1].winner if isinstance(events[-1], Ending) else None
    for event in events:
        if isinstance(event, LotDrawn):
            yield Trial("wins by the starter", ("starter",), event.player + 1 == winner)
    for player, card in dict.fromkeys((each.player, each.card) for each in events if isinstance(each, CardPlayed)):
        yield Trial("wins by card played", (card,), player + 1 == winner)
