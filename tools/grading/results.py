"""Comparing a program's output with the correct output of a scenario."""

from collections.abc import Mapping
from typing import NamedTuple

from fourheroes.core import Observation, OpenPoint, Source
from fourheroes.events import units
from fourheroes.events.base import UNNUMBERED
from fourheroes.projections import UnitNames
from fourheroes.replays.explain.alignment import Finding
from fourheroes.tools.grading.cases import Assignment, Case, first_departure
from fourheroes.tools.grading.program import Run

PASS, WRONG = "pass", "wrong output"


class Result(NamedTuple):
    """The result of a program on one scenario. It does not hold the match, so that many results take little memory."""

    source: Source
    size: Mapping[str, int]
    verdict: str
    """PASS, WRONG or the run's trouble."""

    run: Run
    expected_file: Source | None = None
    file_departure: Finding | None = None
    """The first place where the file of expected output differs from what our rules give, if it does."""

    first: Finding | None = None
    suspects: tuple[int, ...] = ()
    """The units of the first line that differs."""

    open_points: tuple[OpenPoint, ...] = ()
    """The unspecified cases that could explain the failure, or else `file_departure`. The likeliest comes first."""

    observations: tuple[Observation, ...] = ()

    @property
    def passed(self) -> bool:
        return self.verdict == PASS

    @property
    def may_be_no_bug(self) -> bool:
        """Whether a correct program could fail in this way. A file of expected output also decides the open points."""
        return bool(self.open_points) and self.expected_file is None

    @property
    def rank(self) -> tuple[object, ...]:
        """A sort key that puts the simplest failure first, and failures that an open point may explain after others."""
        return self.passed, len(self.open_points) > 0, tuple(self.size.values())

    def case(self, assignment: Assignment) -> Case:
        return Case(assignment, self.source, self.expected_file)


def judge(case: Case, run: Run) -> Result:
    result = Result(case.source, case.size, PASS, Run(""), case.expected_file, case.file_departure)
    if run.trouble == "crash" and run.output.strip() and first_departure(case.expected_lines, run.output) is None:
        # A course's checker compares only the output, and ignores the exit code.
        result, run = result._replace(run=run._replace(output="")), Run(case.expected)
    if run.trouble is not None and (run.trouble != "no output" or case.expected.strip()):
        points = tuple(point for point in case.open_points if point.may_crash)
        return result._replace(verdict=run.trouble, run=run, open_points=points)
    first = None if run.output == case.expected else first_departure(case.expected_lines, run.output)
    if case.file_departure is None:
        output = case.expected if first is None else run.output
        result = result._replace(
            observations=tuple(case.assignment.exercise.observe(case.steps, case.expected, output))
        )
    if first is not None:
        result = result._replace(verdict=WRONG, run=run, first=first, suspects=_suspects(case, first))
    if finding := first or case.file_departure:
        before = [point for point in case.open_points if point.step <= finding.step]
        suspects = set(result.suspects or _suspects(case, finding))
        return result._replace(open_points=tuple(sorted(before, key=lambda point: suspects.isdisjoint(point.units))))
    return result


def _suspects(case: Case, finding: Finding) -> tuple[int, ...]:
    """Return the units of the event whose line is missing or wrong, or else the units that the line names."""
    events = [event for step in case.steps for event in step.events]
    if finding.expected is not None and finding.expected.seq != UNNUMBERED:
        return tuple(units(events[finding.expected.seq]))
    names = UnitNames()
    names.learn(events)
    differing = finding.found or finding.expected
    line = f" {' '.join(differing.text.split())} " if differing else ""
    named = [unit for unit, name in names.items() if f" {name} " in line]
    return tuple(sorted(named, key=lambda unit: line.index(f" {names[unit]} ")))
