"""The errors that a user can cause."""

from typing import Self


class InputError(Exception):
    """An error in the input. It reads `file:line: what is wrong, and what was expected`, if the place is known."""

    def __init__(self, problem: str, file: object = None, line: int | None = None) -> None:
        super().__init__(problem, file, line)
        self.problem = problem
        self.file = file
        self.line = line
        self.problem_on_command_line: str | None = None

    def naming(self, argument: str, flag: str) -> Self:
        """Fill the `{}` in the problem with a Python argument. Keep a second text with a flag for the command line."""
        start, _, end = self.problem.rpartition("{}")
        self.problem, self.problem_on_command_line = start + argument + end, start + flag + end
        return self

    def for_command_line(self) -> Self:
        self.problem = self.problem_on_command_line or self.problem
        return self

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.problem}" if place else self.problem


class IllegalCommand(InputError):
    """A command that the rules do not allow now. It has changed nothing."""


class MalformedCommand(IllegalCommand):
    """Text that is not a command of this game in any position."""


class MissingBehaviour(InputError):
    """A match needs a behaviour from a game file, so it cannot be checked or played without that file."""


class CodeError(InputError):
    """A failure in a game's rule or fold, a bot or an invariant. `file` and `line` point at that code."""

    seed: str | None = None
    """The seed of the match in which it failed."""

    seat: int | None = None
    """The seat of the bot that failed, if it was a bot."""

    is_late = False
    """True if that bot has failed by not answering in time."""

    repeat: str | None = None
    """A command line that reproduces the failure."""

    in_users_code = True
    """False if only the code of fourheroes itself was running."""

    is_internal = False
    """True if it is a fault of fourheroes, and not of a user's code or rule numbers."""
