"""The worker processes of `serve`."""

import multiprocessing
import os
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing

import pytest

from fourheroes.tools.hosting.lobby import workers as module
from fourheroes.tools.hosting.lobby.workers import Workers
from tests.helpers import PATIENCE, wait_until

WORK_FOR_EVER = "import os, time; open(f'{os.getpid()}.started', 'w').close(); time.sleep(3600)"


def test_quick_work_does_not_wait_for_slow_work_and_closing_stops_all_of_it(monkeypatch):
    monkeypatch.setattr(module, "local_cores", lambda: 1)
    others = set(multiprocessing.active_children())
    with ThreadPoolExecutor(4) as threads, closing(Workers()) as workers:
        slow = [threads.submit(workers.run, exec, WORK_FOR_EVER) for _ in range(3)]
        wait_until(lambda: len(os.listdir()) == 3)
        assert threads.submit(workers.run, abs, -2).result(PATIENCE) == 2
    assert [type(each.exception()) for each in slow] == [BrokenExecutor] * 3
    assert set(multiprocessing.active_children()) <= others


def test_work_goes_on_after_an_error_and_after_a_worker_has_died():
    with closing(Workers()) as workers:
        with pytest.raises(ValueError, match="seven"):
            workers.run(int, "seven")
        with pytest.raises(BrokenExecutor):
            workers.run(os._exit, 1)
        assert workers.run(int, "7") == 7


def test_a_worker_that_has_died_while_idle_is_replaced():
    with closing(Workers()) as workers:
        first = workers.run(os.getpid)
        (process,) = [each for each in multiprocessing.active_children() if each.pid == first]
        process.kill()
        process.join()
        assert workers.run(os.getpid) != first
