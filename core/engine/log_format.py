"""The lines of a log that are not events: the header, the commands and the chain of commits."""

from hashlib import sha256

import orjson

from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.rules import MOST_EVENTS
from fourheroes.core.errors import InputError
from fourheroes.events import Step, Value, within
from fourheroes.events.codec import encode
from fourheroes.events.errors import FieldError
from fourheroes.events.schema.fields import schema_of

VERSION = 1
COPY_VERSION = 2
"""Format 2 adds a seat's copy (a redacted log). A full log stays in format 1, which every release reads."""

LONGEST_HEADER = 4096
LONGEST_LINE = 32 * 2**20
LARGEST_STEP = 256 * 2**20
"""The limits are in bytes. The writer refuses anything larger, as the reader does."""

STEP_LIMITS = f"at most {MOST_EVENTS:,} events, {LARGEST_STEP >> 20} MiB, and {LONGEST_LINE >> 20} MiB in a line"


class LogError(InputError):
    """The error for a file that cannot be read or written as a log."""


class Damage(LogError):
    """The error for a log that has been altered, or that no match could have written."""


class LogMoved(LogError):
    """A log was deleted or changed while it was being written. The match is safe, and goes on under a new name."""


class Header(Value):
    """The first line of a full log."""

    version: int
    game: str
    rules: int
    seed: str


class CopyHeader(Value):
    """The first line of a seat's copy."""

    version: int
    game: str
    rules: int
    seat: int = within(0, 1_000_000)
    """0 for spectators."""


class Command(Value):
    text: str | None = None
    """A seat's copy leaves out the commands of others."""

    seat: int | None = None
    reason: str | None = None
    """These two are as in a `Step`."""

    rules: int | None = None
    """The version of this step's events, where the header's would make a reader upgrade them wrongly."""


class Commit(Value):
    """The line that ends a step, with that step's hash in the hash chain."""

    step: int
    hash: str


class CopyCommit(Commit):
    full: str = ""
    """The hash of this step in the full log. It is left out where it could give away a secret."""


def header_line(game: str, rules: int, seed: str) -> bytes:
    header = Header(VERSION, game, rules, seed)
    try:
        schema_of(Header).check(header)
    except FieldError as error:
        raise LogError(f"a log could not hold this match: its {error}") from None
    line = orjson.dumps({"type": "Log", **vars(header)})
    if len(line) >= LONGEST_HEADER:
        raise LogError(f"the seed is too long for a log, expected a header of under {LONGEST_HEADER:,} bytes")
    return line


def link(previous: bytes, body: bytes, full: str = "") -> str:
    """Return a step's hash: of the Commit line before it or the header, its own lines and, in a copy, `full`."""
    digest = sha256(previous + b"\n")
    digest.update(body)
    digest.update(full.encode())
    return digest.hexdigest()


def hash_in(commit: bytes) -> str:
    """Return the hash that a Commit line holds."""
    return str(orjson.loads(commit)["hash"])


def version_to_mark(game: AnyGame, header: Header | CopyHeader) -> int | None:
    """Return the version that steps must carry when they are added to a log, or None if its header's is enough."""
    if header.rules > game.rules.version or game.rules.upgrades_from(header.rules):
        return game.rules.version
    return None


def seal(step: Step, previous: bytes, rules: int | None = None, full: str | None = None) -> tuple[bytes, bytes]:
    """Return a step as it is stored, and its Commit line, which the next step's hash begins with.

    `full` is for a seat's copy: the step's hash in the full log, or an empty text if the copy leaves that out.
    """
    lines = encode(step.events)
    if step.number > 0:
        if not isinstance(step.command, str) and full is None:
            raise LogError(f"step {step.number} has no command, expected its text in a full log")
        command = {"type": "Command", "text": step.command, "seat": step.seat, "reason": step.reason, "rules": rules}
        lines.insert(0, orjson.dumps({key: value for key, value in command.items() if value is not None}))
    body = b"\n".join([*lines, b""])
    has_too_long_a_line = len(body) > LONGEST_LINE and max(map(len, lines)) > LONGEST_LINE
    if has_too_long_a_line or len(body) > LARGEST_STEP:
        raise LogError(f"step {step.number} is too large for a log, expected {STEP_LIMITS}")
    commit = commit_line(step.number, previous, body, full or "")
    return b"".join([body, commit, b"\n"]), commit


def commit_line(step: int, previous: bytes, body: bytes, full: str = "") -> bytes:
    fields = {"type": "Commit", "step": step, "hash": link(previous, body, full)}
    return orjson.dumps({**fields, "full": full} if full else fields)
