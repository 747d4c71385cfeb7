"""A pool of worker processes ends quickly when the code that uses it fails."""

import subprocess
import sys

import pytest

from tests.helpers import PATIENCE, write

CTRL_C_WHILE_SENDING = """
import multiprocessing, pathlib, sys, threading, time
from fourheroes.core.workers.processes import process_pool

def wait_for(name):
    while not pathlib.Path(name).exists():
        time.sleep(0.01)

def keep_the_parent_from_reading(future):
    # A callback runs in the thread that reads the results.
    pathlib.Path("parent-is-busy").touch()
    time.sleep(1)

def more_than_a_pipe_holds():
    # A bot's process leaves threads like this one in the worker.
    threading.Thread(target=time.sleep, args=[3600], daemon=True).start()
    wait_for("parent-is-busy")
    pathlib.Path("sending").touch()
    return bytes(2**20)

if __name__ == "__main__":
    try:
        with process_pool(3) as pool:
            pool.submit(wait_for, "start").add_done_callback(keep_the_parent_from_reading)
            pathlib.Path("start").touch()
            pool.submit(more_than_a_pipe_holds)
            for _ in range(int(sys.argv[1])):
                pool.submit(time.sleep, 3600)
            wait_for("sending")
            time.sleep(0.2)
            raise KeyboardInterrupt
    except KeyboardInterrupt:
        print("workers left:", len(multiprocessing.active_children()))
"""


CTRL_C_WHILE_FORKING = """
import multiprocessing, os, signal, time
from fourheroes.core.workers.processes import process_pool

multiprocessing.set_start_method("fork")
signal.signal(signal.SIGINT, signal.default_int_handler)
os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))
try:
    with process_pool(2) as pool:
        pool.submit(time.sleep, 3600).result()
except KeyboardInterrupt:
    print("workers left:", len(multiprocessing.active_children()))
"""


def assert_ends_cleanly(program, *arguments):
    command = [sys.executable, write("program.py", program), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.stdout == "workers left: 0\n"
    assert done.stderr == ""


@pytest.mark.parametrize("endless_tasks", [0, 1, 8])
def test_a_pool_ends_while_a_worker_is_in_the_middle_of_sending_a_result(endless_tasks):
    assert_ends_cleanly(CTRL_C_WHILE_SENDING, endless_tasks)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_ctrl_c_is_not_lost_while_the_workers_are_being_forked():
    assert_ends_cleanly(CTRL_C_WHILE_FORKING)
