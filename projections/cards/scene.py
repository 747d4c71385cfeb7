"""A duel in the viewer: both hands, and the last card played between them. In a seat's copy, some lie face down."""

from collections.abc import Iterator, Sequence

from fourheroes.events import Event, seat_of
from fourheroes.events.cards import UNKNOWN, Card
from fourheroes.projections.cards.state import Player, State
from fourheroes.projections.scene import Piece, Scene

TONES = {"attack": "red", "defense": "blue", "special": "purple"}
LEGEND = {kind: Piece("card", 0, 0, tone) for kind, tone in TONES.items()}

CARD_WIDTH = 2.2
CARD_HEIGHT = 2.1
CARD_SPACING = 2.35
MARGIN = 0.2
LABEL_Y_BY_SEAT = {1: 7.8, 2: 0.15}
HAND_Y_BY_SEAT = {1: 5.55, 2: 0.7}


def scene(state: State, _: Sequence[Event]) -> Scene:
    pieces: list[Piece] = []
    for player in state.players:
        pieces.extend(_player_pieces(state, player))
    piles = f"Deck: {len(state.deck)}\nDiscard pile: {len(state.discard)}"
    pieces.append(_label(piles, MARGIN, 3.75))
    if state.last_played:
        player_id, name = state.last_played
        pieces.append(_card(state.cards[name], MARGIN + 2 * CARD_SPACING, 3.12))
        pieces.append(_label(f"played by Player {seat_of(player_id)}", 0.3 + 3 * CARD_SPACING, 3.95))
    return Scene(
        width=5 * CARD_SPACING + 0.25,
        height=8.4,
        caption=f"Turn {state.turn}",
        pieces=pieces,
        health={f"Player {player.seat}": max(0, player.health) for player in state.players},
        legend=LEGEND,
        stretch=True,
    )


def _player_pieces(state: State, player: Player) -> Iterator[Piece]:
    text = f"Player {player.seat}:  health {player.health}   shield {player.shield}   mana {player.mana}"
    if player.id == state.active and not state.over:
        text = f"▶ {text}"
    yield _label(text, MARGIN, LABEL_Y_BY_SEAT[player.seat], unit=player.id)
    for place, name in enumerate(player.hand):
        x, y = MARGIN + place * CARD_SPACING, HAND_Y_BY_SEAT[player.seat]
        yield _face_down(x, y) if name == UNKNOWN else _card(state.cards[name], x, y)


def _label(text: str, x: float, y: float, unit: int | None = None) -> Piece:
    return Piece("label", x, y, text=text, height=0.42, unit=unit)


def _face_down(x: float, y: float) -> Piece:
    return Piece("back", x, y, tone="grey", text="Face down", width=CARD_WIDTH, height=CARD_HEIGHT)


def _card(card: Card, x: float, y: float) -> Piece:
    text = "\n".join([card.name, f"{card.type}, {card.cost} mana", *card.effects])
    return Piece("card", x, y, tone=TONES[card.type], text=text, width=CARD_WIDTH, height=CARD_HEIGHT)
