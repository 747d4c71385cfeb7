"""The state of a duel, and the fold (reducer) that applies events to it."""

from typing import Any

import attrs

from fourheroes.events import cards as events
from fourheroes.events import player_at, seat_name, seat_of
from fourheroes.projections import Fold


@attrs.define
class Player:
    id: int
    health: int
    shield: int
    mana: int
    hand: list[str] = attrs.Factory(list)

    @property
    def seat(self) -> int:
        return seat_of(self.id)

    def copy(self) -> "Player":
        return Player(self.id, self.health, self.shield, self.mana, list(self.hand))

    def can_afford(self, card: events.Card) -> bool:
        return card.cost <= self.mana

    def remove_from_hand(self, card: str) -> None:
        """Remove a card from the hand. If this hand is hidden, remove one of its UNKNOWN cards instead."""
        self.hand.remove(card if card in self.hand else events.UNKNOWN)


@attrs.define
class State:
    opening: events.MatchStarted = attrs.field(repr=False)
    cards: dict[str, events.Card] = attrs.field(repr=False)
    players: list[Player] = attrs.Factory(list)
    deck: list[str] = attrs.Factory(list)
    """The top card comes first."""

    discard: list[str] = attrs.Factory(list)
    in_play: str | None = None
    last_played: tuple[int, str] | None = None
    """The player's id, and the card."""

    knocked_out: tuple[str, ...] = attrs.field(default=(), repr=False)
    """The cards that the last one played has made a player discard."""

    turn: int = 0
    active: int = 0
    """The id of the player whose turn it is."""

    over: bool = False
    behaviours: Any = attrs.field(default=None, repr=False)
    """The game's `Behaviours`. The fold never uses them: they are here for the rules and the bots."""

    @property
    def active_player(self) -> Player:
        return self.players[self.active]

    def name_of(self, player: int) -> str:
        """Return the display name of the player with this id."""
        return seat_name(self.opening.players, seat_of(player))

    def player_in(self, seat: int) -> Player:
        return self.players[player_at(seat)]

    def opponent(self, player: Player) -> Player:
        first, second = self.players
        return second if player.id == first.id else first


def initial(opening: events.MatchStarted, behaviours: Any = None) -> State:
    return State(opening, {card.name: card for card in opening.cards}, behaviours=behaviours)


fold = Fold[State]()


@fold.on
def seated(state: State, event: events.PlayerSeated) -> None:
    state.players.append(Player(event.player, event.health, event.shield, event.mana))


@fold.on
def shuffled(state: State, event: events.DeckShuffled) -> None:
    state.deck = list(event.order)
    state.discard = []


@fold.on
def drawn(state: State, event: events.CardDrawn) -> None:
    del state.deck[0]
    state.players[event.player].hand.append(event.card)


@fold.on
def turn_started(state: State, event: events.TurnStarted) -> None:
    state.turn = event.turn
    state.active = event.player


@fold.on
def played(state: State, event: events.CardPlayed) -> None:
    player = state.players[event.player]
    player.remove_from_hand(event.card)
    player.mana = event.mana
    state.in_play = event.card
    state.knocked_out = ()
    state.last_played = (event.player, event.card)


@fold.on
def damaged(state: State, event: events.DamageDealt) -> None:
    victim = state.players[event.victim]
    victim.shield = event.shield
    victim.health = event.health


@fold.on
def shield_raised(state: State, event: events.ShieldRaised) -> None:
    state.players[event.player].shield = event.shield


@fold.on
def health_gained(state: State, event: events.HealthGained) -> None:
    state.players[event.player].health = event.health


@fold.on
def mana_gained(state: State, event: events.ManaGained) -> None:
    state.players[event.player].mana = event.mana


@fold.on
def discarded(state: State, event: events.CardDiscarded) -> None:
    state.players[event.player].remove_from_hand(event.card)
    state.knocked_out += (event.card,)
    state.discard.append(event.card)


@fold.on
def spent(state: State, event: events.CardSpent) -> None:
    state.discard.append(event.card)
    state.in_play = None


@fold.on
def ended(state: State, event: events.MatchEnded) -> None:
    state.over = True
