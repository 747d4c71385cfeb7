"""A duel in the viewer: both hands, and the last card played between them. Cards hidden from a seat are face down."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fourheroes.events import Event
from fourheroes.events.cards import UNKNOWN, Card, CardPlayed, DamageDealt, HealthGained, TurnSkipped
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
GAP = 0.25
MIN_CELL_SIZE = (14, 12.7)


def scene(state: State, events: Sequence[Event]) -> Scene:
    pieces: list[Piece] = []
    for player in state.players:
        pieces.extend(_player_pieces(state, player))
    pieces.extend(_middle_pieces(state))
    pieces.extend(_health_changes(state, events))
    return Scene(
        width=WIDTH,
        height=_height(state),
        caption=f"Turn {state.turn}: {state.name_of(state.active)} is next",
        pieces=pieces,
        health={state.name_of(player.id): max(0, player.health) for player in state.players},
        legend=LEGEND,
        last_action=_last_action(state, events),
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
    """Return the box of the last card played. It is wide, so its title needs one line less."""
    height = _card_height(state)
    return 7.5, PLAYER_HEIGHT + height + GAP, 2 * CARD_SPACING, height - 1


def _card_height(state: State) -> float:
    """Return a height with room for two lines of title, the cost, and the effects of any card in the deck."""
    return 3.3 + max(len(card.effects) for card in state.cards.values())


def _height(state: State) -> float:
    return 2 * (PLAYER_HEIGHT + GAP) + 3 * _card_height(state) - 1


def _last_action(state: State, events: Sequence[Event]) -> str:
    for event in events:
        if isinstance(event, CardPlayed):
            return f"{state.name_of(event.player)} plays {event.card}"
    if events and isinstance(events[0], TurnSkipped):
        return f"{state.name_of(events[0].player)} can pay for no card"
    return ""


def _player_pieces(state: State, player: Player) -> Iterator[Piece]:
    x, y, width, height = player_box(state, player.seat)
    yield Piece("note", x, y, text=state.name_of(player.id), width=width, height=height, unit=player.id)
    text = "  ".join(figures(state, player.id))
    yield Piece("note", x + width, y, text=text, width=WIDTH - width, height=height)
    for place, name in enumerate(player.hand):
        box = card_box(state, player.seat, place)
        yield _face_down(box) if name == UNKNOWN else _card(state.cards[name], box)


def _middle_pieces(state: State) -> Iterator[Piece]:
    x, y, _, height = played_box(state)
    piles = f"Deck {len(state.deck)}\nDiscards {len(state.discard)}"
    yield Piece("caption", 0, y + height / 2 - 1, text=piles, width=x)
    if state.last_played:
        _, name = state.last_played
        yield _card(state.cards[name], played_box(state))


def _health_changes(state: State, events: Sequence[Event]) -> Iterator[Piece]:
    """Yield labels for each player's gains and losses, next to the played card and on that player's side of it."""
    health: Counter[int] = Counter()
    shield: Counter[int] = Counter()
    for event in events:
        if isinstance(event, DamageDealt):
            health[event.victim] -= event.amount - event.absorbed
            shield[event.victim] -= event.absorbed
        elif isinstance(event, HealthGained):
            health[event.player] += event.amount
    x, top, width, height = played_box(state)
    for player in state.players:
        y, step = (top + height - 1.4, -1.4) if player.seat == 1 else (top, 1.4)
        for name, change in (("health", health[player.id]), ("shield", shield[player.id])):
            if change:
                tone = "red" if change < 0 else "green"
                yield Piece("figure", x + width + 2, y, tone, f"{change:+} {name}", width=WIDTH - x - width - 4)
                y += step


def _face_down(box: Box) -> Piece:
    x, y, width, height = box
    return Piece("back", x, y, "grey", "Face down", width, height)


def _card(card: Card, box: Box) -> Piece:
    x, y, width, height = box
    text = "\n".join([card.name, f"{card.cost} mana", *card.effects])
    return Piece("card", x, y, TONES[card.type], text, width, height)
