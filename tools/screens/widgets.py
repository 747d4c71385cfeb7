"""The widgets of a game's screen: the board and the feed."""

from collections import deque
from collections.abc import Iterable

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Static

from fourheroes.projections import printable
from fourheroes.tools.screens.canvas import Canvas

FEED_LINES = 300


class Board(ScrollView, can_focus=False):
    """A widget that shows a canvas, with scroll bars if it is too large."""

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas()

    def show(self, canvas: Canvas) -> None:
        has_moved = canvas.focus != self._canvas.focus
        self._canvas = canvas
        self.virtual_size = Size(canvas.width, canvas.height)
        self.tooltip = None
        self.refresh()
        if canvas.focus is not None and has_moved:
            self.call_after_refresh(self.scroll_to_region, Region(*canvas.focus, 1, 1), animate=False)

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        line = Strip(self._canvas.row(top + y).render(self.app.console)).apply_style(self.rich_style)
        return line.crop_extend(left, left + self.size.width, self.rich_style)

    def key_at(self, click: events.Click) -> str | None:
        """Return the key of the clickable region under a click."""
        offset = click.screen_offset - self.region.offset + self.scroll_offset
        return self._canvas.key_at(*offset) if self.region.contains(*click.screen_offset) else None

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        tip = event.style.meta.get("tip")
        self.tooltip = Text(printable(tip)) if tip else None


class Feed(VerticalScroll, can_focus=False):
    """A widget that shows the latest lines of either the player's own news or the Great Wizard's feed."""

    def __init__(self) -> None:
        super().__init__()
        self._news: deque[Text] = deque(maxlen=FEED_LINES)
        self._wizards: deque[Text] = deque(maxlen=FEED_LINES)
        self._shows_wizard = False
        self._lines = Static()

    def compose(self) -> ComposeResult:
        yield self._lines

    def on_mount(self) -> None:
        self._show()

    def add(self, news: Iterable[Text], wizards: Iterable[Text]) -> None:
        self._news.extend(news)
        self._wizards.extend(wizards)
        self._show()

    def clear(self) -> None:
        self._news.clear()
        self._wizards.clear()

    def switch(self) -> None:
        self._shows_wizard = not self._shows_wizard
        self._show()

    def _show(self) -> None:
        if self._shows_wizard:
            self.border_title = "The Great Wizard (w: what happened)"
        else:
            self.border_title = "What happened (w: the Great Wizard)"
        self._lines.update(Text("\n").join(self._wizards if self._shows_wizard else self._news))
        self.anchor()
