"""Building the command lines that reproduce a result or an error."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from fourheroes.core import AnyGame, CodeError


def command_line(words: Sequence[object], options: Mapping[str, object]) -> str:
    """Build a `fourheroes` command line. An option that is True is a flag; one that is False or None is left out."""
    line = ["fourheroes", *map(str, words)]
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            line.append(flag)
        elif isinstance(value, list | tuple):
            if value:
                line += [flag, ",".join(value)]
        elif isinstance(value, float):
            line += [flag, f"{value:g}"]
        elif value is not None and value is not False:
            line += [flag, str(value)]
    return shlex.join(line)


def game_option(game: AnyGame | None) -> dict[str, str]:
    """Return the option `--game`, if a command that reads a log of this game needs it."""
    return {} if game is None or game.file is None else {"game": game.as_typed}


@contextmanager
def repeated_by(command: str) -> Iterator[None]:
    """If a rule, a bot or an invariant fails in this block, suggest this command to reproduce the failure."""
    try:
        yield
    except CodeError as error:
        error.repeat = command
        raise
