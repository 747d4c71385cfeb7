"""The Great Wizard's feed of a duel, and the game's output. Neither names a card that is drawn."""

from fourheroes.events import Event
from fourheroes.events import cards as events
from fourheroes.projections import Phrases
from fourheroes.projections.story import tally_by_kind
from fourheroes.projections.text.phrases import verdict

FEED: Phrases = {
    events.PlayerSeated: "{player} sat down",
    events.CardPlayed: "{player} played {card}",
    events.PlayerDied: "{player} was killed by {killer}",
    events.MatchEnded: verdict,
}

OUTPUT: Phrases = {
    events.LotDrawn: "{player} starts",
    events.CardPlayed: "{player} plays {card} for {cost} mana",
    events.TurnSkipped: "{player} can pay for no card, and is skipped",
    events.DamageDealt: "  {victim} takes {amount}: shield {shield}, health {health}",
    events.ShieldRaised: "  {player} gains {amount} shield: {shield}",
    events.HealthGained: "  {player} gains {amount} health: {health}",
    events.CardDiscarded: "  {player} loses {card}",
    events.MatchEnded: verdict,
}


def tally(event: Event) -> str | None:
    return "cards played" if isinstance(event, events.CardPlayed) else tally_by_kind(event)
