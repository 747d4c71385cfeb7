"""What a seat of a duel may know: never the order of the deck, and with hidden hands not the other hand."""

from collections import Counter
from typing import NamedTuple

from fourheroes.core import Behaviours, Dice
from fourheroes.core.games.cards.effects import BEHAVIOURS
from fourheroes.core.games.cards.rules import SKIP, affordable
from fourheroes.events import Event, seat_of
from fourheroes.events.cards import UNKNOWN, Card, CardDrawn, DeckShuffled, MatchStarted
from fourheroes.projections.games.cards.state import Player, State


class View(NamedTuple):
    """The part of a duel's state that one seat may see."""

    opening: MatchStarted
    cards: dict[str, Card]
    own: Player
    enemy: Player
    """The opponent. With hidden hands, its `hand` is empty here."""

    enemy_hand_size: int
    unseen: tuple[str, ...]
    """The cards in the deck and in a hidden hand, in alphabetical order."""

    discard: tuple[str, ...]
    last_played: tuple[int, str] | None
    knocked_out: tuple[str, ...]
    turn: int
    waiting: bool
    """Whether it is the other seat's turn."""

    behaviours: Behaviours = BEHAVIOURS

    @property
    def hidden_hand_size(self) -> int:
        return self.enemy_hand_size - len(self.enemy.hand)

    @property
    def deck_size(self) -> int:
        return len(self.unseen) - self.hidden_hand_size

    def imagine(self, dice: Dice) -> State:
        """Return a state that fits this view, with the unseen cards in a random order and this seat to move."""
        unseen = dice.shuffled(self.unseen)
        own = self.own.copy()
        enemy = self.enemy.copy()
        enemy.hand.extend(unseen[: self.hidden_hand_size])
        return State(
            opening=self.opening,
            cards=self.cards,
            players=[own, enemy] if own.seat == 1 else [enemy, own],
            deck=unseen[self.hidden_hand_size :],
            discard=list(self.discard),
            last_played=self.last_played,
            knocked_out=self.knocked_out,
            turn=self.turn,
            active=own.id,
            behaviours=self.behaviours,
        )


def conceal(state: State, event: Event, seat: int) -> Event:
    if isinstance(event, DeckShuffled):
        return event.replace(order=(UNKNOWN,) * len(event.order))
    if isinstance(event, CardDrawn) and state.opening.hidden and seat_of(event.player) != seat:
        return event.replace(card=UNKNOWN)
    return event


def view(state: State, seat: int) -> View:
    own = state.player_in(seat)
    enemy = state.opponent(own)
    visible_enemy = enemy.copy()
    unseen = list(state.deck)
    if state.opening.hidden:
        visible_enemy.hand = []
        unseen.extend(enemy.hand)
    if UNKNOWN in unseen:
        unseen = _all_but(state, [*own.hand, *visible_enemy.hand, *state.discard])
    return View(
        opening=state.opening,
        cards=dict(state.cards),
        own=own.copy(),
        enemy=visible_enemy,
        enemy_hand_size=len(enemy.hand),
        unseen=tuple(sorted(unseen)),
        discard=tuple(state.discard),
        last_played=state.last_played,
        knocked_out=state.knocked_out,
        turn=state.turn,
        waiting=own.id != state.active,
        behaviours=state.behaviours,
    )


def _all_but(state: State, seen: list[str]) -> list[str]:
    """Return the deck list without the seen cards. A seat that has only its redacted log needs this."""
    cards = Counter({card.name: card.count for card in state.opening.cards})
    cards.subtract(seen)
    if state.in_play is not None:
        cards[state.in_play] -= 1
    return list(cards.elements())


def legal(view: View) -> list[str]:
    if view.waiting:
        return []
    return affordable(view.cards, view.own) or [SKIP]
