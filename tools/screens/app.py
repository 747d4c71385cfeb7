"""What all screens share: the layout, help, the result, running bots in the background, and passing the keyboard."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Any, ClassVar, Generic

from rich.cells import chop_cells
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.geometry import Size
from textual.widgets import Static
from typing_extensions import TypeVar

from fourheroes.core import HUMAN, SPECTATOR, IllegalCommand, InputError, Source
from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.moves import RESIGN
from fourheroes.core.failures import FAILURES, code_error
from fourheroes.events import Death, Event, Step
from fourheroes.events.bus import raise_failure
from fourheroes.projections import Choice, GreatWizard, Scene, UnitNames, printable
from fourheroes.projections.narrator import paragraph
from fourheroes.tools.background import in_the_background
from fourheroes.tools.play.guide_text import power_lines, totals_lines
from fourheroes.tools.play.local_play import MovedOn, Play, kinds_of
from fourheroes.tools.play.seat_reader import SeatReader
from fourheroes.tools.position_text import lines_of_state, text_scene
from fourheroes.tools.screens.canvas import Canvas
from fourheroes.tools.screens.notices import Notice, Question, TooSmall
from fourheroes.tools.screens.widgets import FEED_LINES, Board, Feed

View = TypeVar("View", default=Any)
Result = TypeVar("Result")

Line = str | tuple[str, str]
"""The type of a line on a screen, which is a string, or a tuple of a string and a Rich style such as "bold".

