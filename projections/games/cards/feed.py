"""The Great Wizard's feed of a duel, and the game's output. Neither names a card that is drawn."""

from fourheroes.events import Event
from fourheroes.events.cards import (
    CardDiscarded,
    CardPlayed,
    DamageDealt,
    HealthGained,
    LotDrawn,
    MatchEnded,
    PlayerDied,
    PlayerSeated,
    ShieldRaised,
    TurnSkipped,
)
from fourheroes.projections import Phrases
from fourheroes.projections.story import tally_by_kind
from fourheroes.projections.text.phrases import verdict

FEED: Phrases = {
    PlayerSeated: "{player} sat down",
    CardPlayed: "{player} played {card}",
    PlayerDied: "{player} was killed by {killer}",
    MatchEnded: verdict,
}

OUTPUT: Phrases = {
    LotDrawn: "{player} starts",
    CardPlayed: "{player} plays {card} for {cost} mana",
    TurnSkipped: "{player} can pay for no card, and is skipped",
    DamageDealt: "  {victim} takes {amount}: shield {shield}, health {health}",
    ShieldRaised: "  {player} gains {amount} shield: {shield}",
    HealthGained: "  {player} gains {amount} health: {health}",
    CardDiscarded: "  {player} loses {card}",
    MatchEnded: verdict,
}


def tally(event: Event) -> str | None:
    return "cards played" if isinstance(event, CardPlayed) else tally_by_kind(event)
