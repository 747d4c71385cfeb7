"""Measuring whole processes, and holding a figure to its target."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool = True


def at_least(what: str, value: float, target: float, form: str, detail: str = "") -> Row:
    return Row(what, _figure(value, form, detail), f"at least {form.format(target)}", value >= target)


def at_most(what: str, value: float, target: float, form: str, detail: str = "") -> Row:
    return Row(what, _figure(value, form, detail), f"at most {form.format(target)}", value <= target)


def _figure(value: float, form: str, detail: str) -> str:
    return f"{form.format(value)} ({detail})" if detail else form.format(value)


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


# A child's peak memory counts from its parent's, so a tiny process starts the one to be measured.
_LAUNCHER = """
import os, sys, time
started, quiet = time.perf_counter(), [(os.POSIX_SPAWN_OPEN, out, os.devnull, os.O_WRONLY, 0) for out in (1, 2)]
child = os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, peak / 1e6, os.waitstatus_to_exitcode(status))
"""


def python(*arguments: object, repeats: int = 1, exit_code: int = 0) -> Cost:
    """Return the cost of the least costly of some runs of a Python process."""
    command = [sys.executable, "-c", _LAUNCHER, *map(str, arguments)]
    costs = []
    for _ in range(repeats):
        cpu, wall, megabytes, code = map(float, subprocess.check_output(command).split())
        if code != exit_code:
            raise subprocess.CalledProcessError(int(code), command[3:])
        costs.append(Cost(cpu, wall, megabytes))
    return min(costs)


def fourheroes(*arguments: object, repeats: int = 1, exit_code: int = 0) -> Cost:
    return python("-m", "fourheroes.tools", *arguments, repeats=repeats, exit_code=exit_code)


def scenario(folder: Path, size: int, heroes: int, rounds: int, angels: int) -> Path:
    path, sizes = folder / f"{heroes}x{rounds}.txt", ("--size", size, "--heroes", heroes, "--rounds", rounds)
    fourheroes("new", "arena", *sizes, "--angels", angels, "--seed", 1, "-o", path, "--force")
    return path


def recorded(scenario: Path, repeats: int = 1) -> tuple[Path, Cost]:
    log = scenario.with_suffix(".jsonl")
    return log, fourheroes("run", "arena", scenario, "--log", log, "--force", repeats=repeats)
