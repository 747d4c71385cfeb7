"""What the five screens share: the feed, help, bots that think off the screen's thread, and handing over."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ClassVar, Generic

from rich.cells import chop_cells
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import RichLog, Static
from typing_extensions import TypeVar

from fourheroes.core import HUMAN, IllegalCommand, Match, Source
from fourheroes.events import Event, Opening
from fourheroes.events.bus import raise_failure
from fourheroes.projections import GreatWizard, Phrases, printable
from fourheroes.projections.names import PlayerNames
from fourheroes.tools.screens.canvas import Canvas
from fourheroes.tools.sitting import Sitting, kinds_of

Result = TypeVar("Result")
View = TypeVar("View", default=Any)
FEED_LINES = 500
STATUS_LINES = 4
COMMON_HELP = """Page Up and Page Down scroll the feed.
Alone against bots, with nothing hidden, u takes back your last move.
Every step is saved; q quits."""


class Notice(Screen[None]):
    """A text that covers the whole table, until one of its keys is pressed or its button is clicked."""

    def __init__(self, button: str, text: str, keys: Sequence[str]) -> None:
        super().__init__()
        button_style = Style(reverse=True, meta={"key": "dismiss"})
        self._text = Text.assemble((f" {button} ", button_style), f"\n\n{text}")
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


class TableApp(App[None], Generic[View]):
    """A game's screen supplies `draw`, `press`, KEYS and HELP. It sees a seat's view, and gives commands as text."""

    CSS = Source.packaged(__package__, "app.tcss").text
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,ctrl+c", "quit", priority=True)]

    KEYS: ClassVar[str]
    HELP: ClassVar[str]

    view: View
    """What the seat at the keyboard may know. It is set before the first call of `draw` or `press`."""

    def __init__(
        self, match: Match[Any, View], players: Sequence[str], pace: float = 0.6, sitting: Sitting | None = None
    ) -> None:
        """`pace` is the pause, in seconds, before each move that no person makes. A `sitting` allows undo."""
        super().__init__()
        self.match = match
        self.players = kinds_of(players)
        self.names = PlayerNames.of(match.opening.players)
        self._pace = pace
        self._sitting = sitting
        people = [seat for seat, player in enumerate(self.players, 1) if player == HUMAN]
        self._hide_between_turns = match.secret and len(people) > 1
        self._seat: int | None = None
        if not self._hide_between_turns:
            self._seat = people[0] if people else 1
        self._has_view = False
        self.recent: list[Event] = []
        """The events of a person's last command, and all events since. They may hold secrets."""

        self.busy = True
        self.over = False
        self._failure: Exception | None = None
        # All use of the match happens on this one thread, so the screen never meets a step half done.
        self._thread = ThreadPoolExecutor(1)
        self._unshown_lines: deque[str] = deque(maxlen=FEED_LINES)
        self._listen()

    def _listen(self) -> None:
        story = self.match.game.story

        def phrases(opening: Opening) -> Phrases:
            return {**story.feed(opening), **story.output(opening)}

        wizard = GreatWizard(phrases, self._unshown_lines.append)
        self.match.subscribe(wizard, catch_up=True, on_error=raise_failure)

    def draw(self) -> Canvas:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Handle a pressed key, or the key that a clicked part of the canvas stands for."""
        raise NotImplementedError

    def drop_choices(self) -> None:
        """Forget a choice that is half made, as the match has gone back."""

    def play(self) -> None:
        try:
            self.run()
        finally:
            self._thread.shutdown()
        if self._failure is not None:
            raise self._failure

    def give(self, command: str | None) -> None:
        """Play a person's command, and then every step that needs no person."""
        self.busy = True
        self.run_worker(self._advance(command))

    def tell(self, status: str) -> None:
        text, width = Text(printable(status)), max(self.size.width - 1, 2)
        if len(text.wrap(self.console, width)) > STATUS_LINES:
            # Breaking inside words leaves no gaps, so that long file names still fit.
            text = Text("\n".join(chop_cells(text.plain, width)))
        self._status.update(text)

    def compose(self) -> ComposeResult:
        self._board = Static(id="board")
        self._status = Static(id="status")
        self._status.styles.max_height = STATUS_LINES
        self._feed = RichLog(id="feed", max_lines=FEED_LINES, wrap=True, min_width=40)
        self._feed.can_focus = False
        yield self._board
        yield self._feed
        yield self._status
        yield Static(Text(f" {self.KEYS}   ? help   q quit"), id="keys")

    def on_mount(self) -> None:
        self._feed.border_title = "The Great Wizard"
        self.give(None)

    def on_key(self, event: events.Key) -> None:
        if event.key == "question_mark":
            closing_keys = ["escape", "question_mark", "enter", "space"]
            self.push_screen(Notice("Back (Esc)", f"{self.names.put_in(self.HELP)}\n\n{COMMON_HELP}", closing_keys))
        elif event.key == "enter" and self._hide_between_turns:
            # Enter uncovers the next hand, so if it also played, pressing it twice would show that hand too soon.
            self.tell("With hidden hands, play by number or with the space bar.")
        elif event.key == "u" and self._sitting is not None and not self.busy:
            self.busy = True
            self.run_worker(self._undo(self._sitting))
        elif event.key == "pageup":
            self._feed.scroll_page_up(animate=False)
        elif event.key == "pagedown":
            self._feed.scroll_page_down(animate=False)
        else:
            self._press(event.key)

    def on_click(self, event: events.Click) -> None:
        key = event.style.meta.get("key")
        if key:
            self._press(key)

    def _press(self, key: str) -> None:
        if not self.busy and not self.over:
            self.press(key)
            self._redraw()

    def _redraw(self) -> None:
        if self._has_view:
            self._board.update(self.draw().text())

    async def _on_match_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._thread.submit(work))

    async def _advance(self, command: str | None) -> None:
        try:
            if command is not None:
                self.recent = await self._play(command)
            await self._show_latest()
            self.tell("")
            await self._play_until_a_person_moves()
            if not self.over and self.players and self._seat != self.match.to_move:
                await self._hand_over(self.match.to_move)
            self.tell("The match is over. Press q to leave." if self.over else "")
        except IllegalCommand as error:
            self.tell(self.names.put_in(f"Not played: {error}."))
        except Exception as error:
            self._failure = error
            self.exit()
        self.busy = False
        self._redraw()

    async def _undo(self, sitting: Sitting) -> None:
        try:
            news = await self._on_match_thread(sitting.undo)
            self.match, self.recent = sitting.match, []
            self._feed.clear()
            self.drop_choices()
            await self._on_match_thread(self._listen)
            await self._show_latest()
            self.tell(news)
            self._feed.scroll_end(animate=False)
        except IllegalCommand as error:
            self.tell(f"Not taken back: {error}.")
        except Exception as error:
            self._failure = error
            self.exit()
        self.busy = False
        self._redraw()

    async def _play(self, command: str) -> list[Event]:
        step = await self._on_match_thread(lambda: self.match.play(command))
        return list(step.events)

    async def _play_until_a_person_moves(self) -> None:
        while not self.over:
            command = await self._automatic_command()
            if command is None:
                return
            await asyncio.sleep(self._pace)
            self.recent += await self._play(command)
            await self._show_latest()

    async def _automatic_command(self) -> str | None:
        """Return the next command if a bot or the rules give it, or None if a person must."""
        seat = self.match.to_move
        if self.players and self.players[seat - 1] != HUMAN:
            self.tell(self.names.put_in(f"Player {seat} ({self.players[seat - 1]}) is thinking..."))
        return await self._on_match_thread(lambda: self.match.next_command(self.players))

    async def _hand_over(self, seat: int) -> None:
        if self._hide_between_turns:
            self._board.visible = False
            request = printable(self.names.put_in(f"Pass the keyboard to player {seat}."))
            await self.push_screen_wait(Notice("Ready (Enter)", request, ["enter"]))
        self._seat = seat
        await self._show_latest()
        self._board.visible = True
        self._feed.scroll_end(animate=False)

    async def _show_latest(self) -> None:
        self.over = self.match.outcome is not None
        if self._seat is not None or self.over:
            self.view = await self._on_match_thread(lambda: self.match.view(self._seat))
            self._has_view = True
        while self._unshown_lines:
            line = self._unshown_lines.popleft()
            if line:
                self._feed.write(Text(line))
        self._redraw()
