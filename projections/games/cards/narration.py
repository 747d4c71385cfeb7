"""The narration of every event of a duel, secrets included, and the earlier events that explain it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from fourheroes.events import Event
from fourheroes.events import cards as events
from fourheroes.projections import History, Names, Phrases, counted
from fourheroes.projections.text.phrases import Wording, verdict


def start(event: events.MatchStarted, _: Names) -> Iterator[str]:
    hands = "hidden" if event.hidden else "open"
    yield f"A duel begins with {hands} hands and a deck of {sum(card.count for card in event.cards)}"


def shuffle(event: events.DeckShuffled, _: Names) -> Iterator[str]:
    if events.UNKNOWN in event.order:
        yield f"The deck is shuffled: {counted(len(event.order), 'card')}, face down"
    else:
        yield f"The deck is shuffled, from the top: {', '.join(event.order)}"


def _player(verb: str, rest: str, with_you: str = "") -> Wording:
    """Return the phrase for something that an event's player does. `rest` is a template over the event's fields."""
    return lambda event, names: f"{names.does(event.player, verb, with_you)} {rest.format_map(vars(event))}".strip()


def draw(event: events.CardDrawn, names: Names) -> str:
    return f"{names.does(event.player, 'draws')} {'a card, face down' if event.card == events.UNKNOWN else event.card}"


def hit(event: events.DamageDealt, names: Names) -> str:
    blow = f"{event.card} hits {names.whom(event.victim)} for {event.amount}"
    if event.health <= 0:
        return f"{blow}, a killing blow"
    if event.absorbed == event.amount:
        return f"{blow}, leaving {event.shield} shield"
    return f"{blow}, leaving {'no shield and ' if event.absorbed else ''}{event.health} health"


def death(event: events.PlayerDied, names: Names) -> str:
    return f"{names.does(event.player, 'is', 'are')} killed by {names.whom(event.killer)}"


NARRATION: Phrases = {
    events.MatchStarted: start,
    events.PlayerSeated: _player("sits", "down with {health} health, {shield} shield and {mana} mana"),
    events.DeckShuffled: shuffle,
    events.LotDrawn: _player("starts", ""),
    events.CardDrawn: draw,
    events.TurnStarted: _player("begins", "turn {turn}"),
    events.TurnSkipped: _player("can", "pay for no card, so the turn is skipped"),
    events.CardPlayed: _player("plays", "{card} for {cost} mana"),
    events.DamageDealt: hit,
    events.ShieldRaised: _player("gains", "{amount} shield, making {shield}"),
    events.HealthGained: _player("gains", "{amount} health, making {health}"),
    events.ManaGained: _player("gains", "{amount} mana, making {mana}"),
    events.CardDiscarded: _player("loses", "{card}, by chance"),
    events.CardSpent: "{card} goes to the discard pile",
    events.PlayerDied: death,
    events.MatchEnded: verdict,
}


def news(step: Sequence[Event]) -> list[Event]:
    """Leave out the deal, and the mana and the card that every turn gives."""
    if isinstance(step[0], events.CardPlayed):
        effects = takewhile(lambda event: not isinstance(event, events.CardSpent | events.MatchEnded), step)
        told = [event for event in effects if not isinstance(event, events.DeckShuffled)]
    else:
        told = [event for event in step if isinstance(event, events.LotDrawn | events.TurnSkipped)]
    return told + [event for event in step if isinstance(event, events.MatchEnded)]


def evidence(event: Event, history: History) -> Sequence[Event]:
    match event:
        case events.PlayerDied():
            earlier = history.about(event.player, event)
            return [past for past in earlier if _sets_health_or_shield(past, event.player)]
        case events.CardPlayed() | events.CardDiscarded():
            return history.groups(event.player, event, _card_drawn).get(event.card, [])[-1:]
        case events.TurnSkipped():
            return history.about(event.player, event, events.PlayerSeated, events.CardPlayed, events.ManaGained)[-2:]
    return []


def _card_drawn(event: Event) -> str | None:
    return event.card if isinstance(event, events.CardDrawn) else None


def _sets_health_or_shield(event: Event, player: int) -> bool:
    if isinstance(event, events.DamageDealt):
        return event.victim == player
    return isinstance(event, events.PlayerSeated | events.ShieldRaised | events.HealthGained)
