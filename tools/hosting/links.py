"""The tokens of a match's links. They are kept beside its log, so that the links outlive the host."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path

import orjson

from fourheroes.core import InputError
from fourheroes.replays import Log
from fourheroes.replays.files import reporting_disk_errors, writing_whole

TOKEN_BYTES = 24
OWNER_ONLY = 0o600


class Links:
    """A token for each of some seats, and the port that they were last served on."""

    def __init__(self, log: Log, seats: Iterable[int], is_new: bool) -> None:
        """A new match gets new tokens, even if an earlier one had the same name and seed."""
        self.path = f"{os.fspath(log.path)}.links"
        self.port = 0
        self._match = next(log.frames()).end.hash
        self._kept: dict[int, str] = {}
        if not is_new and os.path.exists(self.path):
            self._read()
        for seat in seats:
            self._kept.setdefault(seat, secrets.token_hex(TOKEN_BYTES))
        self.tokens = {seat: self._kept[seat] for seat in seats}

    def seat_of(self, token: str) -> int | None:
        """Return the seat that a token opens. The time that this takes does not depend on how much of it is right."""
        found, given = None, token.encode(errors="replace")
        for seat, known in self.tokens.items():
            if secrets.compare_digest(given, known.encode()):
                found = seat
        return found

    def save(self, port: int) -> None:
        self.port = port
        data = {"match": self._match, "port": port, "tokens": {str(seat): each for seat, each in self._kept.items()}}
        with reporting_disk_errors(self.path), writing_whole(self.path, force=True, mode=OWNER_ONLY) as write:
            write(orjson.dumps(data) + b"\n")

    def _read(self) -> None:
        try:
            data = orjson.loads(Path(self.path).read_bytes())
            if data["match"] != self._match:
                return
            self.port = int(data["port"])
            self._kept = {int(seat): bytes.fromhex(token).hex() for seat, token in data["tokens"].items()}
            is_sound = 0 <= self.port < 2**16 and all(len(token) == 2 * TOKEN_BYTES for token in self._kept.values())
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            is_sound = False
        if not is_sound:
            raise InputError("this file of links cannot be read; delete it to get new links", self.path)
