"""A seat's view of a duel, as lines of text."""

from collections.abc import Iterator

from fourheroes.core.games.cards.view import View
from fourheroes.events import seat_name
from fourheroes.events.cards import Card
from fourheroes.projections import counted
from fourheroes.projections.games.cards.state import Player

HELP = "To play a card, type its position in the hand, or its name."


def show(view: View) -> Iterator[str]:
    yield ""
    yield _describe_player(view, view.enemy)
    for name in view.enemy.hand:
        yield f"     {_describe_card(view.cards[name])}"
    if view.opening.hidden:
        yield f"     {counted(view.enemy_hand_size, 'hidden card')}"
    yield _describe_table(view)
    yield _describe_player(view, view.own)
    for place, name in enumerate(view.own.hand, 1):
        card = view.cards[name]
        note = "" if view.own.can_afford(card) else "  (too expensive)"
        yield f"  {place}. {_describe_card(card)}{note}"
    yield f"{seat_name(view.opening.players, view.own.seat)}, play a card by its number or name."


def _describe_player(view: View, player: Player) -> str:
    name = seat_name(view.opening.players, player.seat)
    return f"{name}: health {max(0, player.health)}, shield {player.shield}, mana {player.mana}"


def _describe_card(card: Card) -> str:
    return f"{card.name:<14} {card.cost:>2} mana  {card.type:<8} {', '.join(card.effects)}"


def _describe_table(view: View) -> str:
    line = f"Turn {view.turn}. Deck {view.deck_size}, discard pile {len(view.discard)}."
    if view.last_played:
        _, name = view.last_played
        line += f" Last played: {name}."
    return line
