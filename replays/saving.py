"""Matches into log files, and out again."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import NamedTuple

from fourheroes.core import Game, IllegalCommand, Match
from fourheroes.core.engine import interpret
from fourheroes.core.journal import MemoryJournal
from fourheroes.events import Opening
from fourheroes.replays.framing import LogError, LogPath, header_line, seal
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.scanner import is_compressed, open_log
from fourheroes.replays.verification import rerun
from fourheroes.replays.writer import LogFile, LogWriter, failures_of, unused


def log_bytes(match: Match) -> Iterator[bytes]:
    """A match so far as a log, in pieces: the same bytes as if it had been recorded."""
    previous = header_line(match.game.name, match.game.rules.version, match.seed)
    yield previous + b"\n"
    for step in match.journal.steps():
        data, previous = seal(step, previous)
        yield data


def save(match: Match, path: LogPath, force: bool = False) -> None:
    LogFile.create(path, log_bytes(match), force).close()


def load(log: Log | LogPath) -> Match:
    """A log's match, in memory and ready to go on. Its steps are checked against the rules; the file is left alone."""
    log = as_log(log)
    return Match(log.game, log.seed, MemoryJournal(moment.step for moment in rerun(log)))


@contextmanager
def record(
    game: Game, opening: Opening, path: LogPath, seed: str | int = 0, force: bool = False, sync: bool = True
) -> Iterator[Match]:
    """Start a match that writes each step to a log before anyone hears of it."""
    with closing(LogWriter(path, game, str(seed), force, sync)) as writer:
        yield Match.start(game, opening, seed, writer)


@contextmanager
def resume(log: Log | LogPath, sync: bool = True) -> Iterator[Match]:
    """Go on with a log's match, in the same file. A torn write is first moved to a `.torn` file beside it."""
    log = as_log(log)
    if is_compressed(log.path):
        raise LogError("a gzipped log cannot be resumed; unpack it first", log.path)
    with failures_of(log.path):
        file = LogFile(log.path)
    with closing(file):
        for _ in rerun(log):
            pass
        with failures_of(log.path):
            _mend(log, file)
        yield Match(log.game, log.seed, LogWriter.continuing(log, file, sync))


def _mend(log: Log, file: LogFile) -> None:
    """Make the file end just after its last Commit line and that line's newline."""
    with open(log.path, "rb") as stored:
        stored.seek(log.end.offset - 1)
        last, rest = stored.read(1), stored.read()
    if log.torn:
        LogFile.create(unused(f"{log.path}.torn"), [rest], force=False).close()
    file.cut(log.end.offset)
    if last != b"\n":
        file.append(b"\n", sync=True)


class Fork(NamedTuple):
    parent_hash: str
    """The hash of the last step that both logs hold."""

    steps: int
    """The number of the new log's last step."""

    stopped: str | None = None
    """Why the parent's later commands stopped following, if they did."""


def fork(log: Log | LogPath, step: int, path: LogPath, instead: str | None = None, force: bool = False) -> Fork:
    """Copy steps 0 to `step`, byte for byte.

    With `instead`, play that as the next step, and then the parent's later commands while they are legal.
    """
    log = as_log(log)
    last, state = log.at(step)
    end, parent_hash = log.end, log.head
    if instead is None:
        LogFile.create(path, _first_bytes(log, end.offset), force).close()
        return Fork(parent_hash, step)

    for _ in islice(rerun(log), step + 1):
        pass
    if last.ending:
        raise IllegalCommand(f"the match is over at step {step}, expected an earlier step", log.path)
    interpret(log.game, state, log.seed, last, instead)
    later = [log.command(frame) or "" for frame in log.frames(end)][1:]
    LogFile.create(path, _first_bytes(log, end.offset), force).close()
    with resume(Log(path, log.game), sync=False) as match:
        for command in instead, *later:
            try:
                match.play(command)
            except IllegalCommand as error:
                return Fork(parent_hash, match.step, f"the command of step {match.step + 1} is not legal: {error}")
        return Fork(parent_hash, match.step)


def _first_bytes(log: Log, count: int) -> Iterator[bytes]:
    with open_log(log.path) as file:
        while count and (chunk := file.read(min(count, 2**20))):
            count -= len(chunk)
            yield chunk
