"""A user's own bot: a callable, which runs in this process; or `FILE.py:function` or `exec:PATH`, which do not."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from fourheroes.core.definition.seats import Bot
from fourheroes.core.errors import InputError
from fourheroes.core.failures import name_of
from fourheroes.core.files.sources import Source

if TYPE_CHECKING:
    from fourheroes.core.files.neighbours import Neighbours

DEFAULT_MOVE_TIME = 60
EXEC = "exec:"


@attrs.frozen(kw_only=True)
class SeparateBot:
    """A bot that runs in a process of its own."""

    as_typed: str
    move_time: float = attrs.field(default=DEFAULT_MOVE_TIME, eq=False)
    """The seconds that it has for a move, or 0 for no limit."""


@attrs.frozen(kw_only=True)
class BotFile(SeparateBot):
    """A function in a Python file. This holds the texts, so it can be sent to a machine that lacks the files."""

    source: Source
    function: str
    neighbours: "Neighbours"


@attrs.frozen(kw_only=True)
class BotProgram(SeparateBot):
    """A program in any language, which speaks JSON Lines."""

    path: str
    """It is absolute, so that it still names the program after the working directory changes."""


OwnBot = Bot[Any] | SeparateBot


def file_of_bot(kind: str) -> str | None:
    """Return the file that a player names, or None if it is no bot from a file."""
    if kind.lower().startswith(EXEC):
        return kind[len(EXEC) :].strip()
    if re.search(r"\.py(:.*)?$", kind, re.IGNORECASE):
        return kind.rpartition(":")[0].strip()
    return None


def read_bot(kind: str) -> SeparateBot:
    """Return the bot of a player for which `file_of_bot` gives a file. Nothing is run."""
    # These are imported here, so that a command without such a bot starts without them.
    import shutil

    from fourheroes.core.files.neighbours import Neighbours

    path = file_of_bot(kind) or ""
    if kind.lower().startswith(EXEC):
        found = shutil.which(os.path.abspath(path) if os.path.lexists(path) else path)
        if found is None and os.path.isfile(path):
            raise InputError("this file cannot be run; make it executable, as with chmod +x", path)
        if found is None:
            raise InputError("there is no such program, expected exec:PATH, with no arguments", path or kind)
        return BotProgram(as_typed=EXEC + path, path=os.path.abspath(found))
    function = kind.rpartition(":")[2].strip()
    if not path or not function.isidentifier():
        raise InputError("this names no function, expected FILE.py:function", kind)
    source = Source.read(path)
    return BotFile(as_typed=f"{path}:{function}", source=source, function=function, neighbours=Neighbours.of(source))


def label_of(bot: OwnBot) -> str:
    """Return a bot's name for the log. It has no folder, and its colon sets it apart from a game's own bots."""
    if isinstance(bot, BotFile):
        label = f"{Path(bot.source.name).name}:{bot.function}"
    elif isinstance(bot, SeparateBot):
        label = EXEC + Path(bot.as_typed.removeprefix(EXEC)).name
    else:
        label = f"python:{name_of(bot)}"
    return re.sub(r"[^\w.:<>-]", "_", label)
