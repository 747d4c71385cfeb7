"""Playing all the seeds of a study or a tournament, and keeping their logs."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Protocol

from fourheroes.core.workers.processes import WorkLost
from fourheroes.core.workers.runners import Runner
from fourheroes.core.workers.stopping import uninterrupted
from fourheroes.tools.simulation.kept_logs import KeptLogs
from fourheroes.tools.simulation.setting import Batch, Sum


class Series(Protocol[Sum]):
    """A study or a tournament: a number of seeds, which can be played in any batches."""

    @property
    def seeds(self) -> int: ...

    def play(self, numbers: Sequence[int]) -> Batch[Sum]: ...

    def is_log_name(self, name: str) -> bool: ...


def play_seeds(series: Series[Sum], add: Callable[[Sum], object], runner: Runner, logs: KeptLogs | None) -> None:
    """Play the seeds, and pass the totals of each batch to `add`.

    After a KeyboardInterrupt or WorkLost, the totals and the kept logs cover the same seeds: the first ones.
    """
    try:
        with closing(runner.batches(series.play, range(series.seeds), series.seeds)) as batches:
            for batch in batches:
                with uninterrupted():
                    if logs is not None:
                        logs.write(batch.logs)
                    add(batch.totals)
    except Exception as error:
        if logs is not None and not isinstance(error, WorkLost):
            logs.discard()
        raise
    if logs is not None:
        with uninterrupted():
            logs.replace_earlier()
