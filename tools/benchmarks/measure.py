"""Measuring whole processes, and holding a figure to its target."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool = True


def at_least(what: str, value: float, target: float, form: str, detail: str = "") -> Row:
    return Row(
        what, form.format(value) + f" ({detail})" * bool(detail), f"at least {form.format(target)}", value >= target
    )


def at_most(what: str, value: float, target: float, form: str, detail: str = "") -> Row:
    return Row(
        what, form.format(value) + f" ({detail})" * bool(detail), f"at most {form.format(target)}", value <= target
    )


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def python(*arguments: object, repeats: int = 1) -> Cost:
    """The least costly of some runs of a Python process."""
    costs = []
    for _ in range(repeats):
        started, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            _pid, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{command} failed")
        # The peak is in bytes on macOS, and in kibibytes elsewhere.
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        costs.append(Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, peak / 1e6))
    return min(costs)


def fourheroes(*arguments: object, repeats: int = 1) -> Cost:
    return python("-m", "fourheroes.tools", *arguments, repeats=repeats)


def scenario(folder: Path, size: int, heroes: int, rounds: int, angels: int) -> Path:
    path, sizes = folder / f"{heroes}x{rounds}.txt", ("--size", size, "--heroes", heroes, "--rounds", rounds)
    fourheroes("new", "arena", *sizes, "--angels", angels, "--seed", 1, "-o", path, "--force")
    return path


def recorded(scenario: Path, repeats: int = 1) -> tuple[Path, Cost]:
    log = scenario.with_suffix(".jsonl")
    return log, fourheroes("run", "arena", scenario, "--log", log, "--force", repeats=repeats)
