"""The events of cards, and the deck and the rule numbers that its opening event holds."""

from collections.abc import Sequence

from fourheroes.events.base import Arrival, Death, Ending, Event, Opening, with_the_losers_name
from fourheroes.events.schema.fields import Unit
from fourheroes.events.seats import seat_of
from fourheroes.events.value import Value, within

LARGEST_NUMBER = 1_000

UNKNOWN = ""
"""The placeholder for a card's name, for a seat that may not see the card."""


class Numbers(Value):
    """The rule numbers of cards, which say what each player starts with and gains in each turn.

    The duel is a draw after `draw_after` turns.
    """

    health: int = within(1, 1_000_000)
    shield: int = within(0, 1_000_000)
    mana: int = within(0, LARGEST_NUMBER)
    hand: int = within(1, 5)
    second_player_mana: int = within(0, LARGEST_NUMBER)
    mana_a_turn: int = within(0, LARGEST_NUMBER)
    draw_after: int = within(1, 100_000)


class Card(Value):
    """A card, of which the deck has `count` copies. Its `effects`, such as "attack 4", are applied in order."""

    name: str
    type: str
    cost: int = within(0, LARGEST_NUMBER)
    effects: tuple[str, ...]
    count: int = within(0, LARGEST_NUMBER, default=0)


class MatchStarted(Opening):
    """The match begins. This event lists the cards. If `hidden` is true, neither seat sees the other's hand."""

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
    """The cards are shuffled to form the deck. Later in the match, the discard pile is shuffled in the same way.

    `order` lists the new deck from the top. No seat sees it.
    """

    order: tuple[str, ...]


class CardDrawn(Event):
    """A player takes the deck's top card. With hidden hands, only that player sees which it is."""

    player: Unit
    card: str


class LotDrawn(Event):
    """A player is chosen at random to take the first turn."""

    player: Unit


class TurnStarted(Event):
    """A player's turn begins. Turns count from 1."""

    player: Unit
    turn: int


class TurnSkipped(Event):
    """A player cannot pay for any card, so the turn is skipped."""

    player: Unit


class CardPlayed(Event):
    """A player plays a card from the hand, pays its `cost`, and has `mana` left. The events for its effects follow."""

    player: Unit
    card: str
    cost: int
    mana: int


class DamageDealt(Event):
    """An attack deals `amount` of damage, of which the shield takes `absorbed`.

    The victim has `shield` and `health` left.
    """

    attacker: Unit
    victim: Unit
    card: str
    amount: int
    absorbed: int
    shield: int
    health: int


class ShieldRaised(Event):
    """A player's shield grows by `amount`, and is now `shield`."""

    player: Unit
    amount: int
    shield: int


class HealthGained(Event):
    """A player's health grows by `amount`, and is now `health`."""

    player: Unit
    amount: int
    health: int


class ManaGained(Event):
    """A player's mana grows by `amount`, and is now `mana`."""

    player: Unit
    amount: int
    mana: int


class CardDiscarded(Event):
    """A random card from this player's hand goes to the discard pile."""

    player: Unit
    card: str


class CardSpent(Event):
    """The card that was just played goes to the discard pile."""

    card: str


class PlayerDied(Death):
    """A player dies, because their health is 0 or less."""

    player: Unit
    killer: Unit


class MatchEnded(Ending):
    """The match is over. Either a player has won, or the limit of turns has been reached."""

    def reason_among(self, players: Sequence[str]) -> str:
        return with_the_losers_name(self, players)
