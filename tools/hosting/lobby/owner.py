"""The owner's token and the server's port. They are saved in the folder, so that all links work after a restart."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Self

import orjson

from fourheroes.core import InputError
from fourheroes.replays import LogError
from fourheroes.replays.storage.files import OWNER_ONLY, reporting_disk_errors, writing_whole
from fourheroes.replays.storage.locking import WriteLock
from fourheroes.tools.hosting.links import TOKEN_BYTES

FILE = ".fourheroes-owner"
LOCK = ".fourheroes-server"


class Owner:
    """The owner of a folder of matches. As a context manager, it keeps a second server out of that folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.token, self.port = secrets.token_hex(TOKEN_BYTES), 0

    def __enter__(self) -> Self:
        with reporting_disk_errors(self._folder, "folder"):
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / LOCK).touch(OWNER_ONLY)
            try:
                self._lock = WriteLock(self._folder / LOCK)
            except LogError:
                raise InputError(
                    "another `fourheroes serve` is using this folder, or its disk has no locks", self._folder
                ) from None
        with suppress(OSError, ValueError, LookupError, TypeError):
            saved = orjson.loads((self._folder / FILE).read_bytes())
            if len(token := bytes.fromhex(saved["token"])) == TOKEN_BYTES and saved["port"] in range(2**16):
                self.token, self.port = token.hex(), int(saved["port"])
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def save(self, port: int) -> None:
        self.port, path = port, self._folder / FILE
        with reporting_disk_errors(path), writing_whole(path, force=True, mode=OWNER_ONLY) as write:
            write(orjson.dumps({"token": self.token, "port": port}) + b"\n")

    def has_token(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self.token.encode())
