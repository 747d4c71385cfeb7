"""Finding the logs in folders."""

import os
from collections.abc import Iterable, Iterator

import attrs

from fourheroes.projections import counted
from fourheroes.replays.storage.files import FilePath
from fourheroes.replays.storage.scanner import is_log

MOST_LISTED = 20


@attrs.define
class Found:
    """The result of a search for logs."""

    logs: list[str] = attrs.Factory(list)
    """Paths to read as logs. Those that cannot be opened are here too, so that the reader reports them."""

    skipped: dict[str, str] = attrs.Factory(dict)
    """The reason for each path that is left out."""

    def notes(self) -> Iterator[str]:
        for path, reason in list(self.skipped.items())[:MOST_LISTED]:
            yield f"{path}: skipped, as {reason}"
        if len(self.skipped) > MOST_LISTED:
            yield f"and {counted(len(self.skipped) - MOST_LISTED, 'more path')} skipped"

    def skipped_as_json(self) -> list[dict[str, str]]:
        return [{"path": path, "reason": reason} for path, reason in self.skipped.items()]


def find_logs(paths: Iterable[FilePath]) -> Found:
    """Return the files among `paths`, and all the logs under the folders among them, whatever their file names."""
    found = Found()
    for path in [os.fspath(each) for each in paths]:
        before = len(found.logs)
        if os.path.isdir(path):
            _search(path, found)
        if len(found.logs) == before:
            # A folder without logs is listed itself, so that the caller reports it as an error.
            found.logs.append(path)
    _drop_repeats(found)
    return found


def _drop_repeats(found: Found) -> None:
    """Keep each file once, as a log that is named twice or has a second link would be counted twice."""
    first_paths: dict[object, str] = {}
    for path in found.logs:
        try:
            status = os.stat(path)
            # Some file systems give every file the number 0.
            identity: object = status.st_ino << 64 | status.st_dev if status.st_ino else os.path.realpath(path)
        except OSError:
            identity = path
        if first_paths.setdefault(identity, path) != path:
            found.skipped[path] = f"it is the same file as {first_paths[identity]}"
    found.logs = list(first_paths.values())


def _search(top: str, found: Found) -> None:
    seen: set[str] = set()
    logs: list[str] = []
    for folder, subfolders, names in os.walk(top, onerror=lambda error: logs.append(error.filename), followlinks=True):
        subfolders.sort()
        if os.path.realpath(folder) in seen:
            found.skipped[folder] = "that folder has been searched under another name"
            subfolders.clear()
            continue
        seen.add(os.path.realpath(folder))
        for name in sorted(names):
            path = os.path.join(folder, name).removeprefix(os.curdir + os.sep)
            if name.lower().endswith((".jsonl", ".jsonl.gz")) or is_log(path):
                logs.append(path)
            elif os.access(path, os.R_OK):
                found.skipped[path] = "it is not a log"
            else:
                found.skipped[path] = "it cannot be read"
    found.logs += sorted(logs)
