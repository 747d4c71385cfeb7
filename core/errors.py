"""The errors that a user can cause."""


class InputError(Exception):
    """Bad input. It reads `file:line: what is wrong, and what was expected`, as far as the place is known."""

    def __init__(self, problem: str, file: object = None, line: int | None = None) -> None:
        super().__init__(problem, file, line)
        self.problem = problem
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.problem}" if place else self.problem


class IllegalCommand(InputError):
    """A command that the rules do not allow now. It has changed nothing."""


class MalformedCommand(IllegalCommand):
    """Text that is no command of this game, in any position."""
