"""Writing a log: one writer at a time, and each step written completely or not at all."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, NoReturn, cast

from fourheroes.core import HUMAN, AnyGame, InputError
from fourheroes.core.engine.log_format import LogError, LogMoved, hash_in, header_line, seal
from fourheroes.events import Opening, Step, player_kind
from fourheroes.replays.log import Log
from fourheroes.replays.storage.files import (
    OWNER_ONLY,
    FilePath,
    PinnedPath,
    refuse_content,
    reporting_disk_errors,
    unused,
    writing_whole,
)
from fourheroes.replays.storage.held_file import OVERWRITTEN, HeldFile
from fourheroes.replays.storage.locking import BEING_WRITTEN, WriteLock


def reporting_log_errors(path: FilePath) -> AbstractContextManager[None]:
    return reporting_disk_errors(path, "log", LogError)


def mode_for_log(game: AnyGame, players: Sequence[str]) -> int | None:
    """Return the mode for a new log: owner-only if people play a game with secrets, and otherwise None."""
    return OWNER_ONLY if game.has_secrets and HUMAN in map(player_kind, players) else None


def check_log_name(path: FilePath) -> None:
    """Refuse a path at which no log can be written, such as that of a device or a pipe."""
    if str(path).endswith(".gz"):
        raise LogError("logs are written unpacked; expected a name that does not end in .gz", path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise LogError("this is not a plain file, expected a name for the log", path)


def create_log(path: FilePath, data: Iterable[bytes], force: bool, mode: int | None = None) -> None:
    """Write a new log that holds `data`. If that fails, any existing file at the path is unchanged."""
    check_log_name(path)
    with reporting_log_errors(path), reserving(path), WriteLock(path):
        if not force:
            refuse_content(path, LogError)
        with writing_whole(path, force, mode) as write:
            for chunk in data:
                write(chunk)


@contextmanager
def reserving(path: FilePath, mode: int | None = None) -> Iterator[None]:
    """Create an empty file if there is none. Remove it at the end if this has created it and it is still empty."""
    target = os.path.realpath(path)
    try:
        os.close(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666 if mode is None else mode))
        is_new = True
    except FileExistsError:
        is_new = False
    try:
        yield
    finally:
        with suppress(OSError):
            if is_new and os.path.isfile(target) and os.path.getsize(target) == 0:
                os.unlink(target)


class LogEnd(NamedTuple):
    """The end of a log's last whole step."""

    step: int
    size: int
    commit: bytes


class LogWriter:
    """A match's journal, on disk. With `sync`, each step is flushed to disk; without, only the last one is.

    If another program replaces the log with an identical copy, the writer continues in that copy. If the log is deleted
    or changed, the writer saves the match so far under a new name, raises a LogMoved once, and continues in the new
    file. A writer without `sync` keeps no backup, so it cannot save the match if the open file itself is overwritten.
    """

    def __init__(self, path: FilePath, game: AnyGame, seed: str, force: bool = False, sync: bool = True) -> None:
        """Prepare to write a new log, which is created with step 0. To continue an existing log, call `take_over`."""
        self.path = PinnedPath(path)
        """Where the match is saved now."""

        self._game = game
        self._force = force
        self._sync = sync
        self._header = header_line(game.name, game.rules.version, seed)
        self._end: LogEnd | None = None
        self._file: HeldFile | None = None

    @property
    def head(self) -> str:
        """The hash of the last step that was written."""
        assert self._end is not None
        return hash_in(self._end.commit)

    def take_over(self, lock: WriteLock, end: LogEnd, rules: int | None = None) -> None:
        """Continue an existing log from `end`. Each new step is marked with `rules`, if that is given."""
        self._rules = rules
        # Without `sync` no person is playing, and the log may be too large to keep twice.
        self._file, self._end = HeldFile(self.path, lock, keeps_backup=self._sync), end

    def append(self, step: Step) -> None:
        with reporting_log_errors(self.path):
            if self._end is None:
                self._create(step)
            else:
                self._extend(self._end, step)
            if step.ending:
                self._close_file()

    def steps(self) -> Iterable[Step]:
        end = self._end
        if end is None:
            return ()
        with reporting_log_errors(self.path):
            self._check_the_file()
        log = Log(self.path, self._game)
        # The last Commit's hash covers all that comes before it. Its line may end in a CR and an LF.
        with open(self.path, "rb") as file:
            file.seek(end.size - len(end.commit) - 2)
            if end.commit not in file.read(len(end.commit) + 2):
                raise LogError("this file no longer holds the match that was recorded in it", self.path)
        return log.steps(end.step)

    def close(self) -> None:
        try:
            with reporting_log_errors(self.path):
                self._check_the_file()
                if self._file is not None and not self._sync:
                    self._file.sync()
        finally:
            self._close_file()

    def _create(self, setup: Step) -> None:
        lines, commit = seal(setup, self._header)
        data = self._header + b"\n" + lines
        create_log(self.path, [data], self._force, mode_for_log(self._game, cast(Opening, setup.events[0]).players))
        self.take_over(WriteLock(self.path), LogEnd(0, len(data), commit))
        # The new file could be locked only once it had its name.
        with open(self.path, "rb") as file:
            is_ours = file.read(len(data) + 1) == data
        if not is_ours:
            self._close_file()
            raise LogError(BEING_WRITTEN, self.path)

    def _extend(self, end: LogEnd, step: Step) -> None:
        if self._file is None:
            raise LogError("this log is closed; resume it to go on", self.path)
        data, commit = seal(step, end.commit, self._rules)
        self._check_the_file()
        while True:
            self._file.append(end.size, data, sync=self._sync or step.ending is not None)
            if self._file.is_in_place(end.size + len(data)):
                break
            # The file was replaced during the write. If the new one ends just before this step, write it there.
            self._check_the_file()
        self._end = LogEnd(step.number, end.size + len(data), commit)

    def _check_the_file(self) -> None:
        if self._file is not None and self._end is not None and not self._file.is_in_place(self._end.size):
            self._rescue(self._file, self._end)

    def _rescue(self, lost: HeldFile, end: LogEnd) -> NoReturn:
        """Save the match under a new name, go on in that file, and raise a LogMoved that says so."""
        if end.commit not in b"".join(lost.blocks(end.size, start=end.size - len(end.commit) - 2)):
            raise LogError(OVERWRITTEN, self.path)
        old_path, mode = self.path, OWNER_ONLY if self._game.has_secrets else None
        name = f"{Path(old_path).stem}-rescued.jsonl"
        new_path = old_path.beside(unused(old_path.beside(name)).name)
        try:
            create_log(new_path, lost.blocks(end.size), False, mode)
        except InputError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            # The log's folder has been deleted too, or cannot be written.
            new_path = PinnedPath(Path(tempfile.mkdtemp(prefix="fourheroes-"), name))
            create_log(new_path, lost.blocks(end.size), False, mode)
        self._close_file()
        self.path = new_path
        self.take_over(WriteLock(self.path), end, self._rules)
        problem = "another program has deleted or changed this log during the match"
        raise LogMoved(f"{problem}; the match up to step {end.step} is now saved in {new_path}", old_path)

    def _close_file(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            file.close()
