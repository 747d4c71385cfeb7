"""A duel in the viewer: both hands, and the last card played between them. A log hides nothing."""

from collections.abc import Sequence

from fourheroes.events import Event
from fourheroes.events.cards import Card
from fourheroes.projections.cards.state import State
from fourheroes.projections.scene import Piece, Scene

TONES = {"attack": "red", "defense": "blue", "special": "purple"}
WIDE, HIGH, PITCH = 2.2, 2.1, 2.35
LEGEND = {kind: Piece("card", 0, 0, tone) for kind, tone in TONES.items()}


def _card(card: Card, x: float, y: float) -> Piece:
    text = "\n".join([card.name, f"{card.type}, {card.cost} mana", *card.effects])
    return Piece("card", x, y, TONES[card.type], text, WIDE, HIGH)


def scene(state: State, _: Sequence[Event]) -> Scene:
    pieces = []
    for player, label_y, hand_y in zip(state.players, (7.8, 0.15), (5.55, 0.7), strict=True):
        mark = "▶ " if player.id == state.active and not state.over else ""
        text = f"{mark}Player {player.id + 1}:  health {player.health}   shield {player.shield}   mana {player.mana}"
        pieces.append(Piece("label", 0.2, label_y, "ink", text, height=0.42, unit=player.id))
        pieces += [_card(state.cards[name], 0.2 + place * PITCH, hand_y) for place, name in enumerate(player.hand)]
    piles = f"Deck: {len(state.deck)}\nDiscard pile: {len(state.discard)}"
    pieces.append(Piece("label", 0.2, 3.75, "ink", piles, height=0.42))
    if state.last_played:
        player_id, name = state.last_played
        pieces.append(_card(state.cards[name], 0.2 + 2 * PITCH, 3.12))
        pieces.append(Piece("label", 0.3 + 3 * PITCH, 3.95, "ink", f"played by Player {player_id + 1}", height=0.42))
    health = {f"Player {player.id + 1}": max(0, player.health) for player in state.players}
    return Scene(5 * PITCH + 0.25, 8.4, f"Turn {state.turn}", pieces, health, LEGEND)
