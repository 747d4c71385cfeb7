"""The session of a bot from a Python file."""

import os
import pickle
import sys
import weakref
from contextlib import suppress
from typing import Any, ClassVar

import cloudpickle
import orjson

from fourheroes.core.bots.asking import FailureElsewhere
from fourheroes.core.bots.own_bots import BotFile
from fourheroes.core.bots.sessions import Session
from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.registry import is_installed
from fourheroes.core.dice import Dice
from fourheroes.core.errors import CodeError, InputError
from fourheroes.core.failures import Place
from fourheroes.core.workers.line_process import LineProcess, NoAnswer

SECONDS_TO_LOAD_A_FILE = 120
"""Running the file does not count towards a move. It may take this long, or as long as a move if that is more."""


class FileSession(Session):
    """The session of a Python function. Its process is sent the seat's view and dice, and nothing else of the match."""

    _places: ClassVar["weakref.WeakKeyDictionary[LineProcess, Place]"] = weakref.WeakKeyDictionary()
    """Where each process has found its function."""

    def __init__(self, bot: BotFile, game: AnyGame) -> None:
        game_file = None if game.file is None else game
        super().__init__(bot, (bot, game_file, os.getcwd()), Place(bot.source.name, None, bot.function, ""))
        self._game_file = game_file
        self._can_be_imported = game_file is not None or is_installed(game)

    def check(self) -> None:
        """Run the file, so that any fault in it shows before a match begins."""
        try:
            self._ready_process()
        except BaseException as error:
            self.close(has_failed=True)
            if isinstance(error, NoAnswer):
                raise CodeError(f"the bot's process {error} (while loading it)", self.place_in_errors.file) from None
            if isinstance(error, FailureElsewhere):
                raise error.described("while loading it") from None
            raise
        self.close()

    def _start(self) -> None:
        code = "from fourheroes.core.bots.file_server import serve; serve()"
        # With a fixed hash seed, a bot that iterates over a set still repeats its matches.
        environment = {"PYTHONHASHSEED": "0", **os.environ}
        process = self._use(LineProcess([sys.executable, "-P", "-u", "-X", "utf8", "-c", code], environment))
        process.send(pickle.dumps(sys.path) + cloudpickle.dumps((self.bot, self._game_file)))
        place = _read(process.answer(max(SECONDS_TO_LOAD_A_FILE, self.bot.move_time)), "place")
        self._places[process] = Place(*place) if place and place[3] != "fourheroes" else self.place_in_errors

    def _ask(self, process: LineProcess, view: Any, dice: Dice, seat: int) -> str:
        self.place_in_errors = self._places[process]
        process.send(self._pickled((view, dice, seat)))
        return str(_read(self._answer(process), "command"))

    def _pickled(self, request: object) -> bytes:
        """Use pickle if the other process can import the game's classes. It is three times as fast as cloudpickle."""
        if self._can_be_imported:
            with suppress(pickle.PicklingError, AttributeError):
                return pickle.dumps(request, pickle.HIGHEST_PROTOCOL)
        return bytes(cloudpickle.dumps(request))


def _read(line: bytes, key: str) -> Any:
    reply = orjson.loads(line)
    if key not in reply:
        kind = CodeError if reply.get("is_code") else InputError
        raise FailureElsewhere(kind(str(reply.get("problem")), reply.get("file"), reply.get("line")))
    return reply[key]
