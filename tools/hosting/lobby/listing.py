"""What the home page says of each log in the folder. A log is read again only when its file has changed."""

import os
import stat
import threading
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from fourheroes.core import Seats
from fourheroes.core.failures import FAILURES
from fourheroes.events import Ending, Opening, player_kind, player_name, seat_name
from fourheroes.projections import printable
from fourheroes.projections.text.phrases import result_in_words
from fourheroes.replays import Damage, Log, LogError
from fourheroes.replays.storage.reader import LogReader
from fourheroes.replays.storage.scanner import is_log

ENDINGS = (".jsonl", ".jsonl.gz")


class Summary(NamedTuple):
    """One log, with no secret of its match. `game` and `step` are None if it cannot be read."""

    name: str
    game: str | None = None
    step: int | None = None
    over: bool = False
    players: str = ""
    status: str = ""
    """Whose turn it is, the result, or why the log cannot be read."""

    is_damaged: bool = False
    is_copy: bool = False


class Listing:
    """The summaries of a folder's logs. Its methods read files, so call them on a thread."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[str, tuple[tuple[int, int, int], Summary | None]] = {}
        self._lock = threading.Lock()

    def all(self, live: dict[str, Summary]) -> list[Summary]:
        """Return the summaries, the last changed first. Those in `live` are known already, and are not read."""
        with self._lock:
            with os.scandir(self._folder) as entries:
                stamps = {entry.name: _stamp(entry.path) for entry in entries if is_log_name(entry.name)}
            self._known = {name: known for name, known in self._known.items() if name in stamps}
            names = sorted(stamps, key=lambda name: stamps[name], reverse=True)
            return [summary for name in names if (summary := live.get(name) or self._summary(name, stamps[name]))]

    def one(self, name: str) -> Summary | None:
        """Return the summary of the log with this name, or None if the folder has none."""
        return self._summary(name, _stamp(self._folder / name)) if is_log_name(name) else None

    def _summary(self, name: str, stamp: tuple[int, int, int]) -> Summary | None:
        known = self._known.get(name)
        if known is None or known[0] != stamp:
            known = self._known[name] = stamp, _read(self._folder / name) if stamp[1] else None
        return known[1]


def is_log_name(name: str) -> bool:
    """Tell whether a name can be that of a log in the folder itself. So no request can name another path."""
    return name.lower().endswith(ENDINGS) and name.isprintable() and Path(name).name == name and name[0] != "."


def _stamp(path: str | Path) -> tuple[int, int, int]:
    """Return a file's time, size and number. A file that is gone, or is no plain file, has the size 0."""
    try:
        status = os.stat(path)
    except OSError:
        return 0, 0, 0
    return status.st_mtime_ns, status.st_size if stat.S_ISREG(status.st_mode) else 0, status.st_ino


def _read(path: Path) -> Summary | None:
    try:
        log = Log(LogReader(path, on_note=lambda note: None))
        last = log.reader.decode(log.reader.last_frame())
        opening, seats = log.opening, log.game.seats
        to_move: Collection[int] = ()
        if last.ending is None and isinstance(seats, Seats):
            to_move = seats.seats_to_move(log.at().state, len(opening.players))
        return summary_of(path.name, log.game.name, opening, last.number, last.ending, to_move)._replace(
            is_copy=log.seat is not None
        )
    except FAILURES as error:
        if not is_log(path):
            return None
        # The message of the error may quote an event, and so a secret.
        place = f", at line {error.line}" if isinstance(error, Damage) and error.line else ""
        status = f"Damaged{place}. `fourheroes verify` says more."
        if isinstance(error, LogError) and not isinstance(error, Damage):
            status = f"Cannot be read: {printable(error.for_command_line().problem)}"
        return Summary(path.name, status=status, is_damaged=True)


def summary_of(
    name: str, game: str, opening: Opening, step: int, ending: Ending | None, to_move: Collection[int]
) -> Summary:
    players = opening.players
    if ending is not None:
        status = (
            ending.reason_among(players) if ending.winner is None or not players else result_in_words(ending, players)
        )
    elif players:
        status = f"{' and '.join(seat_name(players, seat) for seat in to_move)} to move"
    else:
        status = "Not finished"
    seated = ", ".join(player_name(player) or player_kind(player) for player in players)
    return Summary(
        name, game, step, ending is not None, printable(seated), printable(status[:1].upper() + status[1:200])
    )
