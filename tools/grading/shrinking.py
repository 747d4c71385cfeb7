"""Finding a small scenario on which a program still fails for the same cause, in a bounded number of runs."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from fourheroes.core import Source
from fourheroes.tools.grading.cases import Assignment, Case
from fourheroes.tools.grading.grouping import Cause, CauseKind
from fourheroes.tools.grading.program import Program, Stopped
from fourheroes.tools.grading.results import Result, judge

MOST_RUNS = 150
MOST_TRIES = 1_000
"""This limit also counts the scenarios that are skipped because of their open points."""

MOST_TIMEOUTS = 6
"""Timeouts have their own limit, because each one takes the whole time that a run is allowed."""


class Example(NamedTuple):
    """The failure that is shown as the example of a group."""

    result: Result
    runs: int = 0
    """How many more runs it took to shrink it."""


class _OutOfRuns(Exception):
    pass


def shrink(
    assignment: Assignment, program: Program, failure: Result, cause: Cause, on_run: Callable[[], object]
) -> Example:
    """Return the smallest scenario found that shows this cause and has no open point; or else the failure as it is.

    A user's own scenario may have many open points. The search then passes through smaller ones that still have some.
    For a failure after an open point, any failure without one is accepted, because it shows a real bug.
    """
    if cause.kind == CauseKind.OTHER_EXPECTED_OUTPUT:
        # A smaller scenario has no expected file, and our rules disagree with the file of this one.
        return Example(failure)
    first_case = failure.case(assignment)
    best, runs, timeouts, open_points = failure, 0, 0, len(first_case.open_points)
    tried: set[str] = set()

    def still_fails(text: str) -> list[int] | None:
        nonlocal best, runs, timeouts, open_points
        if runs == MOST_RUNS or timeouts == MOST_TIMEOUTS or len(tried) == MOST_TRIES:
            raise _OutOfRuns
        if text in tried:
            return None
        tried.add(text)
        case = Case(assignment, Source(failure.source.name, text))
        if len(case.open_points) > open_points:
            return None
        result = judge(case, program.run(case.text, len(case.expected)))
        runs += 1
        on_run()
        if result.verdict == "timeout":
            timeouts += 1
        if result.passed or not (cause.kind == CauseKind.OPEN_POINT or cause.shows_in(result._replace(open_points=()))):
            return None
        open_points = len(case.open_points)
        if open_points == 0:
            best = result
        return _suspects(case, result, cause)

    # After Ctrl-C, the smallest example so far is kept.
    with suppress(_OutOfRuns, Stopped):
        assignment.exercise.shrink(first_case.request, _suspects(first_case, failure, cause), still_fails)
    return Example(best, runs if best is not failure else 0)


def _suspects(case: Case, result: Result, cause: Cause) -> list[int]:
    """Return the units to keep, the most promising first: those that no open point touches."""
    wrong = cause.units_in(result) or [*result.suspects, *(each.unit for each in result.observations if each.symptom)]
    touched = {unit for point in case.open_points for unit in point.units}
    return sorted(wrong, key=lambda unit: unit in touched)
