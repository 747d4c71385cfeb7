"""What the effects and the cards of a duel do."""

from collections.abc import Iterator

from fourheroes.core import Behaviours
from fourheroes.core.games.cards.effects import read_effects
from fourheroes.events.cards import MatchStarted
from fourheroes.projections import Power


def powers(opening: MatchStarted, behaviours: Behaviours) -> Iterator[Power]:
    cards = [card for card in opening.cards if card.count]
    for name in dict.fromkeys(name for card in cards for name, _ in read_effects(card.effects)):
        yield Power("Effects", name, behaviours.describe("effect", name, hand=opening.numbers.hand))
    for card in cards:
        yield Power("The deck", card.name, f"{card.cost} mana: {', '.join(card.effects)}. {card.count} in the deck.")
