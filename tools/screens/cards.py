"""Cards on the full screen: both hands, and the last card played between them."""

from fourheroes.core.cards.seats import View, figures
from fourheroes.events.cards import Card
from fourheroes.projections import printable
from fourheroes.tools.screens.app import TableApp
from fourheroes.tools.screens.canvas import Canvas

WIDE, PITCH = 15, 16
COLOURS = {"attack": "#ffb09c", "defense": "#9cc4ff", "special": "#dfb8ff"}


class Table(TableApp):
    KEYS = "1-5 or click play a card   arrows and space too"
    HELP = """\
Play one card a turn: press its number, click it, or use the arrows and space.
You must be able to pay its mana; a dim card is too dear. After each turn you
gain mana and draw a card. Bring the enemy's health to 0 to win.

  attack    hits the enemy's shield, and then its health
  defense   adds to your shield
  heal      adds to your health
  mana      gives you mana
  draw      fills your hand, up to five
  discard   the enemy loses cards at random"""

    view: View
    cursor = 0

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self.cursor = (self._cursor() + (1 if key == "right" else -1)) % len(self.view.own.hand)
        elif key in ("enter", "space"):
            self.give(str(self._cursor() + 1))
        elif key.isdecimal():
            self.give(key)

    def _cursor(self) -> int:
        return min(self.cursor, len(self.view.own.hand) - 1)

    def draw(self) -> Canvas:
        view, canvas = self.view, Canvas(17)
        canvas.put(1, 0, f"{figures(view.enemy)}  ({self.players[view.enemy.id]})", "bold")
        for place in range(view.enemy_hand_size):
            if view.enemy.hand:
                _card(canvas, place * PITCH, 1, view.cards[view.enemy.hand[place]])
            else:
                _frame(canvas, place * PITCH, 1, "", ["░" * (WIDE - 4)] * 3, "", "dim", None)
        for y, line in enumerate(
            [f"Turn {view.turn}", f"Deck {view.deck_size}", f"Discard pile {len(view.discard)}"], 7
        ):
            canvas.put(1, y, line)
        if view.last_played:
            _card(canvas, 2 * PITCH, 6, view.cards[view.last_played[1]])
            canvas.put(3 * PITCH + 1, 8, f"played by player {view.last_played[0] + 1}")
        for place, name in enumerate(view.own.hand):
            card, pointed = view.cards[name], place == self._cursor() and not self.busy and not self.over
            style = "dim" if card.cost > view.own.mana else "bold"
            _card(canvas, place * PITCH, 11, card, style + " on #33384a" * pointed, str(place + 1))
        turn = "  Your turn." * (not self.busy and not self.over)
        canvas.put(1, 16, figures(view.own) + turn, "bold")
        return canvas


def _card(canvas: Canvas, x: int, y: int, card: Card, style: str = "", key: str | None = None) -> None:
    foot = f"[{key}] " * bool(key) + f"{card.cost} mana"
    _frame(canvas, x, y, printable(card.name), list(card.effects), foot, f"{COLOURS[card.type]} {style}", key)


def _frame(canvas: Canvas, x: int, y: int, title: str, body: list[str], foot: str, style: str, key: str | None) -> None:
    inner = WIDE - 2
    rows = [("╭", title.center(inner, "─"), "╮"), *(("│", f" {line}", "│") for line in [*body, "", ""][:3])]
    for below, (left, middle, right) in enumerate([*rows, ("╰", foot.center(inner, "─"), "╯")]):
        canvas.put(x, y + below, left, style, key=key)
        canvas.put(x + 1, y + below, middle, style, inner, key)
        canvas.put(x + WIDE - 1, y + below, right, style, key=key)
