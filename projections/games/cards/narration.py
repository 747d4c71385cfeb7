"""The narration of every event of a duel, secrets included, and the earlier events that explain it."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events import cards as events
from fourheroes.projections import History, Names, Phrases, counted
from fourheroes.projections.games.cards.feed import OUTPUT


def start(event: events.MatchStarted, _: Names) -> Iterator[str]:
    hands = "hidden" if event.hidden else "open"
    yield f"A duel begins with {hands} hands and a deck of {sum(card.count for card in event.cards)}"


def shuffle(event: events.DeckShuffled, _: Names) -> Iterator[str]:
    if events.UNKNOWN in event.order:
        yield f"The deck is shuffled: {counted(len(event.order), 'card')}, face down"
    else:
        yield f"The deck is shuffled, from the top: {', '.join(event.order)}"


def draw(event: events.CardDrawn, names: Names) -> Iterator[str]:
    yield f"{names[event.player]} draws {'a card, face down' if event.card == events.UNKNOWN else event.card}"


def hit(event: events.DamageDealt, names: Names) -> Iterator[str]:
    blow = f"{names[event.attacker]}'s {event.card} hits {names[event.victim]} for {event.amount}"
    if event.health > 0:
        yield f"{blow}: the shield takes {event.absorbed}, leaving shield {event.shield} and health {event.health}"
    else:
        yield f"{blow}: the shield takes {event.absorbed}, and the rest is a killing blow"


NARRATION: Phrases = {
    **OUTPUT,
    events.MatchStarted: start,
    events.PlayerSeated: "{player} sits down with {health} health, {shield} shield and {mana} mana",
    events.DeckShuffled: shuffle,
    events.CardDrawn: draw,
    events.TurnStarted: "Turn {turn} is {player}'s",
    events.CardPlayed: "{player} plays {card} for {cost} mana, leaving {mana}",
    events.DamageDealt: hit,
    events.ShieldRaised: "{player} gains {amount} shield, making {shield}",
    events.HealthGained: "{player} gains {amount} health, making {health}",
    events.ManaGained: "{player} gains {amount} mana, making {mana}",
    events.CardDiscarded: "{player} loses {card}, by chance",
    events.CardSpent: "{card} goes to the discard pile",
    events.PlayerDied: "{player} is killed by {killer}",
}


def evidence(event: Event, history: History) -> Sequence[Event]:
    match event:
        case events.PlayerDied():
            earlier = history.about(event.player, event)
            return [past for past in earlier if _sets_health_or_shield(past, event.player)]
        case events.CardPlayed() | events.CardDiscarded():
            for past in reversed(history.about(event.player, event, events.CardDrawn)):
                if past.card == event.card:
                    return [past]
        case events.TurnSkipped():
            return history.about(event.player, event, events.PlayerSeated, events.CardPlayed, events.ManaGained)[-2:]
    return []


def _sets_health_or_shield(event: Event, player: int) -> bool:
    if isinstance(event, events.DamageDealt):
        return event.victim == player
    return isinstance(event, events.PlayerSeated | events.ShieldRaised | events.HealthGained)
