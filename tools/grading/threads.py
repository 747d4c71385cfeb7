"""Running programs in parallel. Each thread only waits for a child process, so threads are enough to use all cores."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TypeVar

from fourheroes.core.workers.stopping import uninterrupted
from fourheroes.tools.grading.program import Stopped

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int, stop: Callable[[], object]
) -> Iterator[tuple[int, Result]]:
    """Yield each item's index and result as soon as it is ready, so that one slow item does not delay the others.

    Only a few items are read ahead of the work. On Ctrl-C this calls `stop`, which must end the work quickly. It then
    yields the remaining finished results, and raises the KeyboardInterrupt. On any other error it lets the work that
    has started finish.
    """
    pending: dict[Future[Result], int] = {}
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for index, item in enumerate(items):
                pending[pool.submit(work, item)] = index
                yield from _take_finished(pending, timeout=None if len(pending) > 2 * jobs else 0)
            while pending:
                yield from _take_finished(pending, timeout=None)
        except BaseException as error:
            with suppress(KeyboardInterrupt), uninterrupted():
                if isinstance(error, KeyboardInterrupt | GeneratorExit):
                    stop()
                pool.shutdown(cancel_futures=True)
            if isinstance(error, KeyboardInterrupt):
                for future, index in pending.items():
                    if not future.cancelled() and not isinstance(future.exception(), Stopped):
                        yield index, future.result()
            raise


def _take_finished(pending: dict[Future[Result], int], timeout: float | None) -> Iterator[tuple[int, Result]]:
    for future in wait(pending, timeout, FIRST_COMPLETED).done:
        result = future.result()
        yield pending.pop(future), result
