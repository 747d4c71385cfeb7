"""Overlays that cover the table: help, a result, a question, or a request for a larger terminal."""

from collections.abc import Iterable, Sequence

from rich.console import Group
from rich.padding import Padding
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, Static

from fourheroes.projections import printable

SMALLEST = (80, 24)
"""The smallest terminal, in columns and lines, that every screen supports."""

LONGEST_ANSWER = 200


def _indented(line: Text) -> Text | Padding:
    """Keep the indentation of a line of help when it wraps. A row of a table, with its wide gaps, stays as it is."""
    is_indented = line.plain.startswith("  ") and not line.plain.startswith("   ")
    return Padding(line[2:], (0, 0, 0, 2)) if is_indented else line


class Notice(Screen[None]):
    """A text that covers the whole table, until one of its keys is pressed or its button is clicked."""

    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, button: str, lines: Iterable[Text], keys: Sequence[str]) -> None:
        super().__init__()
        self._button = Text.assemble((f" {button} ", Style(reverse=True, meta={"key": "dismiss"})))
        self._text = Group(*map(_indented, lines))
        self._keys = keys

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(self._button, id="button")
            with VerticalScroll():
                yield Static(self._text)

    def on_key(self, event: events.Key) -> None:
        if event.key in self._keys:
            event.stop()
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if event.style.meta.get("key"):
            self.dismiss()


class Question(ModalScreen[str | None]):
    """A dialog that asks for a line of text. Its result is None if the person presses Esc."""

    AUTO_FOCUS = "Input"

    def __init__(self, prompt: str, suggestion: str) -> None:
        super().__init__()
        self._prompt = prompt
        self._suggestion = suggestion

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(Text(printable(self._prompt), "bold"))
            yield Input(self._suggestion, max_length=LONGEST_ANSWER)
            yield Static(Text("Enter takes it, and Esc goes back.", "dim"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.dismiss(event.value.strip())

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            event.stop()
            self.dismiss(None)


class TooSmall(Static):
    """A message that covers the table while the terminal is too small."""

    def fit(self, columns: int, lines: int) -> None:
        self.display = columns < SMALLEST[0] or lines < SMALLEST[1]
        needed = f"the game needs {SMALLEST[0]} by {SMALLEST[1]}"
        self.update(f"The terminal is {columns} by {lines}, and {needed}. Make it larger, or press q to save and quit.")
