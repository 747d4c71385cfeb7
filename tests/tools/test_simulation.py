import csv
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from fourheroes.replays import Log
from fourheroes.tools.simulation import Rate
from tests.helpers import GAMES, cli, ok, read, refused, short_run, spawn, write


def study(*arguments):
    return json.loads(ok("simulate", *arguments, "--json"))


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def test_the_interval_is_wilsons():
    """By hand: (0.5 + 0.0192 ± 1.96 × √(0.0025 + 0.000096)) / 1.0384, and 3.8415 / 13.8415."""
    assert Rate(50, 100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Rate(0, 10).interval == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("name", [*GAMES, "pig"])
def test_one_process_and_two_give_the_same_figures_and_they_are_those_of_the_logs(name):
    arguments = *short_run(name), "--matches", 12
    figures = study(*arguments, "--jobs", 1)
    assert study(*arguments, "--jobs", 2, "--keep-logs", "logs") == figures
    ends = [Log(path).at().step for path in Path("logs").iterdir()]
    assert (figures["matches"], len(ends), figures["lengths"]["longest"]) == (12, 12, max(end.number for end in ends))
    if name == "arena":
        assert (figures["wins"], sum(row["trials"] for row in figures["tables"]["survival by class"])) == ([], 144)
    elif name == "party":
        won = sum(end.ending.won for end in ends)
        assert figures["wins"] == [won, 12 - won]
    else:
        winners = [end.ending.winner for end in ends]
        assert [*figures["wins"], figures["draws"]] == [winners.count(seat) for seat in (1, 2, None)]


def test_the_printed_command_gives_any_match_of_a_study():
    arguments = "simulate", "party", "--level", 3, "--matches", 3, "--seed", 8, "--keep-logs", "logs"
    ok(*cli(*arguments).err.split("fourheroes ")[1].replace("8-N", "8-2").split())
    assert read("match.jsonl") == read("logs/party-8-2.jsonl")
    assert "--force" in refused(*arguments)


def test_against_plays_the_same_seeds_under_both_sets_of_numbers():
    arguments, rules = ("pig", "--seed", 1, "--matches", 30), write("r", "goal = 10")
    both = study(*arguments, "--against", rules)
    assert both.pop("against").items() <= study(*arguments, "--rules", rules).items()
    assert both == study(*arguments)
    assert "r:1: goal is 0" in refused("simulate", *arguments, "--against", write("r", "goal = 0"))


def test_names_stay_text_in_the_spreadsheet_and_the_report():
    name = "=cmd<img src=x>"
    deck = write("d", f'cards."{name}" = {{ type = "attack", cost = 0, effects = ["attack 9"] }}\ndeck."{name}" = 10')
    ok("simulate", "cards", deck, "--matches", 4, "--csv", "out.csv", "--html", "out.html")
    rows = list(csv.DictReader(read("out.csv").decode().splitlines()))
    assert [(row["row"], row["successes"], row["trials"]) for row in rows if "card" in row["table"]] == [
        ("'" + name, "4", "8")
    ]
    assert b"<img" not in read("out.html")
    assert b"&lt;img" in read("out.html")


def test_ctrl_c_prints_the_results_so_far_and_leaves_no_process():
    arguments = "simulate", "pig", "--matches", 10**8, "--jobs", 2, "--json", "--keep-logs", "logs"
    with spawn(*arguments, start_new_session=True) as process:
        wait_for(lambda: Path("logs").exists() and len(os.listdir("logs")) > 20)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, "Traceback" in err, "Stopped after" in err) == (130, False, True)
    assert json.loads(out)["matches"] == sum(json.loads(out)["wins"]) > 0
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_a_dask_cluster_gives_the_same_figures_even_when_a_worker_is_killed():
    port, deck = free_port(), write("deck.toml", "[deck]\nJab = 6\nLunge = 6\nBuckler = 3")
    address, arguments = f"tcp://127.0.0.1:{port}", ("cards", deck, "--seed", 1, "--matches", 1500, "--json")
    Path("elsewhere").mkdir()
    with ExitStack() as stack:

        def dask(*words):
            command = [
                sys.executable,
                "-m",
                "dask",
                *words,
                "--host",
                "127.0.0.1",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            process = stack.enter_context(subprocess.Popen(command, cwd="elsewhere", stderr=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", str(port))
        workers = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        for worker in workers:
            assert any("Registered to" in line for line in worker.stderr)
        expected = ok("simulate", *arguments, "--jobs", 1)
        assert ok("simulate", *arguments, "--scheduler", address) == expected
        with spawn("simulate", *arguments, "--scheduler", address, "--keep-logs", "logs") as process:
            wait_for(lambda: Path("logs").exists() and len(os.listdir("logs")) > 30)
            workers[0].kill()
            assert len(os.listdir("logs")) < 1500
            assert process.communicate()[0] == expected


def test_an_unreachable_scheduler_and_a_missing_extra_get_a_message(monkeypatch):
    monkeypatch.setattr("fourheroes.tools.simulation.runners.CONNECT_SECONDS", 0.5)
    address = f"tcp://127.0.0.1:{free_port()}"
    assert "no Dask scheduler answers" in refused("simulate", "pig", "--scheduler", address)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "extra [cluster]" in refused("simulate", "pig", "--scheduler", address)
