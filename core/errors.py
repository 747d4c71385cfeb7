"""The errors that a user can cause."""

from typing import Self


class InputError(Exception):
    """An error in something that the user has supplied, such as a file, an option or a command.

    Its message has the form `file:line: problem`. The file and the line are left out if they are not known.

    Fields:
        problem: A text that says what is wrong, and what was expected.
        file: The file that has the error, or None.
        line: The number of the line that has the error, or None.
    """

    def __init__(self, problem: str, file: object = None, line: int | None = None) -> None:
        super().__init__(problem, file, line)
        self.problem = problem
        self.file = file
        self.line = line
        self.problem_on_command_line: str | None = None

    def naming(self, argument: str, flag: str) -> Self:
        """Fill the `{}` in the problem with a Python argument. Keep a second text with a flag for the command line.

        :meta private:
        """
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
    """The error for a command that the rules do not allow now. The command has not changed the match."""


class MalformedCommand(IllegalCommand):
    """The error for a text that is not a command of this game in any position."""


class MissingBehaviour(InputError):
    """The error for a match that needs a behaviour from a game file, when that file has not been given.

    The log of such a match can be replayed, but it cannot be checked or continued without the file.
    """


class CodeError(InputError):
    """The error for a failure in code, such as a rule, a fold, a bot or an invariant.

    Its `file` and `line` point at that code.

    Fields:
        seed: The seed of the match in which the code failed, or None.
        seat: The seat of the bot that failed, or None if it was not a bot.
        is_late: True if the bot failed because it did not answer in time.
        repeat: A command line that reproduces the failure, or None.
        in_users_code: False if only the code of fourheroes itself was running.
        is_internal: True if the failure is a bug in fourheroes, and was not caused by a user's code or rule numbers.
    """

    seed: str | None = None
    seat: int | None = None
    is_late = False
    repeat: str | None = None
    in_users_code = True
    is_internal = False
