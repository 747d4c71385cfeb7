"""The events of cards, and the deck and rule numbers that its first event carries."""

from collections.abc import Sequence

from fourheroes.events.base import Arrival, Death, Ending, Event, Opening, with_the_losers_name
from fourheroes.events.schema.fields import Unit
from fourheroes.events.seats import seat_of
from fourheroes.events.value import Value, within

LARGEST_NUMBER = 1_000

UNKNOWN = ""
"""The placeholder for a card's name, for a seat that may not see the card."""


class Numbers(Value):
    """The rule numbers: what each player starts with and gains, and after how many turns the duel is a draw."""

    health: int = within(1, 1_000_000)
    shield: int = within(0, 1_000_000)
    mana: int = within(0, LARGEST_NUMBER)
    hand: int = within(1, 5)
    second_player_mana: int = within(0, LARGEST_NUMBER)
    mana_a_turn: int = within(0, LARGEST_NUMBER)
    draw_after: int = within(1, 100_000)


class Card(Value):
    """A card, of which the deck has `count` copies. `effects` are texts such as "attack 4", applied in order."""

    name: str
    type: str
    cost: int = within(0, LARGEST_NUMBER)
    effects: tuple[str, ...]
    count: int = within(0, LARGEST_NUMBER, default=0)


class MatchStarted(Opening):
    """The deck list. With `hidden`, neither seat sees the other's hand."""

    hidden: bool
    cards: tuple[Card, ...]
    numbers: Numbers


class PlayerSeated(Arrival):
    """A player joins the duel. The player in seat 1 has the unit id 0."""

    player: Unit
    health: int
    shield: int
    mana: int

    def newcomer(self) -> tuple[int, str]:
        return self.player, f"Player {seat_of(self.player)}"


class DeckShuffled(Event):
    """The cards, or later the discard pile, become the deck in this order, from the top. No seat sees the order."""

    order: tuple[str, ...]


class CardDrawn(Event):
    """A player takes the deck's top card. With hidden hands, only that player sees which it is."""

    player: Unit
    card: str


class LotDrawn(Event):
    """This player is chosen at random to take the first turn."""

    player: Unit


class TurnStarted(Event):
    """It is this player's turn; turns count from 1."""

    player: Unit
    turn: int


class TurnSkipped(Event):
    """A player cannot pay for any card, so the turn is skipped."""

    player: Unit


class CardPlayed(Event):
    """A card leaves the hand and is paid for, which leaves `mana`. Its effects follow."""

    player: Unit
    card: str
    cost: int
    mana: int


class DamageDealt(Event):
    """An attack deals `amount`, of which the shield takes `absorbed`. The victim has `shield` and `health` left."""

    attacker: Unit
    victim: Unit
    card: str
    amount: int
    absorbed: int
    shield: int
    health: int


class ShieldRaised(Event):
    """A player's shield grows to `shield`."""

    player: Unit
    amount: int
    shield: int


class HealthGained(Event):
    """A player's health grows to `health`."""

    player: Unit
    amount: int
    health: int


class ManaGained(Event):
    """A player's mana grows to `mana`."""

    player: Unit
    amount: int
    mana: int


class CardDiscarded(Event):
    """A random card from this player's hand goes to the discard pile."""

    player: Unit
    card: str


class CardSpent(Event):
    """The card in play goes to the discard pile."""

    card: str


class PlayerDied(Death):
    """A player's health is 0 or less."""

    player: Unit
    killer: Unit


class MatchEnded(Ending):
    """A player has won, or the turns have run out."""

    def reason_among(self, players: Sequence[str]) -> str:
        return with_the_losers_name(self, players)
