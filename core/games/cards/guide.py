"""The goal of a duel, what its cards' effects do, and its totals."""

from collections.abc import Iterable, Iterator

from fourheroes.core import Behaviours
from fourheroes.events import Event
from fourheroes.events.cards import CardPlayed, DamageDealt, HealthGained, MatchStarted, ShieldRaised
from fourheroes.projections import Names, Power
from fourheroes.projections.games.cards.state import State
from fourheroes.projections.guide import Totals


def goal(opening: MatchStarted) -> str:
    return "Bring the enemy's health to 0 to win. Play one card a turn, and pay its mana."


def powers(opening: MatchStarted, behaviours: Behaviours) -> Iterator[Power]:
    numbers = opening.numbers
    for rule in (
        f"Both players start with {numbers.health} health, {numbers.shield} shield and {numbers.mana} mana.",
        f"The second player has {numbers.second_player_mana} more mana. Turn {numbers.draw_after} ends in a draw.",
        f"After each turn you gain {numbers.mana_a_turn} mana, and draw a card unless you hold {numbers.hand}.",
    ):
        yield Power("Rules", "", rule)
    cards = [card for card in opening.cards if card.count]
    for name in dict.fromkeys(text.partition(" ")[0] for card in cards for text in card.effects):
        yield Power("Effects", name, behaviours.describe("effect", name, hand=opening.numbers.hand))


def totals(state: State, events: Iterable[Event], names: Names) -> Totals:
    columns = "Cards", "Mana", "Damage", "Shield", "Healed"
    rows = [{"Health": max(0, player.health), **dict.fromkeys(columns, 0)} for player in state.players]
    for event in events:
        match event:
            case CardPlayed():
                rows[event.player]["Cards"] += 1
                rows[event.player]["Mana"] += event.cost
            case DamageDealt():
                rows[event.attacker]["Damage"] += event.amount
            case ShieldRaised():
                rows[event.player]["Shield"] += event.amount
            case HealthGained():
                rows[event.player]["Healed"] += event.amount
    # Two players may have the same name.
    return {f"{player.seat}. {names[player.id]}": rows[player.id] for player in state.players}
