"""A user's own bot: a callable, or `FILE.py:function`."""

import re
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import attrs

from fourheroes.core.definition.rules import accepts, call_for_seat
from fourheroes.core.definition.seats import Bot
from fourheroes.core.dice import Dice
from fourheroes.core.errors import InputError
from fourheroes.core.failures import name_of
from fourheroes.core.files.sources import Source
from fourheroes.core.files.user_code import run_file


@attrs.frozen
class BotFile:
    """A bot stored as the text of its file, so that it can be sent to a machine that does not have the file."""

    source: Source
    function: str

    def __call__(self, view: Any, dice: Dice, seat: int = 1) -> str:
        return call_for_seat(self.load(), seat, view, dice)

    def load(self) -> Bot[Any]:
        return _load(self.source.name, self.source.text, self.function)


def names_a_file(kind: str) -> bool:
    return re.search(r"\.py(:.*)?$", kind, re.IGNORECASE) is not None


def read_bot(kind: str) -> BotFile:
    """Read and run the file, so that any fault in it shows before a match begins."""
    path, _, function = kind.rpartition(":")
    if not path or not function.strip().isidentifier():
        raise InputError("this names no function, expected FILE.py:function", kind)
    bot = BotFile(Source.read(path.strip()), function.strip())
    bot.load()
    return bot


def label_of(bot: Bot[Any]) -> str:
    """Return a bot's name for the log. It has no folder, and its colon sets it apart from a game's own bots."""
    label = f"{Path(bot.source.name).name}:{bot.function}" if isinstance(bot, BotFile) else f"python:{name_of(bot)}"
    return re.sub(r"[^\w.:<>-]", "_", label)


@lru_cache(maxsize=64)
def _load(name: str, text: str, function: str) -> Bot[Any]:
    digest = sha256(ascii([name, text, function]).encode()).hexdigest()[:12]
    bot: Bot[Any] | None = getattr(run_file(Source(name, text), f"fourheroes_bot_{digest}"), function, None)
    if bot is None or not callable(bot) or not accepts(bot, 2, or_seat=True):
        raise InputError(f"there is no such bot here, expected `def {function}(view, dice):`", name)
    return bot
