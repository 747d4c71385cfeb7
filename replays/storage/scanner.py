"""A log file as a stream of frames, with the hash chain checked. This layer does not depend on any game."""

import gzip
import os
import re
import stat
import zlib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

import attrs
import orjson

from fourheroes.core.definition.rules import MOST_EVENTS
from fourheroes.core.engine.log_format import (
    COPY_VERSION,
    LARGEST_STEP,
    LONGEST_HEADER,
    LONGEST_LINE,
    STEP_LIMITS,
    VERSION,
    Commit,
    CopyCommit,
    CopyHeader,
    Damage,
    Header,
    LogError,
    commit_line,
    link,
)
from fourheroes.core.files.sources import unreadable
from fourheroes.events.codec import parse, read_value
from fourheroes.events.errors import FieldError
from fourheroes.replays.storage.files import FilePath
from fourheroes.replays.storage.frames import Frame, Mark, Tail

MOST_LINES = 2 * MOST_EVENTS + 8
"""In a step, with room for an empty line after each."""

MOST_LINES_ABOVE_HEADER = 1_000
BLOCK = 2**17
"""A file is read this many bytes at a time. One block holds a typical match of each built-in game."""

GZIP_MAGIC = b"\x1f\x8b"

CARRIAGE_RETURN = ord("\r")
"""Looking for a byte by its number is faster than looking for a string of one byte."""

Bytes = BinaryIO | gzip.GzipFile

_REST_OF_A_COMMIT = re.compile(rb'Commit".*\n?')
"""It finds the lines that may be a Commit. It leaves out the opening quote, as a rare first byte is faster to find."""

_EXPECTED_HEADER = 'expected a first line like {"type":"Log","version":1,...}'


class BrokenChain(Damage):
    """A Commit that does not fit the lines before it."""

    frame: Frame


def is_compressed(path: FilePath) -> bool:
    with open(path, "rb") as file:
        return file.read(2) == GZIP_MAGIC


@contextmanager
def open_log(path: FilePath) -> Iterator[Bytes]:
    """Open a log's bytes, unpacked if they are gzipped."""
    try:
        mode = os.stat(path).st_mode
        if not stat.S_ISREG(mode) and not stat.S_ISDIR(mode):
            raise LogError("this is a pipe or a device, expected a log file", path, 1)
        with open(path, "rb") as file:
            yield gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP_MAGIC) else file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Damage(f"the gzip data is damaged: {error}", path) from None
    except OSError as error:
        raise LogError(unreadable(path, error, "a log file").problem, path, 1) from None


def is_log(path: FilePath) -> bool:
    """Tell whether a file looks like a log: of any version, or damaged in a way that its owner could still repair."""
    try:
        with open_log(path) as file:
            # Without its zero bytes, UTF-16 reads like UTF-8.
            start = file.read(LONGEST_HEADER).replace(b"\0", b"")
    except LogError as error:
        return isinstance(error, Damage)
    return re.match(rb'\W*\{.*"type"\s*:\s*"Log"', start) is not None


def read_header(path: FilePath) -> tuple[Header | CopyHeader, Mark]:
    """Return the header, and the place after it."""
    with open_log(path) as file:
        number, raw = 1, file.readline(LONGEST_HEADER + 4).removeprefix(BOM_UTF8)
        while raw and not raw.rstrip(b"\r\n"):
            if number > MOST_LINES_ABOVE_HEADER:
                raise LogError(f"found over {MOST_LINES_ABOVE_HEADER:,} empty lines, expected a log's header", path, 1)
            number, raw = number + 1, file.readline(LONGEST_HEADER + 4)
        line = raw.rstrip(b"\r\n")
        mark = Mark(0, 0, file.tell(), number, line)
    if not line:
        raise LogError(f"the file is empty; {_EXPECTED_HEADER}", path, 1)
    if line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise LogError("this file is UTF-16, expected a log in UTF-8: convert it back", path, 1)
    if _type_of(line) != "Log":
        raise LogError(f"this is not a fourheroes log, or is cut off in its header; {_EXPECTED_HEADER}", path, number)
    try:
        fields = parse(line)
        version = fields.get("version")
        if type(version) is int and version not in (VERSION, COPY_VERSION):
            age = "newer" if version > COPY_VERSION else "unknown"
            problem = f"log format version {version} is {age}; this fourheroes reads {VERSION} and {COPY_VERSION}"
            raise LogError(problem, path, number)
        if version == COPY_VERSION:
            return read_value(CopyHeader, fields), mark
        return read_value(Header, fields), mark
    except FieldError as error:
        raise Damage(f"in the header, {error}", path, number) from None


