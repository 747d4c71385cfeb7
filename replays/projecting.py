"""Running a projection over many logs, or over one log as it grows."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, Generic

from fourheroes.core import AnyGame, InputError
from fourheroes.core.failures import FAILURES, ContractViolation, code_error, place_of_function
from fourheroes.core.files.user_code import NameInFile
from fourheroes.events import Step
from fourheroes.events.bus import publish_steps
from fourheroes.events.errors import brief
from fourheroes.projections import Projection, Projector
from fourheroes.projections.projection import Result, ReturnedValue
from fourheroes.replays.checks.rerun import suspecting_forgery
from fourheroes.replays.log import Log
from fourheroes.replays.log_set import Logs, LogSet
from fourheroes.replays.storage.reader import pause


def project(
    projection: Projection[Result],
    *paths: Logs,
    jobs: int | None = None,
    scheduler: str | None = None,
    game: str | AnyGame | None = None,
) -> Any:
    """Run a projection on many logs, and return its value. Each of the `paths` is a log, a folder or a list of those.

    If the projection has a `merge` function, the result is the merged value of all the logs. Otherwise it is a dict
    from the path of each log to its value.

    The logs are read in `jobs` processes, by default one for each core, or on the Dask cluster whose address is
    `scheduler`. The result does not depend on that choice. `game` is used in place of the installed game of the same
    name.

    A damaged log raises `Damage`, and a handler that fails raises a `CodeError`.
    """
    return project_logs(projection, LogSet(paths, jobs, scheduler, game=game))


def project_logs(projection: Projection[Result] | NameInFile, logs: LogSet) -> Any:
    definition = load_projection(projection)
    games: dict[str, AnyGame] = {}

    def values(results: Iterable[tuple[str, tuple[str, Result]]]) -> Iterator[tuple[str, Result]]:
        for path, (game_name, value) in results:
            if game_name not in games:
                games[game_name] = logs.game_of(path)
            yield path, value

    with closing(logs.map(partial(_game_and_value, projection))) as results:
        total = dict(values(results)) if definition.merge is None else _merged(definition.merge, values(results))
    # A handler for an event that none of these games has is a mistake, and would give an empty value without a word.
    for kind in definition.fold.declared:
        if not any(game.has_kind(kind) for game in games.values()):
            next(iter(games.values())).check_kinds([kind])
    return total


def follow(projection: Projection[Result], log: Log, show: Callable[[int, Result], object]) -> None:
    """Project a log until its match ends. Call `show` with the step and the value whenever no further step is there."""
    log.game.check_kinds(projection.fold.declared)
    reading, shown = _Reading(projection, log), -1

    def show_if_new() -> None:
        nonlocal shown
        if reading.step > shown:
            shown = reading.step
            show(reading.step, reading.projector.value)

    def wait() -> None:
        show_if_new()
        pause()

    reading.run(wait)
    show_if_new()


def load_projection(projection: Projection[Result] | NameInFile) -> Projection[Result]:
    if isinstance(projection, NameInFile):
        found = projection.load()
        if not isinstance(found, Projection):
            problem = f"there is no such projection here, expected `{projection.name} = Projection(...)`"
            raise InputError(problem, projection.source.name)
        return found
    if not isinstance(projection, Projection):
        raise TypeError(f"the first argument is {brief(projection)}, expected a Projection")
    return projection


def _game_and_value(projection: Projection[Result] | NameInFile, log: Log) -> tuple[str, Result]:
    reading = _Reading(load_projection(projection), log)
    reading.run()
    return log.game.name, reading.projector.value


class _Reading(Generic[Result]):
    """One projection of one log. It turns a failure of the user's code into an error that says where it happened."""

    def __init__(self, projection: Projection[Result], log: Log) -> None:
        self.step = -1
        self._log = log
        try:
            self.projector = Projector(projection, log.game.state_after)
        except FAILURES as error:
            failure = code_error(error, f"for the empty value of {log.path}")
            raise failure if failure.in_users_code else InputError(str(error)) from error

    def run(self, wait: Callable[[], object] | None = None) -> None:
        """Deliver the log to the projector. With `wait`, follow the log, and call that when it has no further step."""
        try:
            publish_steps(self._steps(wait), self.projector, kinds=self.projector.kinds)
        except FAILURES as error:
            if error is self.projector.failure:
                self._report(error)
            raise

    def _steps(self, wait: Callable[[], object] | None) -> Iterator[Step]:
        for _, step in self._log.reader.read(follow=wait is not None, wait=wait or pause, kinds=self.projector.kinds):
            self.step = step.number
            yield step

    def _report(self, error: BaseException) -> None:
        message, when = self.projector.failed_on, f"step {self.step} of {self._log.path}"
        if message is None or isinstance(message, Step):
            when = f"at the end of {when}"
        else:
            when = f"on event {message.seq}, {type(message).__name__}, in {when}"
        failure = code_error(
            error, when, place_of_function(error.handler) if isinstance(error, ReturnedValue) else None
        )
        if failure.in_users_code:
            raise failure from error
        with suspecting_forgery(self._log):
            raise failure from error


def _merged(merge: Callable[[Result, Result], Result], values: Iterable[tuple[str, Result]]) -> Result:
    """Merge values in their order: in pairs, then pairs of pairs, and so on, as a merge sort does.

    Merging each into one total would copy a growing total for every log. The grouping depends only on the number of
    logs, so even floats give the same sum however the work was shared.
    """
    groups: list[tuple[int, Result]] = []

    def merge_the_last_two() -> None:
        (size, first), (other_size, second) = groups[-2:]
        try:
            joined = merge(first, second)
            if joined is None:
                raise ContractViolation("returns None, expected `merge` to return the joined value", merge)
        except FAILURES as error:
            when = f"while merging the values up to {path}"
            failure = code_error(error, when)
            raise failure if failure.in_users_code else InputError(f"`merge` fails {when}: {error}") from error
        groups[-2:] = [(size + other_size, joined)]

    for path, value in values:  # noqa: B007 - an error message names the path
        groups.append((1, value))
        while len(groups) > 1 and groups[-2][0] == groups[-1][0]:
            merge_the_last_two()
    while len(groups) > 1:
        merge_the_last_two()
    return groups[0][1]
