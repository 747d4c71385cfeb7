"""Studies and tournaments in a pool of processes, and on a Dask cluster of the tests' own."""

import gzip
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from fourheroes.replays import project
from tests.helpers import ROOT, apart, cli, install_pig, ok, read, refused, spawn, write
from tests.tools.test_bot_processes import bot_with_neighbours, is_running, process_ids

BOTS = """\
import os
import signal


def timid(view, dice):
    return "hold" if view.pot >= dice.between(4, 12) else "roll"


def clumsy(view, dice):
    return "fly" if view.pot == 13 else timid(view, dice)


def doomed(view, dice):
    if os.path.exists("doom"):
        os.kill(os.getppid(), signal.SIGTERM)
    return timid(view, dice)
"""

ROLLS = """\
from dataclasses import dataclass, field

from fourheroes.projections import Projection
from fourheroes_pig import DieRolled


@dataclass
class Rolls:
    faces: list = field(default_factory=list)
    inverses: float = 0


rolls = Projection(Rolls, merge=lambda one, other: Rolls(one.faces + other.faces, one.inverses + other.inverses))


@rolls.on
def rolled(value, event: DieRolled):
    value.faces.append(event.face)
    value.inverses += 1 / event.face
"""
"""A projection whose value would show another order of the logs, or another grouping of a sum of floats."""

ENDLESS = "--matches", 1_000_000, "--seed", 1, "--keep-logs", "logs", "--json"


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def logs():
    return set(os.listdir("logs")) if Path("logs").exists() else set()


