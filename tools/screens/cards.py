"""Cards on the full screen: both hands, and the last card played between them."""

from collections.abc import Sequence

from fourheroes.core.cards.line_mode import describe_player
from fourheroes.core.cards.view import View
from fourheroes.events import seat_of
from fourheroes.events.cards import Card
from fourheroes.projections import printable
from fourheroes.projections.names import PlayerNames
from fourheroes.tools.screens.app import TableApp
from fourheroes.tools.screens.canvas import Canvas, shortened

CARD_WIDTH = 15
CARD_SPACING = 16
BODY_LINES = 3
NAME_WIDTH = 20
COLOURS = {"attack": "#ffb09c", "defense": "#9cc4ff", "special": "#dfb8ff"}


class Table(TableApp):
    KEYS = "1-5 or click play a card   arrows and space too"
    HELP = """\
Play one card a turn: press its number, click it, or use the arrows and space.
You must be able to pay its mana; a dim card is too expensive. After each turn
you gain mana and draw a card. Bring the enemy's health to 0 to win.

  attack    hits the enemy's shield, and then its health
  defense   adds to your shield
  heal      adds to your health
  mana      gives you mana
  draw      fills your hand, up to five
  discard   the enemy loses cards at random"""

    view: View
    cursor = 0

    def press(self, key: str) -> None:
        if key == "left":
            self._move_cursor(-1)
        elif key == "right":
            self._move_cursor(1)
        elif key in ("enter", "space"):
            self.give(str(self._cursor() + 1))
        elif key.isdecimal():
            self.give(key)

    def _cursor(self) -> int:
        """Return the cursor's place, within a hand that may have become smaller."""
        return min(self.cursor, len(self.view.own.hand) - 1)

    def _move_cursor(self, step: int) -> None:
        self.cursor = (self._cursor() + step) % len(self.view.own.hand)

    def _with_names(self, text: str) -> str:
        """Put the players' names in, cut so that the figures after them stay on the screen."""
        names = PlayerNames({seat: shortened(name, NAME_WIDTH) for seat, name in self.names.items()})
        return names.put_in(text)

    def draw(self) -> Canvas:
        canvas = Canvas(17)
        self._draw_enemy(canvas)
        self._draw_middle(canvas)
        self._draw_own(canvas)
        return canvas

    def _draw_enemy(self, canvas: Canvas) -> None:
        view = self.view
        canvas.put(1, 0, f"{self._with_names(describe_player(view.enemy))}  ({self.players[view.enemy.id]})", "bold")
        for place, name in enumerate(view.enemy.hand):
            _draw_card(canvas, place * CARD_SPACING, 1, view.cards[name])
        for place in range(view.hidden_hand_size):
            _draw_card_back(canvas, place * CARD_SPACING, 1)

    def _draw_middle(self, canvas: Canvas) -> None:
        view = self.view
        canvas.put(1, 7, f"Turn {view.turn}")
        canvas.put(1, 8, f"Deck {view.deck_size}")
        canvas.put(1, 9, f"Discard pile {len(view.discard)}")
        if view.last_played:
            player_id, name = view.last_played
            _draw_card(canvas, 2 * CARD_SPACING, 6, view.cards[name])
            canvas.put(3 * CARD_SPACING + 1, 8, self._with_names(f"played by player {seat_of(player_id)}"))

    def _draw_own(self, canvas: Canvas) -> None:
        own = self.view.own
        can_play = not self.busy and not self.over
        for place, name in enumerate(own.hand):
            card = self.view.cards[name]
            style = "bold" if own.can_afford(card) else "dim"
            if can_play and place == self._cursor():
                style += " on #33384a"
            _draw_card(canvas, place * CARD_SPACING, 11, card, style, key=str(place + 1))
        status = self._with_names(describe_player(own))
        if can_play:
            status += "  Your turn."
        canvas.put(1, 16, status, "bold")


def _draw_card(canvas: Canvas, x: int, y: int, card: Card, style: str = "", key: str | None = None) -> None:
    footer = f"{card.cost} mana"
    if key:
        footer = f"[{key}] {footer}"
    style = f"{COLOURS[card.type]} {style}"
    _draw_frame(canvas, x, y, title=printable(card.name), body=card.effects, footer=footer, style=style, key=key)


def _draw_card_back(canvas: Canvas, x: int, y: int) -> None:
    pattern = ["░" * (CARD_WIDTH - 4)] * BODY_LINES
    _draw_frame(canvas, x, y, title="", body=pattern, footer="", style="dim", key=None)


def _draw_frame(
    canvas: Canvas, x: int, y: int, *, title: str, body: Sequence[str], footer: str, style: str, key: str | None
) -> None:
    inner_width = CARD_WIDTH - 2
    rows = [("╭", title.center(inner_width, "─"), "╮")]
    for place in range(BODY_LINES):
        line = body[place] if place < len(body) else ""
        rows.append(("│", f" {line}", "│"))
    rows.append(("╰", footer.center(inner_width, "─"), "╯"))
    for row_y, (left, middle, right) in enumerate(rows, y):
        canvas.put(x, row_y, left, style, key=key)
        canvas.put(x + 1, row_y, middle, style, width=inner_width, key=key)
        canvas.put(x + CARD_WIDTH - 1, row_y, right, style, key=key)
