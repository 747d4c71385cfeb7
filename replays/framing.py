"""The lines of a log that are not events: the header, the commands and the chain of commits."""

import os
from bisect import bisect_right
from hashlib import sha256
from typing import NamedTuple

import orjson

from fourheroes.core.errors import InputError
from fourheroes.events import Step, Value
from fourheroes.events.codec import encode

VERSION = 1

LogPath = str | os.PathLike[str]


class LogError(InputError):
    """A file that cannot be read or written as a log."""


class Damage(LogError):
    """A log that has been altered, or that no match could have written."""


class Header(Value):
    version: int
    game: str
    rules: int
    seed: str


class Command(Value):
    text: str


class Commit(Value):
    step: int
    hash: str


def header_line(game: str, rules: int, seed: str) -> bytes:
    return orjson.dumps({"type": "Log", **vars(Header(VERSION, game, rules, seed))})


def link(previous: bytes, body: bytes) -> str:
    """A step's hash: of the Commit line before it, or of the header, and then of its own lines."""
    digest = sha256(previous + b"\n")
    digest.update(body)
    return digest.hexdigest()


def seal(step: Step, previous: bytes) -> tuple[bytes, bytes]:
    """A step as it is stored, and its Commit line, which the next step's hash begins with."""
    lines = encode(step.events)
    if step.command is not None:
        lines.insert(0, orjson.dumps({"type": "Command", "text": step.command}))
    body = b"\n".join([*lines, b""])
    commit = orjson.dumps({"type": "Commit", "step": step.number, "hash": link(previous, body)})
    return body + commit + b"\n", commit


class Mark(NamedTuple):
    """The place between two steps, from which reading can go on."""

    step: int
    """The step that comes next."""

    seq: int
    offset: int
    line: int
    """How many lines come before."""

    previous: bytes


class Frame(NamedTuple):
    """One step's lines without its Commit, not yet decoded."""

    start: Mark
    end: Mark
    lines: list[bytes]
    gaps: list[int]
    """For each empty line, how many of `lines` come before it."""

    @property
    def first_event(self) -> int:
        """Where in `lines` the events begin: after the command, if there is one."""
        return 1 if self.start.step else 0

    def line_number(self, index: int) -> int:
        return self.start.line + 1 + index + bisect_right(self.gaps, index)
