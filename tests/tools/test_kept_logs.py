"""`--keep-logs`: earlier logs stay until a run has succeeded, and the logs are those of the report."""

import json
import os
import signal
import sys
from pathlib import Path
from unittest import mock

import pytest

from tests.helpers import cli, ok, refused, write

STUDY = ("simulate", "pig", "--seed", 1, "--jobs", 1, "--keep-logs", "logs")
LATE_FAILURE = """
from itertools import count
calls = count()
def move(view, dice):
    assert next(calls) < 300
    return "hold" if view.pot > 10 else "roll"
"""


def files_in(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


@pytest.fixture
def earlier():
    ok(*STUDY, "--matches", 5)
    return files_in("logs")


@pytest.fixture
def ctrl_c_at_the_fourth_log(monkeypatch):
    """The first batch has one seed and the second has several, so this comes in the middle of a batch."""
    real_replace, renamed = os.replace, []

    def replace(source, target):
        real_replace(source, target)
        renamed.append(target)
        if len(renamed) == 4:
            signal.raise_signal(signal.SIGINT)

    return lambda: monkeypatch.setattr(os, "replace", replace)


def test_earlier_logs_stay_if_a_bot_fails(earlier):
    write("late.py", LATE_FAILURE)
    assert "late.py:5" in refused(*STUDY, "--force", "--players", "late.py:move,greedy")
    assert files_in("logs") == earlier


def test_earlier_logs_stay_if_dask_is_missing(earlier):
    with mock.patch.dict(sys.modules, distributed=None):
        message = refused("simulate", "pig", "--seed", 1, "--keep-logs", "logs", "--force", "--scheduler", "unused")
    assert "needs Dask" in message
    assert files_in("logs") == earlier


def test_earlier_logs_stay_after_ctrl_c_and_the_new_ones_are_beside_them(earlier, ctrl_c_at_the_fourth_log):
    ctrl_c_at_the_fourth_log()
    code, out, notes = cli(*STUDY, "--force", "--players", "random,random", "--json")
    assert code == 130
    assert files_in("logs").items() >= earlier.items()
    assert f"Those of this run are in {Path('logs', 'unfinished')}." in notes
    assert len(os.listdir("logs/unfinished")) == json.loads(out)["played"]


def test_a_run_that_succeeds_replaces_all_the_earlier_logs_and_no_other_file(earlier):
    write("logs/notes.txt", "mine")
    ok(*STUDY, "--force", "--players", "random,random", "--matches", 2)
    now = files_in("logs")
    assert sorted(now) == ["notes.txt", "pig-1-0.jsonl", "pig-1-1.jsonl"]
    assert b'["random","random"]' in now["pig-1-0.jsonl"]


def test_a_file_that_only_has_the_name_of_a_log_is_not_removed():
    os.mkdir("logs")
    write("logs/pig-1-77.jsonl", '{"my": "data"}\n')
    assert "it is no log" in refused(*STUDY, "--force", "--matches", 2)
    assert os.listdir("logs") == ["pig-1-77.jsonl"]


@pytest.mark.parametrize("command", [["simulate"], ["tournament", "--players", "random,greedy"]])
def test_after_ctrl_c_the_report_is_of_the_matches_whose_logs_are_kept(command, ctrl_c_at_the_fourth_log):
    ctrl_c_at_the_fourth_log()
    code, out, _ = cli(*command, "pig", "--jobs", 1, "--keep-logs", "logs", "--json")
    assert code == 130
    assert json.loads(out)["played"] == len(os.listdir("logs"))
