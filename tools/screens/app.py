"""What the five screens share: the feed, help, bots that think off the screen's thread, and handing over."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ClassVar, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import RichLog, Static

from fourheroes.core import HUMAN, IllegalCommand, Match, Source
from fourheroes.events import Event
from fourheroes.events.bus import raise_failure
from fourheroes.projections import GreatWizard, printable
from fourheroes.tools.screens.canvas import Canvas

T = TypeVar("T")
FEED_LINES = 500
COMMON_HELP = "Page Up and Page Down scroll the feed.\nEvery step is saved; q quits."


class Notice(Screen[None]):
    """Covers the whole table, until one of its keys or a click on its button."""

    def __init__(self, button: str, text: str, keys: Sequence[str]) -> None:
        super().__init__()
        self._text = Text.assemble((f" {button} ", Style(reverse=True, meta={"key": "dismiss"})), f"\n\n{text}")
        self._keys = keys

    def compose(self) -> ComposeResult:
        yield Static(self._text, id="notice")

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key in self._keys:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if event.style.meta.get("key"):
            self.dismiss()


class TableApp(App[None]):
    """A game's screen supplies `draw`, `press`, KEYS and HELP. It sees a seat's view, and gives commands as text."""

    CSS = Source.packaged(__package__, "app.tcss").text
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,ctrl+c", "quit", priority=True)]

    KEYS: ClassVar[str]
    HELP: ClassVar[str]

    def __init__(self, match: Match, players: Sequence[str], pace: float = 0.6) -> None:
        """`pace` is the pause, in seconds, before each move that no person makes."""
        super().__init__()
        self.match, self.players, self._pace = match, players, pace
        people = [seat for seat, player in enumerate(players, 1) if player == HUMAN]
        self._take_turns = match.secret and len(people) > 1
        self._seat = None if self._take_turns else (people or [1])[0]
        self.view: Any = None
        self.recent: list[Event] = []
        """The events since a person's last command, that one's included. They may hold secrets."""

        self.busy = True
        self.over = False
        self._failure: Exception | None = None
        # All use of the match happens on this one thread, so the screen never meets a step half done.
        self._thread = ThreadPoolExecutor(1)
        self._news: deque[str] = deque(maxlen=FEED_LINES)
        story = match.game.story
        wizard = GreatWizard(lambda opening: {**story.feed(opening), **story.output(opening)}, self._news.append)
        match.subscribe(wizard, catch_up=True, on_error=raise_failure)

    def draw(self) -> Canvas:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """A key, or the key that a clicked part of the canvas stands for."""
        raise NotImplementedError

    def play(self) -> None:
        try:
            self.run()
        finally:
            self._thread.shutdown()
        if self._failure:
            raise self._failure

    def give(self, command: str | None) -> None:
        """Play a person's command, and then whatever follows without one."""
        self.busy = True
        self.run_worker(self._advance(command))

    def tell(self, status: str) -> None:
        self._status.update(Text(printable(status)))

    def compose(self) -> ComposeResult:
        self._board, self._status = Static(id="board"), Static(id="status")
        self._feed = RichLog(id="feed", max_lines=FEED_LINES, wrap=True, min_width=40)
        self._feed.can_focus = False
        yield from (self._board, self._feed, self._status)
        yield Static(Text(f" {self.KEYS}   ? help   q quit"), id="keys")

    def on_mount(self) -> None:
        self._feed.border_title = "The Great Wizard"
        self.give(None)

    def on_key(self, event: events.Key) -> None:
        if event.key == "question_mark":
            self.push_screen(
                Notice("Back (Esc)", f"{self.HELP}\n\n{COMMON_HELP}", ["escape", "question_mark", "enter", "space"])
            )
        elif event.key == "enter" and self._take_turns:
            # Enter uncovers the next hand, so if it also played, pressing it twice would show that hand too soon.
            self.tell("With hidden hands, play by number or with the space bar.")
        elif event.key in ("pageup", "pagedown"):
            (self._feed.scroll_page_up if event.key == "pageup" else self._feed.scroll_page_down)(animate=False)
        else:
            self._press(event.key)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self._press(key)

    def _press(self, key: str) -> None:
        if not self.busy and not self.over:
            self.press(key)
            self._redraw()

    def _redraw(self) -> None:
        if self.view is not None:
            self._board.update(self.draw().text())

    async def _off_screen(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work))

    async def _advance(self, command: str | None) -> None:
        match = self.match
        try:
            if command is not None:
                self.recent = list((await self._off_screen(lambda: match.play(command))).events)
            await self._catch_up()
            self.tell("")
            while not self.over and (move := await self._thinking()) is not None:
                await asyncio.sleep(self._pace)
                self.recent += (await self._off_screen(lambda: match.play(move))).events
                await self._catch_up()
            if not self.over and self.players and self._seat != match.to_move:
                await self._hand_over(match.to_move)
            self.tell("The match is over. Press q to leave." if self.over else "")
        except IllegalCommand as error:
            self.tell(f"Not played: {error}.")
        except Exception as error:
            self._failure = error
            self.exit()
        self.busy = False
        self._redraw()

    async def _thinking(self) -> str | None:
        seat = self.match.to_move
        if self.players and self.players[seat - 1] != HUMAN:
            self.tell(f"Player {seat} ({self.players[seat - 1]}) is thinking...")
        return await self._off_screen(lambda: self.match.next_command(self.players))

    async def _hand_over(self, seat: int) -> None:
        if self._take_turns:
            self._board.visible = False
            await self.push_screen_wait(Notice("Ready (Enter)", f"Pass the keyboard to player {seat}.", ["enter"]))
        self._seat = seat
        await self._catch_up()
        self._board.visible = True
        self._feed.scroll_end(animate=False)

    async def _catch_up(self) -> None:
        self.over = self.match.outcome is not None
        if self._seat or self.over:
            self.view = await self._off_screen(lambda: self.match.view(self._seat))
        while self._news:
            if line := self._news.popleft():
                self._feed.write(Text(line))
        self._redraw()
