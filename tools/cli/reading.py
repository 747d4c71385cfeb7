"""Opening a log for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from fourheroes.replays import Log
from fourheroes.replays.verification import blaming
from fourheroes.tools.cli import console


@contextmanager
def reading(path: str, quiet: bool = False) -> Iterator[Log]:
    """A log for a command to read: with progress, a forged log's failures explained, and a torn write noted."""
    log = Log(path)
    with blaming(log), console.Progress(f"Reading {path}, step") as progress:
        log.on_read = progress.update
        yield log
    if log.torn and not quiet:
        console.note(f"{path}:{log.torn.start}: a torn write follows the last whole step, and is left out")