The string is never interpreted as markup.
"""

STATUS_LINES = 4
SECONDS_BETWEEN_TICKS = 0.25
"""How often the screen updates the clock, and looks for the moves of remote players."""

SECONDS_BETWEEN_LOOKS = 2
"""How often the screen asks again what it is waiting for, as a remote player may leave or come back."""

WIDE = 130
"""With at least this many columns, the feed is shown beside the board."""

COMMON_HELP = """\
Page Up and Page Down scroll what happened; w shows the Great Wizard's feed.
Rest the pointer on a name that ends in … to read it in full.
Every step is saved; q quits."""


class TableApp(App[None], Generic[View]):
    """The base class of a game's screen, which is a Textual app. It shows a seat's view, and sends commands as text.

    A subclass must define `draw` and `press`, and should set `KEYS`. It may also override `help`, `news`, `result` and
    `begin_turn`. The other methods are there for the subclass to call.

    `players` says who sits in each seat. `pace` is the pause, in seconds, before each move that no person makes. The
    command `play` passes a `local_play`, which makes it possible to undo moves.

    Fields:
        KEYS: A summary of the game's own keys, which is shown in the bottom line.
        match: The match that is being played.
        view: What the seat at the keyboard may know. It is set before any method of a subclass is called.
        scene: The game's `Scene` as that seat knows it. For a game without a scene, it shows the position as text.
        units: The `Names` of the units that have arrived so far, and of the players.
        seat: The seat whose view is shown.
        people: The seats of the people at this keyboard.
        recent: The events of a person's last command and all events since then, as this screen may know them.
        choices: A `Choice` for each move of the person who is to move, or who was the last to move.
    """

    CSS = Source.packaged(__package__, "app.tcss").text
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "quit"), Binding("ctrl+c", "quit", priority=True)]

    KEYS: ClassVar[str] = ""
    view: View
    scene: Scene
    units: UnitNames

    def __init__(
        self, match: BaseMatch[Any, View], players: Sequence[str], pace: float = 0.6, local_play: Play | None = None
    ) -> None:
        super().__init__()
        self.match = match
        self.players = kinds_of(players)
        self.pace = pace
        self.people = [seat for seat, player in enumerate(self.players, 1) if player == HUMAN]
        self.seat = self.people[0] if self.people else 1
        self.recent: list[Event] = []
        self.choices: Sequence[Choice] = ()
        self.busy = True
        self.over = False
        self.game_play = local_play or Play(match, players, "")
        self._can_undo = self.game_play.why_no_undo is None
        self._has_log = local_play is not None
        self._hide_between_turns = match.secret and len(self.people) > 1
        self._is_covered = self._hide_between_turns
        self._failure: Exception | None = None
        self._board, self._feed, self._status, self._too_small = Board(), Feed(), Static(id="status"), TooSmall()
        self._clock = Static(id="clock")
        self._working = asyncio.Lock()
        self._subscribe()

    # What a game's screen supplies.

    def draw(self, space: Size) -> Canvas:
        """Return a `Canvas` that shows the position. A subclass must define this method.

        `space` is the available size in character cells. A canvas that is larger gets scroll bars.
        """
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Handle a key that the person has pressed. A subclass must define this method.

        It is also called when the person clicks a part of the canvas that stands for a key.
        """
        raise NotImplementedError

    def help(self) -> Iterable[Line]:
        """Return the lines that explain this screen's keys. The help shows them between the goal and the powers."""
        return ()

    def news(self, step: Step) -> Iterable[Line]:
        """Return the lines that tell the person what happened in a step.

        By default a player's move is one paragraph, so that the last few moves stay visible.
        """
        told = self.narrator.news(step.events)
        for group in [told] if self.players and told else [[each] for each in told]:
            has_death = any(isinstance(event, Death) for event, _ in group)
            yield paragraph(line for _, line in group), "bold" if has_death else ""

    def result(self) -> Iterable[Line]:
        """Return the lines to show under the winner at the end of the match. By default they show `Story.totals`."""
        return ["", *totals_lines(self._reader.totals())]

    def begin_turn(self) -> None:
        """Prepare for a person's move. By default this does nothing.

        It is called whenever `choices` has been renewed, and also after a refused command or an undo.
        """

    # What a game's screen can call.

    def give(self, command: str | None) -> None:
        """Play a person's command in the background, and then every step that needs no person.

        If the command is illegal, the status line says why. With None, only the steps that need no person are played.
        """
        if command is not None and self.game_play.would_resign(command, self.seat):
            self._offer_to_resign()
        else:
            self._work(self._advance(command), "Not played")

    def narrate(self, event: Event) -> list[Line]:
        """Return the game's narration of an event."""
        return [line for _, line in self.narrator.sentences([event])]

    def figures(self, unit: int) -> list[str]:
        """Return the facts about a unit that `Story.figures` gives."""
        return list(self.match.game.story.figures(self._reader_at_keyboard.state, unit))

    def tell(self, status: str) -> None:
        """Show a message in the status line."""
        text, width = Text(printable(status)), max(self.size.width - 1, 2)
        if len(text.wrap(self.console, width)) > STATUS_LINES:
            # Breaking lines inside words wastes no space, so long file names still fit.
            text = Text("\n".join(chop_cells(text.plain, width)))
        self._status.update(text)

    def ask(self, prompt: str, then: Callable[[str], object], suggestion: str = "") -> None:
        """Ask the person to type a line, and call `then` with it. Nothing is called if they cancel or type nothing."""

        def answered(answer: str | None) -> None:
            if answer:
                then(answer)
            self.redraw()

        self.push_screen(Question(prompt, suggestion), answered)

    def notice(self, lines: Iterable[Line], button: str = "Back (Esc)", keys: Sequence[str] = ("escape",)) -> None:
        """Show some lines over the whole screen, until the person presses one of the `keys` or clicks the button."""
        self.push_screen(Notice(button, map(self._as_text, lines), keys))

    def redraw(self) -> None:
        """Call `draw`, and show its result. This happens automatically after each key and each step."""
        if not self._is_covered and hasattr(self, "view") and self._board.size:
            self._board.show(self.draw(self._board.size))

    def play(self) -> None:
        """Run the screen until the person quits. If an error has ended it, this method raises that error."""
        try:
            self.run()
        finally:
            self.game_play.leave()
        if self._failure is not None:
            raise self._failure

    # Methods that Textual calls.

    def compose(self) -> ComposeResult:
        with Container(id="table"):
            yield self._board
            yield self._feed
        with Horizontal(id="status-line"):
            yield self._status
            yield self._clock
        yield Static(Text(f" {self.KEYS}{'   u undo' * self._can_undo}   ? help   q quit"), id="keys")
        yield self._too_small

    def on_mount(self) -> None:
        self._too_small.fit(*self.size)
        self.game_play.on_news = lambda news: self.call_later(self.tell, news)
        self.give(None)
        self.run_worker(self._keep_up_with_the_host())

    def on_resize(self, event: events.Resize) -> None:
        self._too_small.fit(*event.size)

    def on_board_resized(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if len(self.screen_stack) > 1 or self._too_small.display or not hasattr(self, "view"):
            return
        if event.key == "question_mark":
            self._show_help()
        elif event.key == "enter" and self.over:
            self._show_result()
        elif event.key == "enter" and self._hide_between_turns:
            # Enter reveals the next hand. If it also played a move, a double press would show that hand too soon.
            self.tell("With hidden hands, play by number or with the space bar.")
        elif event.key == "u" and self._has_log and not self.busy:
            self._work(self._undo(), "Not taken back")
        elif event.key == "ctrl+r" and self._can_resign:
            self._offer_to_resign()
        elif event.key == "w":
            self._feed.switch()
        elif event.key == "pageup":
            self._feed.scroll_page_up(animate=False)
        elif event.key == "pagedown":
            self._feed.scroll_page_down(animate=False)
        else:
            self._press(event.key)

    def on_click(self, event: events.Click) -> None:
        key = event.style.meta.get("key") or self._board.key_at(event)
        if key and len(self.screen_stack) == 1:
            self._press(key)

    # Running the match.

    def _press(self, key: str) -> None:
        if not self.busy and not self.over:
            self.press(key)
            self.redraw()

    @property
    def _can_resign(self) -> bool:
        return len(self.players) > 1 and bool(self.people) and not self.over

    def _offer_to_resign(self) -> None:
        def answered(answer: str) -> None:
            if answer.lower() not in ("yes", "y") or self.over:
                return
            if self.busy:
                self.run_worker(self._resign_while_waiting())
            else:
                self._work(self._advance(RESIGN), "Not played")

        self.ask(f"Resign for {self.units.player(self.seat)}, and lose this match? Type yes or no.", answered)

    async def _resign_while_waiting(self) -> None:
        try:
            await in_the_background(lambda: self.game_play.resign_while_waiting(self.seat))
        except InputError as error:
            self.tell(f"Not played: {error}.")

    async def _keep_up_with_the_host(self) -> None:
        """Show the time that is left, and any moves that others make while the person here is choosing."""
        play = self.game_play
        while play.is_remote:
            await asyncio.sleep(SECONDS_BETWEEN_TICKS)
            if play.is_behind and not self.busy and not self.over and len(self.screen_stack) == 1:
                self._work(self._advance(None, is_recap=False), "Not played")
            seats = self.match.seats_to_move
            with suppress(Exception):
                # A failure of the connection is reported by the work that waits for the next step.
                self._clock.update(await in_the_background(partial(self._clock_text, seats)))

    def _clock_text(self, seats: Sequence[int]) -> str:
        """Return the time of the person here, or else that of whoever has least."""
        clocks = map(self.game_play.seconds_left, [self.seat] if self.seat in seats else seats)
        seconds = min((each for each in clocks if each is not None), default=None)
        return "" if seconds is None else f" {ceil(seconds)} s left "

    def _as_text(self, line: Line) -> Text:
        text, style = (line, "") if isinstance(line, str) else line
        return Text(printable(text), style)

    def _subscribe(self) -> None:
        # With several people at the keyboard, the news is that of a spectator.
        seats = self.people if len(self.people) == 1 else [SPECTATOR, *self.people]
        self._readers = {seat: SeatReader(self.match, seat) for seat in seats}
        self._reader = self._readers[seats[0]]
        self.units, self.narrator = self._reader.names, self._reader.narrator
        self._wizards_lines: deque[str] = deque(maxlen=FEED_LINES)
        wizard = GreatWizard(self.match.game.story.feed, self._wizards_lines.append)
        self.match.subscribe(wizard.hear_step, Step, catch_up=True, on_error=raise_failure)

    @property
    def _reader_at_keyboard(self) -> SeatReader:
        return self._readers.get(self.seat, self._reader)

    def _work(self, work: Coroutine[Any, Any, None], refusal: str) -> None:
        """Run a coroutine that changes the match. The game's keys are ignored until it ends."""

        async def guarded() -> None:
            try:
                async with self._working:
                    self.busy = True
                    await work
            except IllegalCommand as error:
                self.tell(f"{refusal}: {error}.")
            except Exception as error:
                self._failure = error
                self.exit()
                return
            self.busy = False
            if not self.over:
                self.begin_turn()
            self.redraw()

        self.busy = True
        self.run_worker(guarded())

    async def _advance(self, command: str | None, is_recap: bool = True) -> None:
        refusal, was_offered = "", [] if command or is_recap or not self.players else self.match.legal(self.seat)
        if command is not None:
            try:
                await in_the_background(lambda: self.match.play(command, self.seat))
                self.recent = []
            except MovedOn as error:
                # The seat has moved from another screen, and this one must catch up.
                refusal = f"Not played: {error}."
        await self._show_latest(is_recap=is_recap and command is None)
        self.tell("")
        while not self.over and await self._play_next():
            # A person who still has the same choice must not lose time while the others' answers are shown.
            if not was_offered or self.match.legal(self.seat) != was_offered:
                await asyncio.sleep(self.pace)
            await self._show_latest()
        if self.over:
            self.choices = ()
            self.tell(f"{self._reader.verdict()}. Enter shows the result, and q leaves.")
            self._show_result()
            return
        seat = self.game_play.person_to_move or self.seat
        if self.players and (self._is_covered or self.seat != seat):
            await self._hand_over(seat)
        if was_offered and self.match.legal(self.seat) != was_offered:
            # A key that was meant for the choice which others have just ended must not make the new one.
            await asyncio.sleep(2 * self.pace)
        await self._offer_choices()
        self.tell(refusal)

    async def _offer_choices(self) -> None:
        play, reader = self.game_play, self._reader_at_keyboard
        has_script = play.script is not None
        self.choices = await self._compute(lambda: reader.choices(play.offered_commands(self.seat), has_script))

    async def _compute(self, work: Callable[[], Result]) -> Result:
        """Run some of the game's own code in the background. If it raises, the error names its file and line."""
        try:
            return await in_the_background(work)
        except InputError:
            raise
        except FAILURES as error:
            raise code_error(error, f"in step {self.match.step} of {self.match.game.name}") from error

    def _show_help(self) -> None:
        game, opening = self.match.game, self.match.opening
        powers = [(text, "bold" if is_heading else "") for text, is_heading in power_lines(game.powers(opening))]
        undo = ["u takes back your last move."] * self._can_undo
        resign = ["Ctrl-R resigns the match, after a question."] * self._can_resign
        lines = [(game.goal(opening), "bold"), *self.help(), *powers, "", *undo, *resign, *COMMON_HELP.splitlines()]
        self.notice(lines, keys=["escape", "question_mark", "enter"])

    def _show_result(self) -> None:
        lines = map(self._as_text, [(f"{self._reader.verdict()}.", "bold"), *self.result()])
        self.push_screen(
            Notice("The match is over. Esc shows the board; q leaves", lines, ["escape"]).add_class("result")
        )

    async def _undo(self) -> None:
        news = await in_the_background(self.game_play.undo)
        self.match, self.recent = self.game_play.match, []
        self._feed.clear()
        await in_the_background(self._subscribe)
        await self._show_latest(is_recap=True)
        await self._offer_choices()
        self.tell(news)

    async def _play_next(self) -> bool:
        """Play or wait for the next step. Return False if a person at this keyboard must choose it."""
        seats, is_waiting = self.match.seats_to_move, self.game_play.person_to_move is None
        step = asyncio.ensure_future(in_the_background(lambda: self.match.play_next(self.players)))
        try:
            while is_waiting and seats and not step.done():
                self.tell(await in_the_background(lambda: self.game_play.waiting_for(seats)))
                await asyncio.wait([step], timeout=SECONDS_BETWEEN_LOOKS)
            return await step is not None
        finally:
            step.cancel()

    async def _hand_over(self, seat: int) -> None:
        if self._hide_between_turns:
            self._is_covered = True
            self._board.show(Canvas())
            request = self._as_text(f"Pass the keyboard to {self.units.player(seat, 'player')}.")
            await self.push_screen_wait(Notice("Ready (Enter)", [request], ["enter"]))
        self.seat, self._is_covered = seat, False
        await self._show_latest()

    async def _show_latest(self, is_recap: bool = False) -> None:
        view, self.scene = await self._compute(self._view_and_scene)
        self.view, self.over = view, self.match.outcome is not None
        self._is_covered = self._is_covered and not self.over
        steps = self._reader.take_steps()
        if not is_recap:
            self.recent += [event for step in steps for event in step.events]
        goal = [(self.match.game.goal(self.match.opening), "bold")] if steps and steps[0].number == 0 else []
        news = await self._compute(lambda: [*goal, *(line for step in steps for line in self.news(step))])
        self._feed.add(map(self._as_text, news), [Text(line) for line in self._wizards_lines if line])
        self._wizards_lines.clear()
        self.redraw()

    def _view_and_scene(self) -> tuple[View, Scene]:
        match, view, scene = self.match, self.match.view(self.seat), self._reader_at_keyboard.scene()
        if scene is not None:
            return view, scene
        show, is_over = match.game.seats.show, match.outcome is not None
        if show is not None and self.seat in match.seats_to_move and not match.forced:
            return view, text_scene(match.game.seats.lines(view, self.seat))
        return view, text_scene(lines_of_state(match.game, view, is_over))
