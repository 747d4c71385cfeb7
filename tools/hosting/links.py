"""The tokens of a match's links. They are saved beside its log, so that the links still work after a restart."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import orjson

from fourheroes.core import InputError
from fourheroes.replays import Log
from fourheroes.replays.storage.files import OWNER_ONLY, FilePath, mode_of, reporting_disk_errors, writing_whole

TOKEN_BYTES = 24
ENDING = ".links"
LARGEST_FILE = 2**20


class _Stored(NamedTuple):
    """The contents of a `.links` file."""

    match: str
    """The hash of the match's step 0. A fork has the same hash."""

    port: int
    tokens: dict[int, str]
    move_time: float | None
    rematch: dict[int, str]
    """If there is a rematch, the token there for each link of this match."""


class Links:
    """The token of each seat that has a link, and the port and the move time with which it was last served."""

    def __init__(self, log: Log, seats: Iterable[int], is_new: bool) -> None:
        """A new match gets new tokens, even if an earlier one had the same name and seed."""
        self.path = links_path(log.path)
        self.port = 0
        self.move_time: float | None = None
        self.rematch: dict[int, str] = {}
        self._match = _setup_hash(log)
        self._kept: dict[int, str] = {}
        stored = _read(self.path)
        if not is_new and stored is not None and stored.match == self._match:
            self.port, self._kept, self.move_time = stored.port, stored.tokens, stored.move_time
            self.rematch = stored.rematch
        for seat in seats:
            self._kept.setdefault(seat, secrets.token_hex(TOKEN_BYTES))
        self.tokens = {seat: self._kept[seat] for seat in seats}

    def seat_of(self, token: str) -> int | None:
        """Return the seat of a token, or None. The comparison takes constant time, to prevent timing attacks."""
        found, given = None, token.encode(errors="replace")
        for seat, known in self.tokens.items():
            if secrets.compare_digest(given, known.encode()):
                found = seat
        return found

    def save(self, port: int) -> None:
        self.port = port
        stored = _Stored(self._match, port, self._kept, self.move_time, self.rematch)
        if _read(self.path) == stored and mode_of(self.path) == OWNER_ONLY:
            return
        with reporting_disk_errors(self.path), writing_whole(self.path, force=True, mode=OWNER_ONLY) as write:
            write(orjson.dumps(stored._asdict(), option=orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE))

    def save_beside(self, log: FilePath) -> None:
        """Save the tokens beside the log. The log gets a new name if another program deletes it."""
        self.path = links_path(log)
        self.save(self.port)


def links_path(log: FilePath) -> str:
    return f"{log}{ENDING}"


def saved_tokens(log: FilePath) -> dict[int, str]:
    """Return the tokens that are saved beside a log, by seat. They may be those of an earlier log of that name."""
    with suppress(InputError):
        if (stored := _read(links_path(log))) is not None:
            return stored.tokens
    return {}


def check_links_path(log: FilePath) -> None:
    """Raise an InputError if saving this log's links would overwrite a file that is not a links file."""
    _read(links_path(log))


def hosted_relatives(log: Log) -> Iterator[str]:
    """Yield the logs in this log's folder that were hosted with the same setup and seed, which may include itself."""
    setup_hash = _setup_hash(log)
    for path in sorted(Path(log.path).parent.glob(f"*{ENDING}")):
        with suppress(InputError):
            stored = _read(str(path))
            if stored is not None and stored.match == setup_hash:
                yield str(path).removesuffix(ENDING)


def _setup_hash(log: Log) -> str:
    return next(log.reader.frames()).end.hash


def _tokens(stored: dict[str, str]) -> dict[int, str]:
    return {int(seat): bytes.fromhex(token).hex() for seat, token in stored.items()}


def _read(path: str) -> _Stored | None:
    """Read a links file, or return None if the path does not exist. Raise an InputError for any other kind of file."""
    if not os.path.lexists(path):
        return None
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        if os.path.isfile(path) and os.path.getsize(path) <= LARGEST_FILE:
            data = orjson.loads(Path(path).read_bytes())
            tokens = _tokens(data["tokens"])
            move_time = float(data.get("move_time") or 0) or None
            stored = _Stored(data["match"], int(data["port"]), tokens, move_time, _tokens(data.get("rematch", {})))
            if 0 <= stored.port < 2**16 and all(len(token) == 2 * TOKEN_BYTES for token in tokens.values()):
                return stored
    problem = "the match's links are kept under this name, but this is another kind of file, or is damaged"
    raise InputError(f"{problem}; move it away to get new links", path)
