"""The other end of a `FileSession`: the process in which a bot from a Python file runs.

It reads pickles from its parent: first the bot, and then a view, dice and a seat for each move. It answers each with a
line of JSON, so the parent never unpickles anything that a bot has written.
"""

import os
import pickle
import sys
from collections.abc import Callable
from hashlib import sha256
from traceback import walk_tb
from typing import Any

import orjson

from fourheroes.core.bots.asking import WHEN, ask
from fourheroes.core.bots.own_bots import BotFile
from fourheroes.core.definition.rules import accepts, takes_seat
from fourheroes.core.errors import CodeError, InputError
from fourheroes.core.failures import Place, code_error, place_among, place_of_function
from fourheroes.core.files.user_code import run_file


def serve() -> None:
    # The bot gets an empty standard input, and its standard output goes to standard error.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers, open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)

        def reply(**fields: object) -> None:
            answers.write(orjson.dumps(fields, default=tuple, option=orjson.OPT_APPEND_NEWLINE))
            answers.flush()

        bot, files = None, set[str]()
        try:
            sys.path[:] = pickle.load(requests)
            # A game file comes along, so that the classes of its views exist here.
            bot_file, _ = pickle.load(requests)
            files = {file.name for file in bot_file.neighbours.files}
            bot = _load(bot_file)
            asks_for_seat = takes_seat(bot)
            reply(place=place_of_function(bot))
            while requests.peek(1):
                view, dice, seat = pickle.load(requests)
                reply(command=_without_surrogates(ask(bot, view, dice, seat if asks_for_seat else None)))
        except BaseException as error:
            failure = (
                error
                if isinstance(error, InputError) and bot is None
                else code_error(error, WHEN, _place(error, files))
            )
            problem, file = _without_surrogates(failure.problem), failure.file and str(failure.file)
            reply(problem=problem[:10_000], file=file, line=failure.line, is_code=isinstance(failure, CodeError))


def _load(file: BotFile) -> Callable[..., Any]:
    file.neighbours.install()
    digest = sha256(ascii(file.source).encode()).hexdigest()[:12]
    bot: Callable[..., Any] | None = getattr(run_file(file.source, f"fourheroes_bot_{digest}"), file.function, None)
    if bot is None or not callable(bot) or not accepts(bot, 2, or_seat=True):
        raise InputError(f"there is no such bot here, expected `def {file.function}(view, dice):`", file.source.name)
    return bot


def _place(error: BaseException, neighbours: set[str]) -> Place | None:
    """Return the innermost frame of the user's code, which may be in one of the bot's neighbours."""
    frames = list(walk_tb(error.__traceback__))
    inside = [place for place, (frame, _) in enumerate(frames) if frame.f_code.co_filename in neighbours]
    return place_among(frames[inside[-1] :]) if inside else None


def _without_surrogates(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
