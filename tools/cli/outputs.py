"""Writing output files. No file is overwritten without `--force`, and none is left half written."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from fourheroes.core import InputError
from fourheroes.replays.storage.files import FilePath, refuse_content, reporting_disk_errors, writing_whole
from fourheroes.replays.storage.locking import WriteLock
from fourheroes.replays.storage.scanner import is_log


def check_output(path: str | None, *others: str | None, force: bool) -> None:
    """Reject a path that cannot or must not be written, before any work. `others` are the command's other files."""
    if path is None:
        return
    if not path:
        raise InputError("the name of the file to write is empty")
    for other in others:
        if other is not None and _same_file(path, other):
            raise InputError("the command also reads or writes this file; expected another name", path)
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError("cannot write here, expected a file name in a folder that exists", path)
    if not force:
        refuse_content(path)
    with reporting_disk_errors(path):
        if not os.path.exists(path):
            target = os.path.realpath(path)
            open(target, "xb").close()
            os.unlink(target)
        elif os.path.isfile(path):
            _check_replaceable(path)


def _check_replaceable(path: str) -> None:
    open(path, "ab").close()
    if not os.access(os.path.dirname(os.path.realpath(path)), os.W_OK):
        raise InputError("its folder is read-only, so the file cannot be replaced safely", path)
    if is_log(path):
        # This raises if another process is writing it.
        WriteLock(path).release()


@contextmanager
def text_output(path: FilePath, force: bool, mode: int | None = None) -> Iterator[Callable[[str], None]]:
    """Yield a function that writes text to a file. The file appears only if the block ends without an error."""
    with ExitStack() as stack:
        with reporting_disk_errors(path):
            write_bytes = stack.enter_context(writing_whole(path, force, mode))

        def write(text: str) -> None:
            with reporting_disk_errors(path):
                write_bytes(text.encode(errors="backslashreplace"))

        yield write
        with reporting_disk_errors(path):
            stack.close()


def write_text(path: FilePath, text: str, force: bool, mode: int | None = None) -> None:
    with text_output(path, force, mode) as write:
        write(text)


def write_files(texts: Mapping[Path, str], force: bool) -> None:
    """Write several files, with their folders. If one of them is refused, none is written."""
    for path in texts:
        path.parent.mkdir(parents=True, exist_ok=True)
        check_output(str(path), force=force)
    with ExitStack() as stack:
        for path, text in texts.items():
            stack.enter_context(text_output(path, force))(text)


def _same_file(first: str, second: str) -> bool:
    if os.path.exists(first) and os.path.exists(second):
        return os.path.samefile(first, second)
    return os.path.realpath(first) == os.path.realpath(second)
