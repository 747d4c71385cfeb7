"""Errors about a value, or about the class that describes it."""

from collections.abc import Collection


class DefinitionError(TypeError):
    """An error in the definition of an event class, a game or a part of a game, such as a field of a wrong type."""


class FieldError(ValueError):
    """An error that says which field of a value is wrong, and why.

    Raise it in the `check` of a `RuleFile`, so that the user is shown the right line of the file::

        raise FieldError("dice", "sides", problem="is odd, expected an even number")

    Fields:
        path: The keys and list positions that lead to the field.
        problem: What is wrong. In the message, it follows the path.
    """

    def __init__(self, *path: str | int, problem: str = "") -> None:
        super().__init__(*path)
        self.path = path
        self.problem = problem

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path))} {self.problem}".strip()

    def inside(self, *outer: str | int) -> "FieldError":
        """Return the same error, as seen from the value that holds this one under these keys.

        :meta private:
        """
        return FieldError(*outer, *self.path, problem=self.problem)


class OutOfBounds(FieldError):
    """A number is too large or too small for its field."""

    owner = ""
    """The name of the field's class, if the error was raised while making a value of it."""

    def inside(self, *outer: str | int) -> "OutOfBounds":
        return OutOfBounds(*outer, *self.path, problem=self.problem)


def brief(value: object) -> str:
    """Quote a value for an error message, in at most 60 characters."""
    if isinstance(value, list):
        return "a list"
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, int) and abs(value) >= 10**60:
        return "a number of over 60 digits"
    text = repr(value)
    if len(text) > 60:
        return text[:57] + "..."
    return text


def one_of(choices: Collection[str], given: str, *path: str | int, exactly: bool = False) -> str:
    """Return the choice that matches `given`, in any letter case unless `exactly`, or raise a FieldError at `path`."""
    for choice in choices:
        if choice == given or (not exactly and choice.casefold() == given.casefold()):
            return choice
    raise FieldError(*path, problem=f"is {given!r:.60}, expected one of {', '.join(choices):.400}")
