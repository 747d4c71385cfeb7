"""Processing each of several logs for a command, with one progress bar."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from fourheroes.tools.cli import console

Result = TypeVar("Result")


def for_each_log(
    work: Callable[[str], Result], paths: Sequence[str], label: str, jobs: int | None
) -> Iterator[tuple[str, Result]]:
    """Yield each path with its result, in order. Several logs are processed in parallel, with one progress bar."""
    if len(paths) == 1:
        yield paths[0], work(paths[0])
        return
    from fourheroes.core.workers.processes import in_parallel, local_cores

    quiet_work, jobs = partial(_without_progress, work), jobs or local_cores()
    results = in_parallel(quiet_work, paths, jobs) if jobs > 1 else (quiet_work(path) for path in paths)
    with console.Progress(label, len(paths)) as progress:
        for done, (path, result) in enumerate(zip(paths, results, strict=True), 1):
            yield path, result
            progress.update(done)


def _without_progress(work: Callable[[str], Result], path: str) -> Result:
    with console.Progress.muted():
        return work(path)
