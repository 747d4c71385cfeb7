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
from io import BufferedIOBase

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


class BrokenChain(Damage):
    """A Commit that does not fit the lines before it."""

    frame: Frame


def is_compressed(path: LogPath) -> bool:
    with open(path, "rb") as file:
        return file.read(2) == b"\x1f\x8b"


@contextmanager
def open_log(path: LogPath) -> Iterator[BufferedIOBase]:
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
    """Whether a file begins as a log does, of any version."""
    try:
        with open_log(path) as file:
            return re.match(rb'\W*\{\s*"type":\s*"Log"', file.read(LONGEST_HEADER)) is not None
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
        raise LogError(
            f'{found}; expected a first line like {{"type":"Log","version":1,...}}', path, number or 1
        )
    version = fields.get("version")
    if type(version) is int and version != VERSION:
        age = "newer" if version > VERSION else "unknown"
        raise LogError(
            f"log format version {version} is {age}; this fourheroes reads version {VERSION}", path, number
        )
    try:
        return structure(fields, Header), mark
    except FieldError as error:
        raise Damage(f"the header's {error}", path, number) from None


def read_frames(path: LogPath, start: Mark, tail: list[Frame]) -> Iterator[Frame]:
    """The whole steps from `start` on. Whatever follows the last Commit is put in `tail`, as its whole lines."""
    with open_log(path) as file:
        file.seek(start.offset)
        lines: list[bytes] = []
        gaps: list[int] = []
        size, raw = 0, b""
        for raw in iter(partial(file.readline, LONGEST_LINE), b""):
            size += len(raw)
            if size >= MOST_LINES:
                _check_size(path, raw, size, len(lines) + len(gaps), start)
            if not (line := raw.rstrip(b"\r\n")):
                gaps.append(len(lines))
            elif b'"Commit"' in line and _is_commit(line):
                number = start.line + len(lines) + len(gaps) + 1
                seq = start.seq + len(lines) - bool(start.step)
                frame = Frame(
                    start, Mark(start.step + 1, seq, start.offset + size, number, line), lines, gaps
                )
                _check_commit(path, frame)
                yield frame
                start, lines, gaps, size = frame.end, [], [], 0
            else:
                lines.append(line)
        if lines:
            cut_short = not raw.endswith(b"\n") and raw.rstrip(b"\r")
            tail.append(Frame(start, start, lines[:-1] if cut_short else lines, gaps))


def _check_size(path: LogPath, raw: bytes, size: int, lines: int, start: Mark) -> None:
    if len(raw) == LONGEST_LINE:
        raise Damage(
            f"the line is too long, expected under {LONGEST_LINE >> 20} MiB", path, start.line + lines + 1
        )
    if size > LARGEST_STEP or lines > MOST_LINES:
        limits = f"{LARGEST_STEP >> 20} MiB and {MOST_EVENTS:,} events"
        raise Damage(f"step {start.step} is too large, expected at most {limits}", path, start.line + 1)


def _is_commit(line: bytes) -> bool:
    try:
        return bool(parse(line)["type"] == "Commit")
    except FieldError:
        return False


def _check_commit(path: LogPath, frame: Frame) -> None:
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
    elif commit.hash != link(start.previous, b"\n".join([*frame.lines, b""])):
        problem = f"the hash of step {start.step} does not match: something in {span} has changed"
    else:
        return
    broken = BrokenChain(problem, path, end.line)
    broken.frame = frame
    raise broken
