"""Processing each of several logs for a command, with one progress bar."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import TypeVar

from fourheroes.replays.log_set import LogSet
from fourheroes.tools.cli import console

Result = TypeVar("Result")


def for_each_log(
    work: Callable[[str], Result], paths: Sequence[str], label: str, jobs: int | None
) -> Iterator[tuple[str, Result]]:
    """Yield each path with its result, in order. Several logs are processed in parallel, with one progress bar."""
    if len(paths) == 1:
        yield paths[0], work(paths[0])
        return
    from fourheroes.core.workers.runners import Runner

    results = Runner(jobs).map(partial(_without_progress, work), paths, len(paths))
    with closing(results), console.Progress(label, len(paths)) as progress:
        for done, (path, result) in enumerate(zip(paths, results, strict=True), 1):
            yield path, result
            progress.update(done)


@contextmanager
def showing_progress(logs: LogSet) -> Iterator[None]:
    with console.Progress("Reading logs", len(logs.paths)) as progress:
        logs.on_progress = progress.update
        yield


def _without_progress(work: Callable[[str], Result], path: str) -> Result:
    with console.Progress.muted():
        return work(path)
