"""A log file as a stream of frames, with the chain checked. This layer knows no game."""

import gzip
import os
import re
import stat
import zlib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO

from fourheroes.core.engine import MOST_EVENTS
from fourheroes.core.sources import unreadable
from fourheroes.events.base import FieldError
from fourheroes.events.codec import parse
from fourheroes.events.strict import structure
from fourheroes.replays.framing import VERSION, Commit, Damage, Frame, Header, LogError, LogPath, Mark, link

LONGEST_HEADER = 4096
LONGEST_LINE = 32 * 2**20
LARGEST_STEP = 256 * 2**20
MOST_LINES = 2 * MOST_EVENTS + 8
"""In a step, with room for an empty line after each."""
BLOCK = 2**16

Bytes = BinaryIO | gzip.GzipFile

_LIMITS = f"at most {MOST_EVENTS:,} events, {LARGEST_STEP >> 20} MiB, and {LONGEST_LINE >> 20} MiB in a line"


class BrokenChain(Damage):
    """A Commit that does not fit the lines before it."""

    frame: Frame


def is_compressed(path: LogPath) -> bool:
    with open(path, "rb") as file:
        return file.read(2) == b"\x1f\x8b"


@contextmanager
def open_log(path: LogPath) -> Iterator[Bytes]:
    """A log's bytes, unpacked if they are gzipped."""
    try:
        mode = os.stat(path).st_mode
        if not stat.S_ISREG(mode) and not stat.S_ISDIR(mode):
            raise LogError("this is a pipe or a device, expected a log file", path, 1)
        with gzip.open(path) if is_compressed(path) else open(path, "rb", buffering=2**16) as file:
            yield file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Damage(f"the gzip data is damaged: {error}", path) from None
    except OSError as error:
        raise LogError(unreadable(path, error, "a log file").problem, path, 1) from None


def is_log(path: LogPath) -> bool:
    """Whether a file looks like a log: of any version, or damaged in a way that its owner could still mend."""
    try:
        with open_log(path) as file:
            return re.match(rb'\W*\{\s*"type":', file.read(LONGEST_HEADER).replace(b"\0", b"")) is not None
    except LogError as error:
        return isinstance(error, Damage)


def read_header(path: LogPath) -> tuple[Header, Mark]:
    """The header, and the place after it."""
    with open_log(path) as file:
        number, line = 0, b""
        for raw in iter(partial(file.readline, LONGEST_HEADER), b""):
            number += 1
            if line := (raw.removeprefix(BOM_UTF8) if number == 1 else raw).rstrip(b"\r\n"):
                break
        mark = Mark(0, 0, file.tell(), number, line)
    if line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise LogError("this file is UTF-16, expected a log in UTF-8: convert it back", path, 1)
    try:
        fields = parse(line)
    except FieldError:
        fields = {"type": None}
    if fields.pop("type") != "Log":
        found = "this is not a fourheroes log, or is cut off in its header" if line else "the file is empty"
        raise LogError(f'{found}; expected a first line like {{"type":"Log","version":1,...}}', path, number or 1)
    version = fields.get("version")
    if type(version) is int and version != VERSION:
        age = "newer" if version > VERSION else "unknown"
        raise LogError(f"log format version {version} is {age}; this fourheroes reads version {VERSION}", path, number)
    try:
        return structure(fields, Header), mark
    except FieldError as error:
        raise Damage(f"the header's {error}", path, number) from None


def read_frames(path: LogPath, start: Mark, tail: list[Frame]) -> Iterator[Frame]:
    """The whole steps from `start` on. Whatever follows the last Commit is put in `tail`, as its whole lines."""
    with open_log(path) as file:
        file.seek(start.offset)
        pieces: list[bytes] = []
        size = count = 0
        for piece, is_commit in _pieces(file):
            size += len(piece)
            if not is_commit:
                pieces.append(piece)
                count += piece.count(b"\n")
                if size > LARGEST_STEP or count > MOST_LINES or len(piece) >= LONGEST_LINE:
                    raise Damage(f"step {start.step} is too large, expected {_LIMITS}", path, start.line + 1)
                continue
            body, lines, gaps = _split(b"".join(pieces))
            seq = start.seq + len(lines) - bool(start.step)
            end = Mark(start.step + 1, seq, start.offset + size, start.line + count + 1, piece.rstrip(b"\r\n"))
            frame = Frame(start, end, lines, gaps)
            _check_commit(path, frame, body)
            yield frame
            start, pieces, size, count = end, [], 0, 0
    if (rest := b"".join(pieces)).strip(b"\r\n"):
        end = start._replace(line=start.line + rest.rstrip(b"\r\n").count(b"\n") + 1)
        tail.append(Frame(start, end, *_split(rest[: rest.rfind(b"\n") + 1])[1:]))


def _pieces(file: Bytes) -> Iterator[tuple[bytes, bool]]:
    """The file as Commit lines and the runs of lines between them. Searching blocks is faster than reading lines."""
    while block := file.read(BLOCK):
        block += file.readline(LONGEST_LINE)
        begin = end = 0
        while (found := block.find(b'"Commit"', end)) >= 0:
            line_start, end = block.rfind(b"\n", 0, found) + 1, block.find(b"\n", found) + 1 or len(block)
            if _is_commit(block[line_start:end]):
                yield block[begin:line_start], False
                yield block[line_start:end], True
                begin = end
        yield block[begin:], False
        if not block.endswith(b"\n"):
            # Either the end, or a writer is in the middle of this line.
            return


def _split(stored: bytes) -> tuple[bytes, list[bytes], list[int]]:
    """Whole lines as they are hashed, as a list, and with the places of the empty ones."""
    lines = stored.split(b"\n")[:-1]
    if b"\r" not in stored and all(lines):
        return stored, lines, []
    kept: list[bytes] = []
    gaps = []
    for raw in lines:
        if line := raw.rstrip(b"\r"):
            kept.append(line)
        else:
            gaps.append(len(kept))
    return b"\n".join([*kept, b""]), kept, gaps


def _is_commit(line: bytes) -> bool:
    try:
        return bool(parse(line)["type"] == "Commit")
    except FieldError:
        return False


def _check_commit(path: LogPath, frame: Frame, body: bytes) -> None:
    start, end = frame.start, frame.end
    fields = parse(end.previous)
    del fields["type"]
    try:
        commit = structure(fields, Commit)
    except FieldError as error:
        raise Damage(f"the Commit's {error}", path, end.line) from None
    span = f"lines {start.line} to {end.line}"
    if commit.step != start.step:
        problem = f"this Commit is for step {commit.step}, expected step {start.step} ({span})"
    elif commit.hash != link(start.previous, body):
        problem = f"the hash of step {start.step} does not match: something in {span} has changed"
    else:
        return
    broken = BrokenChain(problem, path, end.line)
    broken.frame = frame
    raise broken
