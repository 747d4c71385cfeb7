"""Reading many logs in parallel, which is the common part of `project` and `query`."""

import os
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from fourheroes.core import AnyGame, InputError
from fourheroes.core.definition.registry import as_game
from fourheroes.replays.folders import find_logs
from fourheroes.replays.log import Log
from fourheroes.replays.storage.files import FilePath, PinnedPath
from fourheroes.replays.storage.reader import LogReader, OnNote, log_warning
from fourheroes.replays.storage.scanner import read_header

Result = TypeVar("Result")

Logs = FilePath | Log | list[FilePath] | tuple[FilePath, ...]
"""A log, a folder of logs, or a list of those."""


class _Task(NamedTuple):
    """A log for a worker to read."""

    path: str
    content: bytes | None
    """The file's bytes, for a worker on another machine, which may lack the file or have another of that name."""


class LogSet:
    """The logs that some paths name, directly or in their folders, and the processes that will read them."""

    def __init__(
        self,
        paths: Iterable[Logs],
        jobs: int | None = None,
        scheduler: str | None = None,
        on_note: OnNote = log_warning,
        game: str | AnyGame | None = None,
    ) -> None:
        # The libraries for processes are slow to import, and most programs that read a log do not need them.
        from fourheroes.core.workers.runners import Runner

        self._runner = Runner(jobs, scheduler)
        self._on_note = on_note
        self._notes_given: set[str] = set()
        named = [each for path in paths for each in (path if isinstance(path, list | tuple) else [path])]
        game = game or next((path.game for path in named if isinstance(path, Log)), None)
        self._stand_in = None if game is None else as_game(game)
        found = find_logs(path.path if isinstance(path, Log) else path for path in named)
        for folder in filter(os.path.isdir, found.logs):
            raise InputError(
                "this folder has no logs" if os.access(folder, os.R_OK) else "this folder cannot be read", folder
            )
        if not found.logs:
            raise InputError("no log is named, expected the paths of logs or of folders")
        self.paths = found.logs
        self.on_progress: Callable[[int], object] = lambda done: None
        """It is called with the number of logs that are read so far."""

        for note in found.notes():
            on_note(note)

    def map(self, work: Callable[[Log], Result]) -> Generator[tuple[str, Result], None, None]:
        """Yield each path with the result for its log, in order. A damaged log raises, and a torn write gets a note."""
        # The game of the first log is imported here, so that each worker process does not have to.
        self.game_of(self.paths[0])
        results = self._runner.map(partial(_read, work, self._stand_in), map(self._task, self.paths), len(self.paths))
        with closing(results):
            for done, (path, (result, notes)) in enumerate(zip(self.paths, results, strict=True), 1):
                for note in set(notes) - self._notes_given:
                    self._notes_given.add(note)
                    self._on_note(note)
                self.on_progress(done)
                yield path, result

    def game_of(self, path: str) -> AnyGame:
        return LogReader(path, stand_in=self._stand_in).game

    def _task(self, path: str) -> _Task:
        if not self._runner.scheduler:
            return _Task(path, None)
        # This gives the usual message for a path that is no log.
        read_header(path)
        return _Task(path, Path(path).read_bytes())


def _read(work: Callable[[Log], Result], stand_in: AnyGame | None, task: _Task) -> tuple[Result, list[str]]:
    notes: list[str] = []
    with ExitStack() as stack:
        path: FilePath = task.path
        if task.content is not None:
            from tempfile import TemporaryDirectory

            path = PinnedPath(os.path.join(stack.enter_context(TemporaryDirectory()), "log"), printed_as=task.path)
            Path(path).write_bytes(task.content)
        return work(Log(LogReader(path, on_note=notes.append, stand_in=stand_in))), notes
