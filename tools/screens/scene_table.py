"""The generic screen, for a game without its own: the position as line mode shows it, and a menu of commands."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size

from fourheroes.core import Seats
from fourheroes.projections import printable
from fourheroes.projections.states.snapshot import as_lines
from fourheroes.tools.position_text import lines_at_any_step
from fourheroes.tools.screens.app import Line, TableApp
from fourheroes.tools.screens.canvas import Canvas, window
from fourheroes.tools.screens.labels import short_names

LONGEST_ENTRY = 36
NUMBERED = 9


class Table(TableApp):
    """The generic screen, which works for any game."""

    KEYS = "number, or arrows and space, or click   t type a command"

    cursor = 0

    def help(self) -> Iterator[Line]:
        game = self.match.game
        yield game.summary or game.name, "bold"
        yield from game.seats.help.splitlines()
        if game.inputs.numbers is not None:
            yield ""
            yield "The numbers of this match", "bold"
            yield from as_lines(self.match.opening.numbers)
        yield ""
        yield "Choose a command by its number, with the arrows and space, or by a click."
        yield "t lets you type one."

    def drop_choices(self) -> None:
        self.cursor = 0

    def press(self, key: str) -> None:
        commands = self._commands()
        if key == "t" or (not commands and key in ("enter", "space")):
            self.ask("Your command", self.give)
        elif not commands:
            return
        elif key in ("up", "left", "down", "right"):
            self.cursor = (self.cursor + (1 if key in ("down", "right") else -1)) % len(commands)
            self.tell(commands[self.cursor] if cell_len(commands[self.cursor]) > LONGEST_ENTRY else "")
        elif key in ("enter", "space"):
            self._choose(commands[self.cursor])
        elif key.startswith("entry "):
            self._choose(commands[int(key.removeprefix("entry "))])
        elif key in (keys := _keys_of(commands)):
            self._choose(commands[keys.index(key)])

    def _choose(self, command: str) -> None:
        self.cursor = 0
        self.give(command)

    def _commands(self) -> list[str]:
        seats = self.match.game.seats
        if self.busy or self.over:
            return []
        if isinstance(seats, Seats):
            return list(seats.legal_commands(self.view))
        return [seats.enter] if seats.enter else []

    def _position(self) -> Iterable[str]:
        """Return the lines of `Seats.show` in a person's turn. At other times, use the text that works at any step."""
        game = self.match.game
        if game.seats.show is None or self.busy or self.over:
            return lines_at_any_step(game, self.view)
        return game.seats.show(self.view)

    def draw(self, space: Size) -> Canvas:
        canvas, commands = Canvas(), self._commands()
        labels = short_names(commands, LONGEST_ENTRY)
        menu_width = max([cell_len(label) + 5 for label in labels.values()] + [14])
        canvas.put(1, 0, self._heading(), "bold reverse", width=space.width - 3)
        y = 2
        for line in self._position():
            text = Text(printable(line))
            for part in text.wrap(self.console, space.width - menu_width - 6):
                canvas.put(menu_width + 4, y, part.plain, "" if commands else "dim")
                y += 1
        shown, keys = window(self.cursor, space.height - 3, len(commands)), _keys_of(commands)
        for y, place in enumerate(shown, 2):
            command = commands[place]
            key = " " if keys[place] in (None, command) else keys[place]
            label = f" {key}  {labels[command]}"
            style = "reverse" if place == self.cursor else "on #2e323b"
            tip = None if labels[command] == command else command
            canvas.put(1, y, label, style, width=menu_width, key=f"entry {place}", tip=tip)
        if len(shown) < len(commands):
            canvas.put(1, 2 + len(shown), f" {len(commands) - len(shown):,} more ↑↓", "bold yellow")
        return canvas

    def _heading(self) -> str:
        if self.over:
            turn = "the match is over"
        elif self.busy:
            turn = "waiting"
        else:
            turn = f"your turn, {self.units.player(self.seat, 'player')}" if self.players else "your turn"
        return f" {self.match.game.name}: {turn}"


def _keys_of(commands: list[str]) -> list[str | None]:
    """Return each command's key. A command that is a digit is its own key, so that the key 5 never plays "7"."""
    if any(command.isdecimal() for command in commands):
        return [command if len(command) == 1 and command.isdecimal() else None for command in commands]
    return [str(place) if place <= NUMBERED else None for place in range(1, len(commands) + 1)]
