"""The cards screen: its keys and its layout."""

from collections.abc import Iterable

from textual.geometry import Region, Size

from fourheroes.core.games.cards.view import View
from fourheroes.events import seat_of
from fourheroes.projections.games.cards.scene import TONES
from fourheroes.projections.games.cards.state import Player
from fourheroes.tools.screens.app import Line, TableApp
from fourheroes.tools.screens.canvas import Canvas
from fourheroes.tools.screens.cards.gauges import TALL, draw_gauge, gauges_of
from fourheroes.tools.screens.labels import short_names, shortened
from fourheroes.tools.screens.scene_board import COLOURS

PLACES = 5
"""How many cards fit side by side, which is the size of the largest hand."""

KIND_WIDTH = 6
LOWEST_CARD = 5
LOWEST_MIDDLE = 3
TALL_CARD = 7
CURSOR_BACKGROUND = "#33384a"


class Table(TableApp[View]):
    KEYS = "1-5 or click play   arrows look, space plays"

    cursor = 0

    def help(self) -> Iterable[Line]:
        yield "Press a card's number, click it, or use the arrows and space. A dim card is too expensive."
        yield ""
        yield "The deck", "bold"
        for card in self.view.opening.cards:
            yield f"  {card.name}: {card.cost} mana: {', '.join(card.effects)}. {card.count} in the deck."

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self._move_cursor(1 if key == "right" else -1)
        elif key in ("enter", "space"):
            self.give(str(self._cursor() + 1))
        elif key.isdecimal():
            self.give(key)

    def _can_play(self) -> bool:
        return not self.busy and not self.over

    def _cursor(self) -> int:
        """Return the cursor's index, limited to the hand, which may have become smaller."""
        return min(self.cursor, len(self.view.own.hand) - 1)

    def _move_cursor(self, step: int) -> None:
        hand = self.view.own.hand
        self.cursor = (self._cursor() + step) % len(hand)
        click = self.choices[self.cursor].clicks[0]
        self.tell(f"{click.label}, {click.hint}")

    def _label(self, seat: int, width: int) -> str:
        name_of = self.units.player
        return short_names([name_of(1), name_of(2)], width)[name_of(seat)]

    def draw(self, space: Size) -> Canvas:
        """Draw five horizontal bands, from the enemy's gauges at the top to the player's own at the bottom."""
        gauge = TALL if space.height >= 2 * TALL + 3 * LOWEST_CARD else 1
        card = max(LOWEST_CARD, (space.height - 2 * gauge) // 3)
        middle = max(LOWEST_MIDDLE, space.height - 2 * gauge - 2 * card)
        canvas, width = Canvas(), space.width
        self._draw_figures(canvas, Region(0, 0, width, gauge), self.view.enemy)
        self._draw_enemy_hand(canvas, Region(0, gauge, width, card))
        self._draw_middle(canvas, Region(0, gauge + card, width, middle))
        self._draw_own_hand(canvas, Region(0, gauge + card + middle, width, card))
        self._draw_figures(canvas, Region(0, gauge + 2 * card + middle, width, gauge), self.view.own)
        return canvas

    def _draw_figures(self, canvas: Canvas, band: Region, player: Player) -> None:
        gauges = gauges_of(player, self.view, self.recent)
        width = band.width // (len(gauges) + 1)
        who = "you" if player.seat == self.units.you else self.players[player.id]
        note = "" if band.height > 1 else f" ({shortened(who, KIND_WIDTH)})"
        label = self._label(player.seat, width - 2 - len(note))
        canvas.put(1, band.y, label + note, "bold", tip=f"{self.units.player(player.seat)} ({who})")
        if band.height > 1:
            canvas.put(1, band.y + 1, who, "dim", width - 2)
        for place, gauge in enumerate(gauges, 1):
            draw_gauge(canvas, Region(place * width, band.y, width - 1, band.height), gauge)

    def _draw_enemy_hand(self, canvas: Canvas, band: Region) -> None:
        for place, name in enumerate(self.view.enemy.hand):
            self._draw_card(canvas, _card_place(band, place), name)
        for place in range(self.view.hidden_hand_size):
            back = _card_place(band, place)
            canvas.frame(back, "", ["░" * (back.width - 4)] * (back.height - 2), style="dim")

    def _draw_middle(self, canvas: Canvas, band: Region) -> None:
        view = self.view
        y = band.y + (band.height - LOWEST_MIDDLE) // 2
        canvas.put(1, y, f"Turn {view.turn}")
        canvas.put(1, y + 1, f"Deck {view.deck_size}")
        canvas.put(1, y + 2, f"Discard pile {len(view.discard)}")
        if self._can_play():
            canvas.put(len(f" Turn {view.turn} "), y, " Your turn ", "bold black on yellow")
        if view.last_played:
            player, name = view.last_played
            place = _card_place(band, PLACES // 2)
            if band.height < LOWEST_CARD:
                # A short card is made wider, so that its effects fit in one line.
                place = place.grow((0, place.width - 3, 0, place.width - 2))
            self._draw_card(canvas, place, name)
            canvas.put(place.right + 1, y, "played by")
            canvas.put(place.right + 1, y + 1, self._label(seat_of(player), band.width - place.right - 2))

    def _draw_own_hand(self, canvas: Canvas, band: Region) -> None:
        own = self.view.own
        for place, name in enumerate(own.hand):
            style = "bold" if own.can_afford(self.view.cards[name]) else "dim"
            if self._can_play() and place == self._cursor():
                style += f" on {CURSOR_BACKGROUND}"
            self._draw_card(canvas, _card_place(band, place), name, style, key=str(place + 1))

    def _draw_card(self, canvas: Canvas, place: Region, name: str, style: str = "", key: str | None = None) -> None:
        """A tall card also gives its type."""
        card, label = self.view.cards[name], short_names(self.view.cards, place.width - 2)[name]
        body = [card.type.upper(), "", *card.effects] if place.height >= TALL_CARD else card.effects
        footer = f"[{key}] {card.cost} mana" if key else f"{card.cost} mana"
        canvas.frame(place, label, body, footer, f"{COLOURS[TONES[card.type]][0]} {style}", key)


def _card_place(band: Region, place: int) -> Region:
    spacing = band.width // PLACES
    return Region(place * spacing, band.y, spacing - 1, band.height)
