"""The texts of a duel: the news, the help and the result. `you` is the seat of the only person, or else None."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from fourheroes.core.games.cards.view import View
from fourheroes.events import Event, Step, seat_name, seat_of
from fourheroes.events.cards import (
    Card,
    CardDiscarded,
    CardDrawn,
    CardPlayed,
    CardSpent,
    DamageDealt,
    HealthGained,
    LotDrawn,
    ManaGained,
    MatchStarted,
    ShieldRaised,
    TurnSkipped,
)
from fourheroes.projections import Names, Projection, counted
from fourheroes.tools.screens.app import Line

HURT_STYLE = "bold #ff8a80"
OWN_STYLE = "#9cc4ff"


class People(NamedTuple):
    """The names that one screen uses for the players of a duel."""

    names: Names
    you: int | None

    def does(self, player: int, verb: str) -> str:
        seat = seat_of(player)
        return f"You {verb}" if seat == self.you else f"{self.names.player(seat)} {verb}s"

    def whom(self, player: int) -> str:
        seat = seat_of(player)
        return "you" if seat == self.you else self.names.player(seat, "player")


def describe(card: Card) -> str:
    return f"{card.name}, {card.cost} mana: {', '.join(card.effects)}"


def news(step: Step, people: People) -> Iterator[Line]:
    """Describe a turn in one line, so that the last few turns stay visible."""
    for event in step.events:
        if isinstance(event, LotDrawn):
            yield f"Bring the enemy's health to 0 to win. {people.does(event.player, 'start')}."
        elif isinstance(event, TurnSkipped) and seat_of(event.player) == people.you:
            yield "You can pay for no card, and are skipped.", "bold"
        elif isinstance(event, TurnSkipped):
            yield f"{people.names.player(seat_of(event.player))} can pay for no card, and is skipped."
        elif isinstance(event, CardPlayed):
            yield _play(event, step, people)


def _play(played: CardPlayed, step: Step, people: People) -> Line:
    # Leave out the mana and the card that every turn gives. Their events come after CardSpent.
    events = list(takewhile(lambda event: not isinstance(event, CardSpent), step.events))
    parts = [part for event in events if (part := _effect(event, people))]
    if drawn := sum(isinstance(event, CardDrawn) for event in events):
        parts.append(f"{counted(drawn, 'card')} drawn")
    line = (
        f"{people.does(played.player, 'play')} {played.card} for {played.cost} mana: {'; '.join(parts) or 'no effect'}."
    )
    if seat_of(played.player) == people.you:
        return line, OWN_STYLE
    if people.you is not None and any(isinstance(event, DamageDealt | CardDiscarded) for event in events):
        return line, HURT_STYLE
    return line


def _effect(event: Event, people: People) -> str | None:
    match event:
        case DamageDealt() if event.health <= 0:
            return f"kills {people.whom(event.victim)} with {event.amount}"
        case DamageDealt():
            return f"hits {people.whom(event.victim)} for {event.amount}, leaving {_what_is_left(event)}"
        case ShieldRaised():
            return f"+{event.amount} shield, making {event.shield}"
        case HealthGained():
            return f"+{event.amount} health, making {event.health}"
        case ManaGained():
            return f"+{event.amount} mana, making {event.mana}"
        case CardDiscarded():
            return f"makes {people.whom(event.player)} discard {event.card}"
    return None


def _what_is_left(hit: DamageDealt) -> str:
    if hit.absorbed == 0:
        return f"{hit.health} health"
    if hit.absorbed == hit.amount:
        return f"{hit.shield} shield"
    return f"no shield and {hit.health} health"


def help_lines(opening: MatchStarted) -> Iterator[Line]:
    numbers = opening.numbers
    yield "Bring the enemy's health to 0 to win.", "bold"
    yield f"Both players start with {numbers.health} health, {numbers.shield} shield and {numbers.mana} mana."
    yield f"Who goes second has {numbers.second_player_mana} more mana. Turn {numbers.draw_after} ends in a draw."
    yield "Play one card a turn: press its number, click it, or use the arrows and space."
    yield "You must pay its mana; a dim card is too expensive."
    yield f"After each turn you gain {numbers.mana_a_turn} mana, and draw a card unless you hold {numbers.hand}."


FIGURES = ("cards", "mana", "damage", "shield", "healed")
TOTALS = Projection[Counter[tuple[int, str]]](Counter)
"""Each player's totals for the whole duel. They come from events that both seats have seen."""


@TOTALS.on
def _add_up(totals: Counter[tuple[int, str]], event: Event) -> None:
    match event:
        case CardPlayed():
            totals.update({(event.player, "cards"): 1, (event.player, "mana"): event.cost})
        case DamageDealt():
            totals[event.attacker, "damage"] += event.amount
        case ShieldRaised():
            totals[event.player, "shield"] += event.amount
        case HealthGained():
            totals[event.player, "healed"] += event.amount


def result(view: View, totals: Counter[tuple[int, str]], you: int | None) -> Iterator[Line]:
    yield f"The duel took {counted(view.turn, 'turn')}."
    for player in sorted([view.own, view.enemy], key=lambda player: -player.health):
        who = seat_name(view.opening.players, player.seat) + (" (you)" if player.seat == you else "")
        yield ""
        yield f"{who}: {max(0, player.health)} health and {player.shield} shield left", "bold"
        cards, mana, damage, shield, healed = (totals[player.id, figure] for figure in FIGURES)
        yield f"  {counted(cards, 'card')} played, for {mana} mana"
        yield f"  {damage} damage dealt, {shield} shield raised, {healed} healed"
