"""The folder of `--keep-logs`. The logs of an earlier run stay there until the new run has succeeded."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from fourheroes.core import InputError
from fourheroes.replays.storage.files import FilePath, refuse_content, remove_stale_drafts, unused
from fourheroes.replays.storage.locking import WriteLock
from fourheroes.replays.storage.scanner import is_log
from fourheroes.replays.storage.writer import create_log


class KeptLogs:
    """The logs of one run. While there are earlier logs to replace, the new ones wait in a subfolder.

    The earlier logs are those with the same game and seed in their names, which could be mistaken for this run's.
    """

    def __init__(self, folder: FilePath, is_log_name: Callable[[str], bool], force: bool, resume: bool = False) -> None:
        """With `resume`, the earlier logs are part of this run, and stay."""
        self._folder = Path(folder)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._earlier = [path for path in sorted(self._folder.iterdir()) if is_log_name(path.name)]
        if resume:
            self._earlier = []
            remove_stale_drafts(self._folder)
        for path in self._earlier:
            _check_replaceable(path, force)
        self._place = unused(self._folder / "unfinished") if self._earlier else self._folder
        self._written: list[Path] = []

    def write(self, logs: Mapping[str, bytes]) -> None:
        self._place.mkdir(exist_ok=True)
        for name, data in logs.items():
            create_log(self._place / name, [data], force=False)
            self._written.append(self._place / name)

    def replace_earlier(self) -> None:
        """Put the new logs in the place of the earlier ones, after the run has succeeded."""
        if not self._earlier:
            return
        for path in self._written:
            os.replace(path, self._folder / path.name)
        new_names = {path.name for path in self._written}
        for path in self._earlier:
            if path.name not in new_names:
                path.unlink(missing_ok=True)
        self._remove_the_subfolder()

    def discard(self) -> None:
        """Remove the new logs that were to replace earlier ones, after the run has failed."""
        if self._earlier:
            for path in self._written:
                path.unlink(missing_ok=True)
            self._remove_the_subfolder()

    def notes_on_stopping(self) -> list[str]:
        """Return a note on where the logs are after a run has stopped early, if there are earlier logs."""
        if not self._earlier:
            return []
        new_ones = f" Those of this run are in {self._place}." if self._written else ""
        return [f"The earlier logs in {self._folder} stay as they were.{new_ones}"]

    def _remove_the_subfolder(self) -> None:
        if self._written:
            with suppress(OSError):
                self._place.rmdir()


def _check_replaceable(path: Path, force: bool) -> None:
    if not force:
        refuse_content(path)
    if not path.is_file() or (path.stat().st_size > 0 and not is_log(path)):
        raise InputError("this has the name of one of the logs to keep, but it is no log; move it away", path)
    # This raises if another process is writing it.
    WriteLock(path).release()