def read_frames(path: FilePath, start: Mark, is_copy: bool) -> Iterator[Frame | Tail]:
    """Yield the whole steps from `start` on, and then a Tail if anything but empty lines follows the last Commit."""
    with open_log(path) as file:
        file.seek(start.offset)
        pieces: list[bytes] = []
        gaps: Sequence[int]
        size = count = 0
        for piece, commit in _pieces(file):
            pieces.append(piece)
            size += len(piece)
            count += piece.count(b"\n")
            # A step that fits in one block is far below all the limits.
            if size > BLOCK and _is_too_large(size, count, piece):
                raise Damage(f"step {start.step} is too large, expected {STEP_LIMITS}", path, start.line + 1)
            if not commit:
                continue
            body, gaps, stored_commit = b"".join(pieces), (), commit.rstrip(b"\r\n")
            # A step that is stored exactly as we would write it needs no cleaning, and its Commit no parsing.
            is_usual = CARRIAGE_RETURN not in body and stored_commit == commit_line(start.step, start.previous, body)
            if not is_usual:
                body, gaps = _cleaned(body)
            events = count - len(gaps) - (1 if start.step else 0)
            offset = start.offset + size + len(commit)
            end = Mark(start.step + 1, start.seq + events, offset, start.line + count + 1, stored_commit)
            frame = Frame(start, end, body, gaps)
            if is_copy or not is_usual:
                _check_commit(path, frame, is_copy)
            yield frame
            start, pieces, size, count = end, [], 0, 0
    rest = b"".join(pieces)
    if rest.strip(b"\r\n"):
        end = attrs.evolve(start, line=start.line + rest.rstrip(b"\r\n").count(b"\n") + 1)
        yield Tail(Frame(start, end, *_cleaned(rest[: rest.rfind(b"\n") + 1])))


def _pieces(file: Bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield runs of lines, each with the Commit line that follows it. That is empty if the step goes on.

    Searching blocks is faster than reading lines.
    """
    while block := file.read(BLOCK):
        block += file.readline(LONGEST_LINE + 3)
        yield from _pieces_of_block(block)
        if not block.endswith(b"\n"):
            # This is the end of the file, or a writer is in the middle of this line.
            return


def _pieces_of_block(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    begin = 0
    for found in _REST_OF_A_COMMIT.finditer(block):
        line_start, end = block.rfind(b"\n", 0, found.start()) + 1, found.end()
        line = block[line_start:end]
        if (line.startswith(b'{"type":"Commit",') and line.endswith(b"}\n")) or _type_of(line) == "Commit":
            yield block[begin:line_start], line
            begin = end
    yield block[begin:], b""


def _is_too_large(size: int, line_count: int, last_piece: bytes) -> bool:
    """Tell whether a step exceeds the limits of the writer, with room for a CR and an empty line after each line."""
    return size > LARGEST_STEP + 2 * MOST_LINES or line_count > MOST_LINES or _ends_in_too_long_a_line(last_piece)


def _ends_in_too_long_a_line(piece: bytes) -> bool:
    """Tell whether a piece's last line is too long. No other line can be longer than a block."""
    if len(piece) <= LONGEST_LINE:
        return False
    last_line = piece.removesuffix(b"\n").removesuffix(b"\r").rpartition(b"\n")[2]
    return len(last_line) > LONGEST_LINE


def _cleaned(stored: bytes) -> tuple[bytes, list[int]]:
    """Return whole lines as they are hashed, with no carriage returns, and the places of the empty ones."""
    lines = stored.split(b"\n")[:-1]
    if b"\r" not in stored and all(lines):
        return stored, []
    kept: list[bytes] = []
    gaps = []
    for raw in lines:
        if line := raw.rstrip(b"\r"):
            kept.append(line)
        else:
            gaps.append(len(kept))
    return b"\n".join([*kept, b""]), gaps


def _type_of(line: bytes) -> object:
    try:
        fields = orjson.loads(line)
    except orjson.JSONDecodeError:
        return None
    return fields.get("type") if isinstance(fields, dict) else None


def _check_commit(path: FilePath, frame: Frame, is_copy: bool) -> None:
    start, end = frame.start, frame.end
    try:
        commit = read_value(CopyCommit if is_copy else Commit, parse(end.previous))
    except FieldError as error:
        raise Damage(f"in the Commit, {error}", path, end.line) from None
    span = f"lines {start.line} to {end.line}"
    if commit.step != start.step:
        problem = f"this Commit is for step {commit.step}, expected step {start.step} ({span})"
    elif commit.hash != link(start.previous, frame.body, commit.full if isinstance(commit, CopyCommit) else ""):
        problem = f"the hash of step {start.step} does not match: something in {span} has changed"
    else:
        return
    broken = BrokenChain(problem, path, end.line)
    broken.frame = frame
    raise broken
