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
    """Start a match of a game, given by name or as a `Game`.

        match = start("cards", seed=3, players=["human", "strong"], log="duel.jsonl")

    With no seed it draws a fresh one, which is then `match.seed`. The choices are `players`, `rules` (a file of
    numbers to change), `attended` (a person gives the commands of a game without seats) and the game's own options.

    With `log`, each step is written there before any subscriber gets it, and with `sync` it is flushed to disk first.
    The log is closed when the match ends, or by `close` or a `with` block. `force` replaces a file that exists.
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
    """Start a match as `Match.start` does, and write each step to a log before any subscriber gets it."""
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
    """Write a match to a log. `force` replaces a file that exists."""
    create_log(path, log_bytes(match), force, mode_for_log(match.game, match.opening.players))


def load(log: Log | FilePath, step: int | None = None) -> Match:
    """Return a log's match in memory, ready to go on: after its last step, or after an earlier one.

    The steps up to there are checked against the rules. The file is not changed.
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
    """Continue a log's match, in the same file.

    A torn write is first moved to a `.torn` file beside it, and `on_torn` is called with its line numbers.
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
