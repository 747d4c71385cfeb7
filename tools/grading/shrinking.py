"""Finding a small scenario on which a program still fails, in a bounded number of runs."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from fourheroes.core import Source
from fourheroes.tools.grading.cases import WRONG, Case, Result, Setting, judge
from fourheroes.tools.grading.program import Program

MOST_RUNS = 150
MOST_TIMEOUTS = 6
"""Each of these takes the whole time limit."""


class Shrunk(NamedTuple):
    result: Result
    runs: int


class _OutOfRuns(Exception):
    pass


def shrink(setting: Setting, program: Program, failure: Result, on_run: Callable[[int], object]) -> Shrunk:
    """Return the smallest scenario found that fails in the same way, or with a wrong output, which says more.

    None that has an open point is tried.
    """
    best, runs, timeouts = failure, 0, 0
    tried: set[str] = set()

    def still_fails(text: str) -> list[int] | None:
        nonlocal best, runs, timeouts
        if runs == MOST_RUNS or timeouts == MOST_TIMEOUTS:
            raise _OutOfRuns
        if text in tried:
            return None
        tried.add(text)
        case = Case(setting, Source(failure.source.name, text))
        if case.open_points:
            return None
        result = judge(case, program.run(case.text, len(case.expected)))
        runs += 1
        on_run(runs)
        if result.verdict == "timeout":
            timeouts += 1
        if result.verdict not in (best.verdict, WRONG):
            return None
        best = result
        return list(result.suspects)

    # Ctrl-C leaves the smallest so far.
    with suppress(_OutOfRuns, KeyboardInterrupt):
        setting.exercise.shrink(Case(setting, failure.source).request, list(failure.suspects), still_fails)
    return Shrunk(best, runs)