@contextmanager
def running_cluster(folder, size):
    """A cluster that has none of a test's files, and whose `hog` has a default goal of 10."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        install_pig()
        write("site/hog/numbers.toml", "goal = 10\nsides = 6\n")
    port, variables = free_port(), os.environ | {"PYTHONPATH": str(folder / "site")}
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:

        def dask(log, *words):
            local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
            with log.open("wb") as errors:
                command = [sys.executable, "-m", "dask", *words, *local]
                process = stack.enter_context(subprocess.Popen(command, cwd=folder, env=variables, stderr=errors))
            stack.callback(process.kill)
            return process

        scheduler = dask(folder / "scheduler.txt", "scheduler", "--port", str(port))
        worker_logs = [folder / f"worker-{number}.txt" for number in range(size)]
        workers = [dask(log, "worker", address, "--nthreads", "1", "--no-nanny") for log in worker_logs]
        wait_for(lambda: all(b"Registered to" in read(log) for log in worker_logs))
        yield Cluster(address, scheduler, workers)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster"), 2) as running:
        yield running


@contextmanager
def under_way(*arguments):
    with spawn(*arguments) as process:
        try:
            wait_for(lambda: len(logs()) > 5)
            yield process
        finally:
            process.kill()


def the_one_message(process):
    """Check that a study ends early with the results so far, and return what it says of that."""
    out, err = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in err) == (2, False), err
    assert json.loads(out)["matches"] == len(logs()) > 0
    opening, message, closing = err.splitlines()
    assert opening.startswith("seed 1.")
    assert closing.startswith("To repeat it:")
    assert f"These are the results of {len(logs()):,} of 1,000,000 seeds." in message
    return message


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "simulate pig --players Mine=bots.py:timid,greedy",
        "simulate pig --players Mine=bots.py:timid,greedy --against short.toml",
        "tournament pig --players Mine=bots.py:timid,Clumsy=bots.py:clumsy,greedy",
    ],
)
def test_one_process_and_two_and_a_cluster_give_the_same_figures(cluster, command):
    write("bots.py", BOTS)
    write("short.toml", "goal = 20")
    arguments = *command.split(), "--seed", 1, "--matches", 20, "--json"
    expected = ok(*arguments, "--jobs", 1)
    assert ok(*arguments, "--jobs", 2) == expected
    assert ok(*arguments, "--scheduler", cluster.address) == expected
    assert bool(re.search(r'"forfeits":[1-9]', expected)) == ("clumsy" in command)


def test_one_process_and_two_and_a_cluster_give_the_same_projection(cluster):
    write("rolls.py", ROLLS)
    ok("simulate", "pig", "--matches", 40, "--seed", 1, "--keep-logs", "logs")
    write("logs/pig-1-7.jsonl", gzip.compress(read("logs/pig-1-7.jsonl") + b'{"type":"Comm'))
    arguments = "project", "rolls.py:rolls", "logs", "--json"
    expected = cli(*arguments, "--jobs", 1)
    assert len(json.loads(expected.out)["value"]["faces"]) > 40
    assert expected.err.startswith("logs/pig-1-7.jsonl:")
    assert cli(*arguments, "--jobs", 2) == expected
    assert cli(*arguments, "--scheduler", cluster.address) == expected

    write("logs/pig-1-9.jsonl", read("logs/pig-1-9.jsonl").replace(b'"face":2', b'"face":3'))
    assert "\nlogs/pig-1-9.jsonl:" in refused(*arguments, "--scheduler", cluster.address)


@pytest.mark.parametrize("file", ["variants/grenadier.py", "pig/fourheroes_pig/__init__.py"])
def test_a_game_file_and_its_numbers_reach_a_cluster_that_does_not_have_them(cluster, file):
    shutil.copytree((ROOT / "examples" / file).parent, "mine")
    game = f"mine/{Path(file).name}"
    arguments = "simulate", game, "--matches", 6, "--seed", 1, "--json"
    expected = ok(*arguments, "--jobs", 1, "--keep-logs", "logs")
    assert ok(*arguments, "--jobs", 2) == expected
    assert ok(*arguments, "--scheduler", cluster.address) == expected


def test_a_cluster_gets_a_projection_that_is_no_module(cluster):
    ok("simulate", "pig", "--matches", 3, "--seed", 1, "--keep-logs", "logs")
    code = {"__name__": "__main__"}
    exec(ROLLS, code)
    here = project(code["rolls"], "logs", jobs=1)
    assert project(code["rolls"], "logs", scheduler=cluster.address) == here


def test_a_worker_with_other_default_numbers_gives_the_same_figures(cluster):
    install_pig()
    arguments = "simulate", "hog", "--seed", 1, "--matches", 10, "--json"
    here, there = apart(*arguments, "--jobs", 1), apart(*arguments, "--scheduler", cluster.address)
    assert (there.code, there.out) == (0, here.out), there


def test_a_worker_with_another_version_of_the_rules_is_refused(cluster):
    install_pig("Rules(begin", "Rules(version=2, begin")
    code, out, err = apart("simulate", "hog", "--seed", 1, "--scheduler", cluster.address)
    assert (code, out) == (2, ""), err
    assert err.splitlines()[1:] == ["a worker has rules 1 of hog, expected 2; install the same hog on every machine"]


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_figures_even_when_a_worker_is_killed(cluster):
    deck = write("deck.toml", "[deck]\nJab = 6\nLunge = 6\nBuckler = 3")
    arguments = "simulate", "cards", deck, "--seed", 1, "--matches", 1500, "--json"
    expected = ok(*arguments, "--jobs", 1)
    assert ok(*arguments, "--scheduler", cluster.address) == expected
    with under_way(*arguments, "--scheduler", cluster.address, "--keep-logs", "logs") as process:
        wait_for(lambda: len(logs()) > 30)
        cluster.workers[0].kill()
        assert len(logs()) < 1500
        assert process.communicate(timeout=120)[0] == expected


@pytest.mark.slow
def test_a_killed_scheduler_leaves_one_message_and_the_results_so_far(tmp_path_factory):
    with (
        running_cluster(tmp_path_factory.mktemp("cluster"), 1) as doomed,
        under_way("simulate", "pig", *ENDLESS, "--scheduler", doomed.address) as process,
    ):
        doomed.scheduler.kill()
        assert "the scheduler has gone away" in the_one_message(process)


def test_a_killed_local_worker_leaves_one_message_and_the_results_so_far():
    write("bots.py", BOTS)
    with under_way("simulate", "pig", *ENDLESS, "--players", "bots.py:doomed,greedy", "--jobs", 2) as process:
        # The workers cannot get this far before the study has received its first results.
        wait_for(lambda: len(logs()) > 40)
        write("doom", "")
        assert "a worker process was killed" in the_one_message(process)


def test_an_unreachable_scheduler_and_a_missing_extra_get_a_message(monkeypatch):
    monkeypatch.setattr("fourheroes.core.workers.runners.CONNECT_SECONDS", 0.5)
    address = f"tcp://127.0.0.1:{free_port()}"
    assert "no Dask scheduler answers" in refused("simulate", "pig", "--scheduler", address)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "extra [cluster]" in refused("simulate", "pig", "--scheduler", address)


@pytest.mark.parametrize(("platform", "size"), [("win32", 61), ("linux", 100)])
def test_a_pool_stays_within_the_limit_on_windows(monkeypatch, platform, size):
    sizes = []

    def pool(jobs):
        sizes.append(jobs)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr("fourheroes.core.workers.processes.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("fourheroes.core.workers.processes._Pool", pool)
    assert json.loads(ok("simulate", "pig", "--matches", 100, "--jobs", 100, "--json"))["matches"] == 100
    assert sizes == [size]


@pytest.mark.parametrize(
    ("command", "more", "new"),
    [
        ("simulate pig", "--against short.toml", {"pig-1-0.jsonl"}),
        ("tournament pig --players greedy,random", "", {"pig-1-0-1v2.jsonl", "pig-1-0-2v1.jsonl"}),
    ],
)
def test_a_smaller_study_replaces_all_the_old_logs_but_only_with_force(command, more, new):
    write("short.toml", "goal = 20")
    arguments = *command.split(), "--seed", 1, "--jobs", 1, "--keep-logs", "logs"
    ok(*arguments, *more.split(), "--matches", 3)
    others = {"notes.txt", "pig-11-0.jsonl", "pig-1-2-0.jsonl", "cards-1-0.jsonl", "pig-1-0.jsonl.bak"}
    for name in others:
        write(f"logs/{name}", "mine")
    for name in new:
        Path("logs", name).unlink()
    before = {name: read(f"logs/{name}") for name in logs()}
    assert "--force" in refused(*arguments, "--matches", 1)
    assert {name: read(f"logs/{name}") for name in logs()} == before
    ok(*arguments, "--matches", 1, "--force")
    assert logs() == others | new
    assert {read(f"logs/{name}") for name in others} == {b"mine"}


@pytest.mark.slow
def test_faulty_bots_forfeit_the_same_matches_in_one_process_in_two_and_on_a_cluster(cluster):
    late = write("late.py", "def move(view, dice):\n    while len(view.free) < 8: pass\n    return view.free[0]")
    dying = write(
        "dying.py", "import os\ndef move(view, dice): return view.free[0] if len(view.free) % 2 else os._exit(3)"
    )
    players = f"Late={late}:move,Dying={dying}:move,Parts={bot_with_neighbours()}"
    command = "tournament", "tictactoe", "--players", players, "--matches", 4, "--seed", 1, "--move-time", 0.5, "--json"
    one, two, spread = (
        ok(*command, *where) for where in (["--jobs", 1], ["--jobs", 2], ["--scheduler", cluster.address])
    )
    assert one == two == spread
    # Late fails at its second move, and Dying at its first in seat 2. So only Late in seat 1 survives Dying.
    forfeits = {each["name"]: each["forfeits"] for each in json.loads(one)["ratings"]}
    assert forfeits == {"Late": 6, "Dying": 4, "Parts": 0}


@pytest.mark.slow
def test_ctrl_c_stops_the_bots_that_are_thinking_on_a_cluster(cluster):
    note = f"print(os.getpid(), file=open({os.path.abspath('pids')!r}, 'a'), flush=True)"
    write("bot.py", f"import os\ndef move(view, dice):\n    {note}\n    while True: pass")
    players = "--players", "bot.py:move,random", "--move-time", 0
    with spawn("tournament", "tictactoe", *players, "--scheduler", cluster.address) as command:
        wait_for(process_ids)
        command.send_signal(signal.SIGINT)
        command.communicate(timeout=60)
    ok("tournament", "tictactoe", "--players", "random,random", "--matches", 8, "--scheduler", cluster.address)
    wait_for(lambda: not any(map(is_running, process_ids())))
