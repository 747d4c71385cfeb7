"""Playing the matches of a study or a tournament in this process, in a process pool, or on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager

from fourheroes.core import InputError
from fourheroes.core.extras import needing_extra
from fourheroes.core.workers.processes import WorkLost, local_cores, process_pool
from fourheroes.tools.simulation.setting import Batch, Sum

BATCH_SECONDS = 0.3
"""The target time of a batch: long enough to hide the cost of sending it, and short enough that Ctrl-C loses little."""

CONNECT_SECONDS = 5
WORKER_SECONDS = 30

CHECK_SECONDS = 1
"""How often to check on the workers. Dask never ends a batch whose result is lost on its way from the scheduler."""


def play_seeds(
    play: Callable[[range], Batch[Sum]],
    seeds: int,
    on_batch: Callable[[Batch[Sum]], object],
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Play the seeds 0 to `seeds - 1`, and pass each finished batch to `on_batch`. Only a few are pending at a time."""
    jobs = min(jobs or local_cores(), seeds)
    workers = _cluster(scheduler) if scheduler else _this_machine(jobs)
    with workers as (executor, capacity):
        running: set[Future[Batch[Sum]]] = set()
        start, size = 0, 1
        while running or start < seeds:
            most = capacity()
            while start < seeds and len(running) < most:
                stop = min(seeds, start + size)
                running.add(executor.submit(play, range(start, stop)))
                start = stop
            done, running = wait(running, CHECK_SECONDS, return_when=FIRST_COMPLETED)
            for future in done:
                batch = future.result()
                on_batch(batch)
                size = max(1, min(4 * size, int(BATCH_SECONDS / batch.seconds_per_seed)))


Workers = Iterator[tuple[Executor, Callable[[], int]]]
"""An executor, and a function that returns how many batches to keep pending. It raises if the workers are lost."""


class _Immediate(Executor):
    def submit(self, play: Callable[..., Sum], /, *arguments: object) -> Future[Sum]:  # type: ignore[override]
        future: Future[Sum] = Future()
        future.set_result(play(*arguments))
        return future


@contextmanager
def _this_machine(jobs: int) -> Workers:
    if jobs > 1:
        with process_pool(jobs) as pool:
            yield pool, lambda: 2 * jobs
    else:
        yield _Immediate(), lambda: 1


@contextmanager
def _cluster(address: str) -> Workers:
    with needing_extra("cluster", "--scheduler", "Dask"):
        from distributed import Client
        from distributed.comm.core import CommClosedError
    # Dask logs tracebacks for failures that are reported here as short messages.
    for name in "distributed", "distributed.client", "tornado.application":
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError("no Dask scheduler answers, expected an address such as tcp://host:8786", address) from None

    def capacity() -> int:
        if client.status != "running":
            raise CommClosedError
        return 2 * max(1, sum(client.nthreads().values()))

    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise InputError(
                f"no worker has joined in {WORKER_SECONDS} s; start one with `dask worker`", address
            ) from None
        try:
            yield client.get_executor(pure=False), capacity
        except InputError:
            raise
        except Exception as error:
            if client.status != "running" or isinstance(error, CommClosedError):
                raise WorkLost("the scheduler has gone away", address) from None
            raise WorkLost(f"the cluster failed ({error!r:.200}); has each worker this fourheroes?", address) from None
