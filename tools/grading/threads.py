"""Running programs side by side. Each thread spends its time waiting for a program, so the threads use all cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from fourheroes.tools.grading.program import Stopped
from fourheroes.tools.stopping import uninterrupted

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int, stop: Callable[[], object]
) -> Iterator[Result]:
    """Yield the result for each item, in order. Items are taken only a little ahead of the work.

    On Ctrl-C this calls `stop`, which must end the work quickly. It then yields the results that there still are, and
    raises the KeyboardInterrupt. On any other error it leaves the work that has begun to finish.
    """
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for item in items:
                waiting.append(pool.submit(work, item))
                while waiting and (waiting[0].done() or len(waiting) > 4 * jobs):
                    yield _take_first(waiting)
            while waiting:
                yield _take_first(waiting)
        except BaseException as error:
            with suppress(KeyboardInterrupt), uninterrupted():
                if isinstance(error, KeyboardInterrupt | GeneratorExit):
                    stop()
                pool.shutdown(cancel_futures=True)
            if isinstance(error, KeyboardInterrupt):
                for future in waiting:
                    if not future.cancelled() and not isinstance(future.exception(), Stopped):
                        yield future.result()
            raise


def _take_first(waiting: deque[Future[Result]]) -> Result:
    result = waiting[0].result()
    waiting.popleft()
    return result
