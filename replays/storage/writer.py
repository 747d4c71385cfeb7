"""Writing a log: one writer at a time, and each step whole or not at all."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, NoReturn, cast

from fourheroes.core import HUMAN, AnyGame, InputError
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
from fourheroes.replays.storage.format import LogError, LogMoved, hash_in, header_line, seal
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
    """Write a new log that holds `data`. If that fails, whatever was at the path is as it was."""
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
    """A match's journal, on disk. With `sync`, each step waits for the disk; without, only the last one does.

    If another program replaces the log with an identical copy, the writer goes on in that copy. If the log is deleted
    or changed, the writer saves the match so far under a new name, raises a LogMoved once, and goes on in the new file.
    Only a writer without `sync` cannot do that if the file itself is overwritten, as it keeps no backup.
    """

    def __init__(self, path: FilePath, game: AnyGame, seed: str, force: bool = False, sync: bool = True) -> None:
        """Prepare to write a new log, which comes into being with step 0; or else call `take_over`."""
        self.path = PinnedPath(path)
        """Where the match is saved now."""

        self._game = game
        self._force = force
        self._sync = sync
        self._header = header_line(game.name, game.rules.version, seed)
        self._tip: LogEnd | None = None
        self._file: HeldFile | None = None

    @property
    def head(self) -> str:
        """The hash of the last step that was written."""
        assert self._tip is not None
        return hash_in(self._tip.commit)

    def take_over(self, lock: WriteLock, tip: LogEnd, rules: int | None = None) -> None:
        """Go on with a log that exists, after the step at its tip. Each new step is marked with `rules`, if given."""
        self._rules = rules
        # Without `sync` no person is playing, and the log may be too large to keep twice.
        self._file, self._tip = HeldFile(self.path, lock, keeps_backup=self._sync), tip

    def append(self, step: Step) -> None:
        with reporting_log_errors(self.path):
            if self._tip is None:
                self._create(step)
            else:
                self._extend(self._tip, step)
            if step.ending:
                self._let_go()

    def steps(self) -> Iterable[Step]:
        tip = self._tip
        if tip is None:
            return ()
        with reporting_log_errors(self.path):
            self._check_the_file()
        log = Log(self.path, self._game)
        # The last Commit vouches for all that comes before it. It may end in a CR and an LF.
        with open(self.path, "rb") as file:
            file.seek(tip.size - len(tip.commit) - 2)
            if tip.commit not in file.read(len(tip.commit) + 2):
                raise LogError("this file no longer holds the match that was recorded in it", self.path)
        return log.steps(tip.step)

    def close(self) -> None:
        try:
            with reporting_log_errors(self.path):
                self._check_the_file()
                if self._file is not None and not self._sync:
                    self._file.sync()
        finally:
            self._let_go()

    def _create(self, setup: Step) -> None:
        lines, commit = seal(setup, self._header)
        data = self._header + b"\n" + lines
        create_log(self.path, [data], self._force, mode_for_log(self._game, cast(Opening, setup.events[0]).players))
        self.take_over(WriteLock(self.path), LogEnd(0, len(data), commit))
        # The new file could be locked only once it had its name.
        with open(self.path, "rb") as file:
            is_ours = file.read(len(data) + 1) == data
        if not is_ours:
            self._let_go()
            raise LogError(BEING_WRITTEN, self.path)

    def _extend(self, tip: LogEnd, step: Step) -> None:
        if self._file is None:
            raise LogError("this log is closed; resume it to go on", self.path)
        data, commit = seal(step, tip.commit, self._rules)
        self._check_the_file()
        while True:
            self._file.append(tip.size, data, sync=self._sync or step.ending is not None)
            if self._file.is_in_place(tip.size + len(data)):
                break
            # The file was replaced during the write. If the new one ends just before this step, write it there.
            self._check_the_file()
        self._tip = LogEnd(step.number, tip.size + len(data), commit)

    def _check_the_file(self) -> None:
        if self._file is not None and self._tip is not None and not self._file.is_in_place(self._tip.size):
            self._rescue(self._file, self._tip)

    def _rescue(self, lost: HeldFile, tip: LogEnd) -> NoReturn:
        """Save the match under a new name, go on in that file, and raise a LogMoved that says so."""
        if tip.commit not in b"".join(lost.blocks(tip.size, start=tip.size - len(tip.commit) - 2)):
            raise LogError(OVERWRITTEN, self.path)
        old_path, mode = self.path, OWNER_ONLY if self._game.has_secrets else None
        name = f"{Path(old_path).stem}-rescued.jsonl"
        new_path = old_path.beside(unused(old_path.beside(name)).name)
        try:
            create_log(new_path, lost.blocks(tip.size), False, mode)
        except InputError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            # The log's folder has been deleted too, or cannot be written.
            new_path = PinnedPath(Path(tempfile.mkdtemp(prefix="fourheroes-"), name))
            create_log(new_path, lost.blocks(tip.size), False, mode)
        self._let_go()
        self.path = new_path
        self.take_over(WriteLock(self.path), tip, self._rules)
        problem = "another program has deleted or changed this log during the match"
        raise LogMoved(f"{problem}; the match up to step {tip.step} is now saved in {new_path}", old_path)

    def _let_go(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            file.close()
