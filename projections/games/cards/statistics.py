"""The statistics that a duel contributes to a balance study."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Ending, Event, seat_of
from fourheroes.events.cards import CardPlayed, LotDrawn
from fourheroes.projections import Trial

NOTES = {
    "wins by card played": "These are the wins of the players who played the card. That is a correlation, and not "
    "the card's effect: expensive cards are played by those who live long enough.",
}


def trials(events: Sequence[Event]) -> Iterator[Trial]:
    last = events[-1]
    winner = last.winner if isinstance(last, Ending) else None
    for event in events:
        if isinstance(event, LotDrawn):
            yield Trial("wins by the starter", ("starter",), seat_of(event.player) == winner)
    plays = [(event.player, event.card) for event in events if isinstance(event, CardPlayed)]
    # A card counts once for a player, however often that player has played it.
    for player, card in dict.fromkeys(plays):
        yield Trial("wins by card played", (card,), seat_of(player) == winner)
