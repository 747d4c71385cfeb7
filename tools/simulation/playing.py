"""Playing all the seeds of a study or a tournament, and keeping their logs."""

from collections.abc import Callable, Generator
from contextlib import closing

from fourheroes.core.workers.idle import stop_idle
from fourheroes.core.workers.processes import WorkLost
from fourheroes.core.workers.stopping import uninterrupted
from fourheroes.tools.simulation.kept_logs import KeptLogs
from fourheroes.tools.simulation.setting import Batch, Sum

Batches = Generator[Batch[Sum], None, None]


def play_seeds(batches: Batches[Sum], add: Callable[[Sum], object], logs: KeptLogs | None) -> None:
    """Play the seeds, and pass the totals of each batch to `add`.

    After a KeyboardInterrupt or WorkLost, the totals and the kept logs cover the same seeds: the first ones.
    """
    try:
        with closing(batches):
            for batch in batches:
                with uninterrupted():
                    if logs is not None:
                        logs.write(batch.logs)
                    add(batch.totals)
    except Exception as error:
        if logs is not None and not isinstance(error, WorkLost):
            logs.discard()
        raise
    finally:
        stop_idle()
    if logs is not None:
        with uninterrupted():
            logs.replace_earlier()
