"""A duel in the viewer: both hands, and the last card played between them. Cards hidden from a seat are face down."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from fourheroes.events import Event
from fourheroes.events.cards import UNKNOWN, DamageDealt, HealthGained, ShieldRaised
from fourheroes.projections.clicks import Box
from fourheroes.projections.games.cards.state import Player, State
from fourheroes.projections.scene import Piece, Scene

TONES = {"attack": "red", "defense": "blue", "special": "purple"}
LEGEND = {kind: Piece("card", 0, 0, tone) for kind, tone in TONES.items()}

# A cell is as high as a line of the smallest text.
WIDTH = 25
CARD_WIDTH = 4.85
CARD_SPACING = 5
PLAYER_HEIGHT = 1.3
MIDDLE_HEIGHT = 3
GAP = 0.25
MIN_CELL_SIZE = (14, 12.7)


def scene(state: State, events: Sequence[Event]) -> Scene:
    pieces = [piece for player in state.players for piece in _player_pieces(state, player, changes_of(player, events))]
    pieces.extend(_middle_pieces(state))
    return Scene(
        width=WIDTH,
        height=_height(state),
        caption=f"Turn {state.turn}: {state.name_of(state.active)} is next",
        pieces=pieces,
        health={state.name_of(player.id): max(0, player.health) for player in state.players},
        legend=LEGEND,
        stretch=True,
        min_cell_size=MIN_CELL_SIZE,
    )


def figures(state: State, unit: int) -> list[str]:
    """Return the lines of a player's information card in the viewer."""
    player = state.players[unit]
    return [f"Health {max(0, player.health)}", f"Shield {player.shield}", f"Mana {player.mana}"]


def card_box(state: State, seat: int, place: int) -> Box:
    """Return the box of a card in a hand, whose places count from 0. Seat 1 sits at the bottom."""
    height = _card_height(state)
    y = _height(state) - PLAYER_HEIGHT - height if seat == 1 else PLAYER_HEIGHT
    return place * CARD_SPACING, y, CARD_WIDTH, height


def player_box(state: State, seat: int) -> Box:
    """Return the box of a player's name."""
    return 0, _height(state) - 1.1 if seat == 1 else 0.1, 2 * CARD_SPACING, 1.1


def played_box(state: State) -> Box:
    """Return the box of the last card played. It is wide and low, so that both hands fit on a phone."""
    return 5, PLAYER_HEIGHT + _card_height(state) + GAP, 14, MIDDLE_HEIGHT


def _card_height(state: State) -> float:
    """Return a height with room for two lines of title, the cost, and the effects of any card in the deck."""
    return 3.3 + max(map(len, map(attrgetter("effects"), state.cards.values())))


def _height(state: State) -> float:
    return 2 * (PLAYER_HEIGHT + GAP + _card_height(state)) + MIDDLE_HEIGHT


def _player_pieces(state: State, player: Player, changes: dict[str, int]) -> Iterator[Piece]:
    x, y, width, height = player_box(state, player.seat)
    yield Piece("note", x, y, text=state.name_of(player.id), width=width, height=height, unit=player.id)
    health, shield, mana = figures(state, player.id)
    text = "  ".join([health, f"{shield} ({changes['shield']:+})" if changes["shield"] else shield, mana])
    yield Piece("note", x + width, y, text=text, width=WIDTH - width, height=height)
    yield from _change_label(state, player, changes)
    for place, name in enumerate(player.hand):
        x, y, width, height = card_box(state, player.seat, place)
        if name == UNKNOWN:
            yield Piece("back", x, y, "grey", "Face down", width, height)
        else:
            card = state.cards[name]
            text = "\n".join([name, f"{card.cost} mana", *card.effects])
            yield Piece("card", x, y, TONES[card.type], text, width, height)


def _middle_pieces(state: State) -> Iterator[Piece]:
    x, y, width, height = played_box(state)
    piles = f"Deck {len(state.deck)}\nDiscards {len(state.discard)}"
    yield Piece("caption", 0, y + height / 2 - 1, text=piles, width=x)
    if state.last_played:
        _, name = state.last_played
        card = state.cards[name]
        yield Piece("card", x, y, TONES[card.type], f"{name}\n{', '.join(card.effects)}", width, height)


def changes_of(player: Player, events: Iterable[Event]) -> dict[str, int]:
    """Return by how much some events change a player's health and shield. Damage beyond the last health is left out."""
    changes = {"health": 0, "shield": 0}
    for event in events:
        if isinstance(event, DamageDealt) and event.victim == player.id:
            changes["shield"] -= event.absorbed
            overkill = max(0, -event.health)
            changes["health"] -= event.amount - event.absorbed - overkill
        elif isinstance(event, ShieldRaised | HealthGained) and event.player == player.id:
            changes["shield" if isinstance(event, ShieldRaised) else "health"] += event.amount
    return changes


def _change_label(state: State, player: Player, changes: dict[str, int]) -> Iterator[Piece]:
    """Yield a label beside the played card, on a player's side of it. It has room only for the first of the changes."""
    _, top, _, height = played_box(state)
    y = top + height - 1.2 if player.seat == 1 else top
    for name, change in changes.items():
        if change:
            yield Piece("figure", WIDTH - 4.5, y, "red" if change < 0 else "green", f"{change:+} {name}", width=3)
            return
