"""A new log that shares its first steps with another."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from fourheroes.core import IllegalCommand
from fourheroes.core.engine.log_format import seal, version_to_mark
from fourheroes.core.engine.moves import Move
from fourheroes.replays.checks.rerun import Unplayable, play_again, rerun_to
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath, mode_if_private
from fourheroes.replays.storage.frames import Mark
from fourheroes.replays.storage.scanner import open_log
from fourheroes.replays.storage.writer import create_log, mode_for_log


class Fork(NamedTuple):
    """The result of `fork`.

    Fields:
        parent_hash: The hash of the last step that both logs share.
        steps: The number of the last step of the new log.
        stopped: A text that says why the later commands of the original log could not all be played, or None if they
            could.
    """

    parent_hash: str
    steps: int
    stopped: str | None = None


def fork(log: Log | FilePath, step: int, path: FilePath, instead: str | None = None, force: bool = False) -> Fork:
    """Write a new log to `path` that starts with steps 0 to `step` of another log, and return a `Fork`.

    The shared steps are copied byte for byte. If you give `instead`, that command is played as the next step. The later
    commands of the original log are then played for as long as they are legal. The command may name its seat, as in
    "seat 3: doubt". An existing file is replaced only with `force`.

    This raises an `IllegalCommand` if `instead` is not legal, and a `LogError` if the step does not exist or the log is
    a seat's copy.
    """
    log = as_log(log)
    log.require_full()
    mode = mode_if_private(log.file) or mode_for_log(log.game, log.opening.players)
    if instead is None:
        end = log.reader.require_step(step).end
        create_log(path, shared_bytes(log, end), force, mode)
        return Fork(end.hash, step)

    frame, position = rerun_to(log, step)
    if position.last.ending:
        raise IllegalCommand(f"the match is over at step {step}, expected an earlier step", log.path)
    first = Move.from_text(instead)
    position.parse_move(first)
    later = [log.reader.move(each) for each in islice(log.reader.frames(frame.end), 1, None)]
    stopped = None

    def new_steps() -> Iterator[bytes]:
        nonlocal stopped
        previous = frame.end.previous
        for move in first, *later:
            try:
                step = play_again(log, position, move).last
            except Unplayable as error:
                if not error.is_illegal:
                    raise error.__cause__ or error from None
                stopped = f"the command of step {position.last.number + 1} is not legal: {error}"
                return
            data, previous = seal(step, previous, version_to_mark(log.game, log.header))
            yield data

    create_log(path, chain(shared_bytes(log, frame.end), new_steps()), force, mode)
    return Fork(frame.end.hash, position.last.number, stopped)


def shared_bytes(log: Log, end: Mark) -> Iterator[bytes]:
    """Yield a log's bytes up to a place between two steps, with a newline at the end."""
    left, chunk = end.offset, b""
    with open_log(log.file) as file:
        while left and (chunk := file.read(min(left, 2**20))):
            left -= len(chunk)
            yield chunk
    if not chunk.endswith(b"\n"):
        yield b"\n"
