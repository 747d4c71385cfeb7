"""Running work in this process, in a process pool, or on a Dask cluster, with the results in the order of the input."""

import logging
import os
import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import attrs
import cloudpickle

from fourheroes.core.errors import InputError
from fourheroes.core.extras import needing_extra
from fourheroes.core.workers.idle import stop_idle
from fourheroes.core.workers.processes import WorkLost, local_cores, process_pool
from fourheroes.core.workers.stopping import abandon, work_for

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH_SECONDS = 0.3
"""The target time of a batch: long enough to hide the cost of sending it, and short enough that Ctrl-C loses little."""

MOST_ITEMS_MAPPED = 64
"""The largest batch of `Runner.map`. Its items and results may be large, and a batch holds them all in memory."""

CONNECT_SECONDS = 5
WORKER_SECONDS = 30

CHECK_SECONDS = 1
"""How often to check on the workers. Dask never ends a batch whose result is lost on its way from the scheduler."""


@attrs.frozen
class Runner:
    """Where work is done: in `jobs` processes, by default one for each core, or on the Dask cluster at `scheduler`.

    Its methods are generators. Close one that you do not finish, so that its workers stop.
    """

    jobs: int | None = None
    scheduler: str | None = None

    def __attrs_post_init__(self) -> None:
        if self.jobs is not None and self.scheduler:
            raise InputError("choose {}, not both").naming("jobs or scheduler", "--jobs or --scheduler")
        if self.jobs is not None and (type(self.jobs) is not int or self.jobs < 1):
            raise InputError(f"jobs is {self.jobs!r}, expected a number of processes, 1 or more")

    def map(self, work: Callable[[Item], Result], items: Iterable[Item], count: int) -> Generator[Result, None, None]:
        """Yield the result for each of `count` items."""
        with closing(self.batches(partial(_for_each, work), items, count, MOST_ITEMS_MAPPED)) as batches:
            for results in batches:
                yield from results

    def batches(
        self, work: Callable[[Sequence[Item]], Result], items: Iterable[Item], count: int, largest: int = 1_000_000
    ) -> Generator[Result, None, None]:
        """Split `count` items into batches, and yield the result for each batch. Only a few are pending at a time."""
        jobs, cutter = min(self.jobs or local_cores(), count), _BatchCutter(iter(items), count, largest)
        if jobs <= 1 and not self.scheduler:
            while cutter.remaining:
                result, seconds_per_item = _timed(work, cutter.next_batch())
                cutter.adapt(seconds_per_item)
                yield result
            return
        packed_work, run = _packed(work, "the work"), os.urandom(8).hex()
        with _cluster(self.scheduler, run) if self.scheduler else _this_machine(jobs) as (executor, capacity):
            pending: deque[Future[bytes]] = deque()
            while pending or cutter.remaining:
                most, running = capacity(), [future for future in pending if not future.done()]
                # Finished batches wait for the earlier ones. Leave room for them, so that one slow batch stops nobody.
                while cutter.remaining and len(running) < most and len(pending) < 4 * most:
                    running.append(executor.submit(_run_packed, run, packed_work, cutter.next_batch(shared_by=most)))
                    pending.append(running[-1])
                if not pending[0].done():
                    wait(running, CHECK_SECONDS, return_when=FIRST_COMPLETED)
                while pending and pending[0].done():
                    result, seconds_per_item = pickle.loads(pending.popleft().result())
                    cutter.adapt(seconds_per_item)
                    yield result


@attrs.define
class _BatchCutter:
    """The items that are not yet given out, and the size of batch that takes about BATCH_SECONDS."""

    items: Iterator[Any]
    remaining: int
    largest: int
    size: int = 1

    def next_batch(self, shared_by: int = 1) -> list[Any]:
        # The last batches are smaller, so that all the workers finish together.
        size = max(1, min(self.size, self.remaining // shared_by))
        self.remaining -= size
        return list(islice(self.items, size))

    def adapt(self, seconds_per_item: float) -> None:
        self.size = max(1, min(4 * self.size, self.largest, int(BATCH_SECONDS / max(seconds_per_item, 1e-9))))


def _for_each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [work(item) for item in items]


def _timed(work: Callable[[Sequence[Item]], Result], batch: Sequence[Item]) -> tuple[Result, float]:
    started = time.perf_counter()
    return work(batch), (time.perf_counter() - started) / len(batch)


def _packed(thing: object, what: str) -> bytes:
    """Serialize something for another process. Unlike pickle, cloudpickle takes lambdas and a notebook's functions."""
    try:
        return bytes(cloudpickle.dumps(thing))
    except (pickle.PicklingError, TypeError) as error:
        problem = f"{what} cannot be sent to another process ({error}); with {{}} it stays in this one"
        raise InputError(problem).naming("jobs=1", "--jobs 1") from error


def _run_packed(run: str, packed_work: bytes, batch: Sequence[object]) -> bytes:
    work_for(run)
    return _packed(_timed(pickle.loads(packed_work), batch), "a result")


def _end_run(run: str) -> None:
    """On a cluster's worker, stop the bots' processes: those that are still thinking, and those that are idle."""
    abandon(run)
    stop_idle()


Workers = Iterator[tuple[Executor, Callable[[], int]]]
"""An executor, and a function that returns how many batches to keep running. It raises if the workers are lost."""


@contextmanager
def _this_machine(jobs: int) -> Workers:
    with process_pool(jobs) as pool:
        yield pool, lambda: 2 * jobs


@contextmanager
def _cluster(address: str, run: str) -> Workers:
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
            raise WorkLost(
                f"the cluster failed ({error!r:.200}); has each worker this fourheroes, and your modules?",
                address,
            ) from None
        finally:
            if client.status == "running":
                with suppress(Exception):
                    client.run(_end_run, run, on_error="ignore")
