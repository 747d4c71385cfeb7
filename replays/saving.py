"""Starting, recording, saving, loading and resuming matches with log files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fourheroes.core import AnyGame, Match, Plan
from fourheroes.core.definition.registry import as_game
from fourheroes.core.engine.journal import MemoryJournal
from fourheroes.core.engine.log_format import LogError, header_line, seal, version_to_mark
from fourheroes.core.match import as_plan
from fourheroes.core.setup import File, prepare_fresh
from fourheroes.events import Opening
from fourheroes.replays.checks.rerun import rerun, rerun_to
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath, mode_of, unused, writing_whole
from fourheroes.replays.storage.frames import Mark
from fourheroes.replays.storage.locking import WriteLock
from fourheroes.replays.storage.reader import OnTorn
from fourheroes.replays.storage.scanner import is_compressed
from fourheroes.replays.storage.writer import LogEnd, LogWriter, create_log, mode_for_log, reporting_log_errors


def start(
    game: str | AnyGame,
    *files: File,
    seed: str | int | None = None,
    log: FilePath | None = None,
    force: bool = False,
    sync: bool = True,
    **choices: Any,
) -> Match:
    """Start a match, and return the `Match`.

    `game` is a `Game`, the name of an installed game, or the path of a game file. `files` are the input files, if the
    game takes any. For example::

        match = start("cards", seed=3, players=["human", "strong"], log="duel.jsonl")

    Without a `seed`, a random one is chosen, and you can read it from `match.seed`. The further keywords are those of
    `fourheroes.core.prepare`: `players`, `rules`, `attended`, `move_time` and the game's own options.

    If you give a path as `log`, each step is written there before any subscriber receives it. With `sync`, the step is
    also flushed to the disk first. An existing file is replaced only with `force`. The log is closed when the match
    ends, when you call `close`, or at the end of a `with` block.

    An input that is missing or wrong raises an `InputError`.
    """
    game = as_game(game)
    plan = prepare_fresh(game, *files, seed=seed, **choices)
    journal = None if log is None else LogWriter(log, game, plan.seed, force, sync)
    return Match.start(game, plan, journal=journal)


@contextmanager
def record(
    game: AnyGame,
    opening: Plan | Opening,
    path: FilePath,
    seed: str | int | None = None,
    force: bool = False,
    sync: bool = True,
) -> Iterator[Match]:
    """Start a match from a plan or an opening event, and write each step to the log at `path`.

    Use this in a `with` statement, which gives the `Match` and closes the log at the end. `opening` and `seed` are the
    same as for `Match.start`, and `force` and `sync` are the same as for `start`.
    """
    plan = as_plan(opening, seed)
    with Match.start(game, plan, journal=LogWriter(path, game, plan.seed, force, sync)) as match:
        yield match


def log_bytes(match: Match) -> Iterator[bytes]:
    """Yield a match so far as a log, in pieces: the same bytes as if it had been recorded."""
    previous = header_line(match.game.name, match.game.rules.version, match.seed)
    yield previous + b"\n"
    for step in match.journal.steps():
        data, previous = seal(step, previous)
        yield data


def save(match: Match, path: FilePath, force: bool = False) -> None:
    """Write all the steps of a match so far to a new log. Later steps are not added to it.

    If the file exists, this raises a `LogError`, unless you pass `force` to replace it.
    """
    create_log(path, log_bytes(match), force, mode_for_log(match.game, match.opening.players))


def load(log: Log | FilePath, step: int | None = None) -> Match:
    """Load a log into memory, and return a `Match` that you can continue. The file is never changed.

    The match continues after `step`, which by default is the last one. The steps up to there are checked against the
    rules, and a step that breaks them raises `Damage`. A step that does not exist raises a `LogError`.
    """
    log, journal = as_log(log), MemoryJournal()
    for _, position in rerun(log):
        journal.append(position.last)
        if position.last.number == step:
            break
    if step is not None and position.last.number != step:
        raise log.reader.no_such_step(step, position.last.number)
    return Match(position, journal)


@contextmanager
def resume(log: Log | FilePath, sync: bool = True, on_torn: OnTorn | None = None) -> Iterator[Match]:
    """Continue the match in a log, and append its new steps to the same file.

    Use this in a `with` statement, which gives the `Match` and closes the log at the end. `sync` is the same as for
    `start`.

    If the log ends with an incomplete step (a torn write), those lines are first moved to a `.torn` file beside the
    log, and `on_torn` is called with the range of their line numbers.

    This raises a `LogError` if the log is compressed, is a seat's copy, or is being written by another match.
    """
    log = as_log(log)
    if is_compressed(log.file):
        raise LogError("a gzipped log cannot be resumed; unpack it first", log.path)
    with reporting_log_errors(log.path):
        lock = WriteLock(log.file)
    with lock:
        torn: list[range] = []
        frame, position = rerun_to(log, on_torn=torn.append)
        writer = LogWriter(log.file, log.game, log.seed, sync=sync)
        with reporting_log_errors(log.path):
            size = _repair_end(log.file, frame.end)
            end = LogEnd(position.last.number, size, frame.end.previous)
            writer.take_over(lock, end, version_to_mark(log.game, log.header))
        with Match(position, writer) as match:
            if torn and on_torn is not None:
                on_torn(torn[0])
            yield match


def _repair_end(path: FilePath, end: Mark) -> int:
    """Make a log end just after its last Commit line and that line's newline, and return its size."""
    with open(path, "r+b") as file:
        file.seek(end.offset - 1)
        last_byte, rest = file.read(1), file.read()
        if rest.strip(b"\r\n"):
            with writing_whole(unused(f"{os.fspath(path)}.torn"), force=False, mode=mode_of(path)) as write:
                write(rest)
        if rest:
            file.truncate(end.offset)
        file.seek(end.offset)
        if last_byte != b"\n":
            file.write(b"\n")
        return file.tell()
