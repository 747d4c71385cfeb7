"""The nations screen and its keys: play the next assault, auto-play, and inspect the queues."""

from collections.abc import Iterable
from typing import cast

from textual import events
from textual.geometry import Size
from textual.timer import Timer

from fourheroes.core.games.nations import guide
from fourheroes.core.games.nations.line_mode import in_words
from fourheroes.core.games.nations.rules import ASSAULT
from fourheroes.core.games.nations.view import View
from fourheroes.events import player_at
from fourheroes.events.nations import MatchStarted
from fourheroes.projections import counted
from fourheroes.tools.screens.app import Line, TableApp
from fourheroes.tools.screens.canvas import Canvas
from fourheroes.tools.screens.nations.queues import Cursor, Queues, in_reading_order
from fourheroes.tools.screens.notices import TooSmall

KEYS = (
    "Space or Enter plays the next assault. The key a starts and stops auto-play, and + and - set its speed. "
    "The arrows go along the queues, and give a warrior's full name and power. "
    "The front of a queue is at its top. A red figure is the energy lost in the last assault, and ◆ is a gold shield."
)
FASTEST = 16
SHORTEST_PAUSE = 0.01
CURSOR_MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
"""By how many queues, and by how many places in a queue, each key moves the cursor."""


class Table(TableApp[View]):
    KEYS = "space assault   a auto   + - speed   arrows look"

    _auto_play: Timer | None = None
    _speed = 1
    _cursor: Cursor | None = None

    @property
    def opening(self) -> MatchStarted:
        return cast(MatchStarted, self.match.opening)

    @property
    def is_board_visible(self) -> bool:
        """Whether the board is drawn, and neither a notice nor the request for a larger terminal covers it."""
        return hasattr(self, "view") and len(self.screen_stack) == 1 and not self.query_one(TooSmall).display

    def draw(self, space: Size) -> Canvas:
        canvas = Canvas()
        Queues(canvas, self.view, self.opening, self.match.game.behaviours, self.recent, self._cursor).draw(space)
        self._draw_heading(canvas)
        return canvas

    def press(self, key: str) -> None:
        if key in ("space", "enter"):
            self._stop_auto_play()
            self._assault()

    def help(self) -> Iterable[Line]:
        return [KEYS]

    # Textual calls these as well as those of `TableApp`. Unlike `press`, they also get keys during an assault.

    def on_key(self, event: events.Key) -> None:
        self._watch(event.key)

    def on_click(self, event: events.Click) -> None:
        self._watch(event.style.meta.get("key", ""))

    def _watch(self, key: str) -> None:
        """Handle the keys that only change how the war is watched."""
        if not self.is_board_visible:
            return
        if key == "u":
            self._stop_auto_play()
            self._cursor = None
        elif key == "a" and self._auto_play is None:
            self._start_auto_play()
        elif key == "a":
            self._stop_auto_play()
        elif key in ("plus", "equals_sign"):
            self._speed = min(FASTEST, self._speed * 2)
            self._start_auto_play()
        elif key == "minus" and self._auto_play is not None:
            self._speed = max(1, self._speed // 2)
            self._start_auto_play()
        elif key in CURSOR_MOVES:
            self._stop_auto_play()
            self._move_cursor(*CURSOR_MOVES[key])
        self.redraw()

    def _assault(self) -> None:
        self._cursor = None
        self.give(ASSAULT)

    def _start_auto_play(self) -> None:
        self._stop_auto_play()
        self._auto_play = self.set_interval(max(SHORTEST_PAUSE, self.pace / self._speed), self._play_on)

    def _stop_auto_play(self) -> None:
        if self._auto_play is not None:
            self._auto_play.stop()
            self._auto_play = None

    def _play_on(self) -> None:
        if self.over:
            self._stop_auto_play()
        elif self._auto_play is not None and self.is_board_visible and not self.busy:
            self._assault()

    def _move_cursor(self, across: int, down: int) -> None:
        queues = in_reading_order(self.view)
        if self._cursor is None:
            number, place = 0, 0
        else:
            number, place = (self._cursor.queue + across) % len(queues), self._cursor.place + down
        queue = queues[number]
        place = max(0, min(place, len(queue.front) - 1))
        self._cursor = Cursor(number, place)
        if queue.front:
            warrior = queue.front[place]
            power = guide.power(warrior.kind, queue.side, self.opening, self.match.game.behaviours)
            self.tell(f"{in_words(warrior)}: {warrior.energy:,} of {warrior.born_with:,} energy. {power}")
        else:
            self.tell(f"{queue.nation} ({queue.side}) has no {queue.role} left.")

    def _draw_heading(self, canvas: Canvas) -> None:
        if self.over:
            canvas.put(1, 0, "The war is over", "bold")
            return
        so_far = f"After {counted(self.view.assault, 'assault')}" if self.view.assault else "The war begins"
        side = self.view.next_side
        following = f"[ Next: {self.opening.armies[player_at(side)].nation} ({side}) attacks ]"
        canvas.put(1, 0, so_far, "bold")
        x = len(so_far) + 3
        canvas.put(x, 0, following, "bold", key="space")
        x += len(following) + 2
        if self._auto_play is None:
            canvas.put(x, 0, "[ Auto-play ]", "bold", key="a")
        else:
            canvas.put(x, 0, f"[ Stop auto-play, {self._speed}x ]", "bold reverse yellow", key="a")
