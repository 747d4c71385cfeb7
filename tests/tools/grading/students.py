"""The student's program with its planted bugs, as a command and inside the test's own process."""

import json
import runpy
import shlex
import sys
from functools import cache
from pathlib import Path
from unittest import mock

from fourheroes.core import load_game
from fourheroes.tools.grading.cases import Assignment
from fourheroes.tools.grading.program import Program, Run
from tests.helpers import cli

STUDENT = Path(__file__).with_name("student.py")
BUGS = [
    "bold-on-the-limit",
    "critical-every-second",
    "damage-truncated",
    "dead-visited",
    "deflect-uncapped",
    "effect-death-reported",
    "fixed-modifier-changes",
    "hp-above-max",
    "ignite-a-round-too-long",
    "level-up-revives",
    "negative-xp",
    "no-execution",
    "no-xp-after-mutual-kill",
    "paralysis-a-round-too-short",
    "rows-and-columns-swapped",
    "strategy-while-held",
    "wrong-angel-hp",
    "wrong-angel-modifier",
    "wrong-race-modifier",
]
ARENA = Assignment.of(load_game("arena"))
_draw = Assignment.drawn


def student(quirks, files="{input} {output}"):
    return f"{shlex.join([sys.executable, '-I', '-S', str(STUDENT), quirks])} {files}"


def python(code, files=""):
    return f"{shlex.join([sys.executable, '-I', '-S', '-c', code])} {files}"


@cache
def loaded(quirks):
    """Return the names that the student's program defines, with these quirks."""
    with mock.patch.object(sys, "argv", [STUDENT.name, quirks]):
        return runpy.run_path(str(STUDENT))


def run_of(quirks, scenario):
    try:
        return Run(loaded(quirks)["output_for"](scenario))
    except Exception as error:
        return Run("", "crash", repr(error))


def is_wrong(quirks, scenario, expected):
    return run_of(quirks, scenario).output != expected


@cache
def random_case(number):
    """Return one of the random scenarios of seed 1. Many tests use the same ones, which are slow to draw."""
    return _draw(ARENA, "1", number)


def graded(program, *arguments):
    result = cli("grade", "arena", *arguments, "--program", program, "--json")
    report = json.loads(result.out)
    assert result.code == (1 if report["failed"] else 0)
    return report


def graded_in_this_process(quirks, *arguments):
    """Grade on 100 scenarios of seed 1, without starting a Python for each run, which thousands cannot afford."""
    with (
        mock.patch.object(Program, "run", lambda program, scenario, size: run_of(quirks, scenario)),
        mock.patch.object(Assignment, "drawn", lambda setting, seed, number: random_case(number)),
    ):
        return graded(student(quirks), "--seed", 1, "--jobs", 1, *arguments)
