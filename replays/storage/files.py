"""Writing a file atomically: either all of it is there, or none."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from fourheroes.core import InputError

FilePath = str | os.PathLike[str]

BINARY = getattr(os, "O_BINARY", 0)

SECONDS_TO_WRITE_A_DRAFT = 1

OWNER_ONLY = 0o600
"""The mode of a file that holds secrets."""


class PinnedPath(os.PathLike[str]):
    """A path that still names the same file after the working directory changes, and is printed as it was given."""

    def __init__(self, path: FilePath, printed_as: FilePath | None = None) -> None:
        self._given = str(path if printed_as is None else printed_as)
        self._absolute = os.fspath(path)
        if not os.path.isabs(self._absolute):
            self._absolute = os.path.join(os.getcwd(), self._absolute)

    def __fspath__(self) -> str:
        return self._absolute

    def __str__(self) -> str:
        return self._given

    def beside(self, name: str) -> "PinnedPath":
        """Return the path of another file in the same folder."""
        return PinnedPath(Path(self._absolute).with_name(name), Path(self._given).with_name(name))


def unused(path: FilePath) -> Path:
    """Return the path, or the first of `name-2.ext`, `name-3.ext` and so on at which there is nothing."""
    first = candidate = Path(path)
    for number in count(2):
        if not os.path.lexists(candidate):
            break
        candidate = first.with_stem(f"{first.stem}-{number}")
    return candidate


def refuse_content(path: FilePath, error: type[InputError] = InputError) -> None:
    """Raise an error if there is a file at the path, and it is not empty."""
    if os.path.isfile(path) and os.path.getsize(path) > 0:
        raise error("this file exists; name another, or replace it with {}", path).naming("force=True", "--force")


@contextmanager
def reporting_disk_errors(path: FilePath, what: str = "file", error: type[InputError] = InputError) -> Iterator[None]:
    """Turn an OSError from writing into an error that names the path as the user gave it."""
    try:
        yield
    except OSError as cause:
        raise error(f"cannot write the {what}: {str(cause.strerror).lower()}", path) from cause


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        written = os.write(descriptor, rest)
        rest = rest[written:]


def sync_to_disk(descriptor: int) -> None:
    """Wait until the disk has a file's data. On macOS, `fsync` leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        # Some file systems, such as network ones, only have `fsync`.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY):
                raise
    os.fsync(descriptor)


def mode_of(path: FilePath) -> int:
    return stat.S_IMODE(os.stat(path).st_mode)


def mode_if_private(path: FilePath) -> int | None:
    """Return the mode for a file that is made from this one, and so holds its secrets: owner-only, or else None."""
    return OWNER_ONLY if mode_of(path) == OWNER_ONLY else None


@contextmanager
def writing_whole(path: FilePath, force: bool, mode: int | None = None) -> Iterator[Callable[[bytes], None]]:
    """Yield a function that writes to a temporary file, which replaces `path` if the block raises no exception.

    A file that is replaced keeps its mode unless `mode` is given, and a link keeps pointing to it. A device or a pipe
    is simply written to.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb", buffering=0) as device:
            yield partial(write_all, device.fileno())
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".fourheroes-{os.urandom(6).hex()}.tmp")
    if mode is None and os.path.exists(target):
        mode = mode_of(target)
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | BINARY, 0o666 if mode is None else mode)
    try:
        try:
            yield partial(write_all, descriptor)
            sync_to_disk(descriptor)
        finally:
            os.close(descriptor)
        if mode is not None and mode != mode_of(draft):
            os.chmod(draft, mode)
        if not force:
            # The work may have taken long, and the file may have appeared meanwhile.
            refuse_content(path)
        os.replace(draft, target)
    except BaseException:
        with suppress(FileNotFoundError):
            os.unlink(draft)
        raise
    _sync_folder(os.path.dirname(target))


def remove_stale_drafts(folder: Path) -> None:
    """Remove the temporary files that a killed `writing_whole` has left. One that is in use changes or goes away."""
    started = time.time()
    drafts = list(folder.glob(".fourheroes-*.tmp"))
    if drafts:
        time.sleep(SECONDS_TO_WRITE_A_DRAFT)
    for draft in drafts:
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < started:
                draft.unlink()


def _sync_folder(folder: str) -> None:
    """Wait until the disk has the folder's list of names. Otherwise a power cut could lose a new file."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except PermissionError:
        # Windows cannot open a folder, and elsewhere a folder may be writable but not readable.
        return
    try:
        sync_to_disk(descriptor)
    except OSError as error:
        # Some file systems cannot sync a folder.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)
