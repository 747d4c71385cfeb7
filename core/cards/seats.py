"""What a seat of a duel may know: never the order of the deck, and with hidden hands not the other hand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourheroes.core import Dice
from fourheroes.core.cards.rules import SKIP, affordable
from fourheroes.events.cards import Card, MatchStarted
from fourheroes.projections.cards.state import Player, State

HELP = """\
Play one card a turn: type its position in the hand, or its name. You must be able to pay its mana.
After each turn you gain mana and draw a card. Bring the enemy's health to 0 to win.
  attack N   hits the enemy's shield, then its health     mana N      gives you mana
  defense N  adds to your shield                          draw N      fills your hand, up to five
  heal N     adds to your health                          discard N   the enemy loses cards at random"""


class View(NamedTuple):
    opening: MatchStarted
    cards: dict[str, Card]
    own: Player
    enemy: Player
    """With hidden hands, its hand is empty here."""

    enemy_hand_size: int
    unseen: tuple[str, ...]
    """The cards in the deck and in a hidden hand, in alphabetical order."""

    discard: tuple[str, ...]
    last_played: tuple[int, str] | None
    turn: int

    @property
    def deck_size(self) -> int:
        return len(self.unseen) - self.enemy_hand_size + len(self.enemy.hand)

    def imagine(self, dice: Dice) -> State:
        """One of the states that this view could be of, with this seat to move."""
        deck, hidden = dice.shuffled(self.unseen), self.enemy_hand_size - len(self.enemy.hand)
        pair = [_copy(self.own, self.own.hand), _copy(self.enemy, [*self.enemy.hand, *deck[:hidden]])]
        players = pair[::-1] if self.own.id else pair
        return State(
            self.opening, self.cards, players, deck[hidden:], list(self.discard), turn=self.turn, active=self.own.id
        )


def _copy(player: Player, hand: Sequence[str]) -> Player:
    return Player(player.id, player.health, player.shield, player.mana, list(hand))


def view(state: State, seat: int) -> View:
    own, enemy = state.players[seat - 1], state.players[2 - seat]
    seen, hidden = ([], enemy.hand) if state.opening.hidden else (enemy.hand, [])
    return View(
        opening=state.opening,
        cards=dict(state.cards),
        own=_copy(own, own.hand),
        enemy=_copy(enemy, seen),
        enemy_hand_size=len(enemy.hand),
        unseen=tuple(sorted([*state.deck, *hidden])),
        discard=tuple(state.discard),
        last_played=state.last_played,
        turn=state.turn,
    )


def legal(view: View) -> list[str]:
    return affordable(view.cards, view.own) or [SKIP]


def figures(player: Player) -> str:
    return f"Player {player.id + 1}: health {player.health}, shield {player.shield}, mana {player.mana}"


def _describe(card: Card) -> str:
    return f"{card.name:<14} {card.cost:>2} mana  {card.type:<8} {', '.join(card.effects)}"


def show(view: View) -> Iterator[str]:
    yield ""
    yield figures(view.enemy)
    yield from (f"     {_describe(view.cards[name])}" for name in view.enemy.hand)
    if view.opening.hidden:
        yield f"     {view.enemy_hand_size} hidden card(s)"
    last = f" Last played: {view.last_played[1]}." if view.last_played else ""
    yield f"Turn {view.turn}. Deck {view.deck_size}, discard pile {len(view.discard)}.{last}"
    yield figures(view.own)
    for place, name in enumerate(view.own.hand, 1):
        dear = "  (too dear)" if view.cards[name].cost > view.own.mana else ""
        yield f"  {place}. {_describe(view.cards[name])}{dear}"
    yield f"Player {view.own.id + 1}, play a card by its number or name."
