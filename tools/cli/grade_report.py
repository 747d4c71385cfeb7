"""The report of `grade` on one program, as text for its author and as JSON."""

from collections.abc import Iterator
from typing import Any

from fourheroes.core import Source
from fourheroes.projections import counted
from fourheroes.replays.explain.audit import Report
from fourheroes.tools.cli import findings
from fourheroes.tools.grading.cases import Assignment
from fourheroes.tools.grading.grader import Grading
from fourheroes.tools.grading.grouping import CauseKind, Group
from fourheroes.tools.grading.results import WRONG
from fourheroes.tools.grading.shrinking import Example
from fourheroes.tools.grading.weights import Weights, points_in_words, points_of

MOST_RANDOM_ROWS = 10
MOST_GROUPS_LISTED = 12
MOST_LINES_SHOWN = 40
LONGEST_LINE_SHOWN = 400
LONGEST_SCENARIO_LINE = 4_000
"""A scenario's lines are cut only when they are very long, so that its reader can copy it and run it."""

LONGEST_TITLE = 160


def result_lines(grading: Grading, weights: Weights) -> Iterator[str]:
    """Yield a row for each of the user's scenarios and for the first random ones that fail, and then the totals."""
    results, named, assignment = grading.results, len(grading.suite.named), grading.suite.assignment
    failing = [result for result in results[named:] if not result.passed]
    yield from findings.table_lines([*results[:named], *failing[:MOST_RANDOM_ROWS]], assignment.game.story.step_name)
    if len(failing) > MOST_RANDOM_ROWS:
        yield f"and {counted(len(failing) - MOST_RANDOM_ROWS, 'more random scenario')} that failed"
    yield findings.summary_line(results)
    if weights:
        points, most = points_of([each for each in results if each.passed], weights), points_of(results, weights)
        yield f"{points_in_words(points)} of {points_in_words(most)} points"
    yield from findings.advice_lines(results, assignment)


def failure_lines(grading: Grading) -> Iterator[str]:
    """Yield the list of the groups of failures, and then an example of each of the first few."""
    yield from grading.notes
    groups = list(enumerate(grading.groups, 1))
    if len(groups) > 1:
        yield ""
        yield "The failures, by their likely cause:"
        for number, group in groups[:MOST_GROUPS_LISTED]:
            yield f"  {number}. {_heading(group)}"
    if len(groups) > MOST_GROUPS_LISTED:
        yield f"  and {counted(len(groups) - MOST_GROUPS_LISTED, 'more group')}"
    for (number, group), example in zip(groups, grading.examples, strict=False):
        yield ""
        yield f"== {number}. {_heading(group)}" if len(groups) > 1 else f"== {_heading(group)}"
        yield from _ExampleReport(grading.suite.assignment, group, example).lines()


def as_json(grading: Grading, weights: Weights) -> dict[str, Any]:
    suite = grading.suite
    pairs = zip(grading.groups, grading.examples, strict=False)
    examples = [_ExampleReport(suite.assignment, group, example).as_json() for group, example in pairs]
    failures = [
        {
            "cause": group.title,
            "count": len(group.failures),
            "scenarios": [failure.source.name for failure in group.failures],
            **(examples[place] if place < len(examples) else findings.result_json(group.failures[0])),
        }
        for place, group in enumerate(grading.groups)
    ]
    return {
        **findings.results_json(grading.results),
        "points": float(points_of([result for result in grading.results if result.passed], weights)),
        "seed": suite.seed if suite.random else None,
        "failures": failures,
        "smallest": examples[0] if examples else None,
        "notes": [*findings.advice_lines(grading.results, suite.assignment), *grading.notes],
    }


def _heading(group: Group) -> str:
    return f"{counted(len(group.failures), 'scenario')} with {group.title[:LONGEST_TITLE]}"


class _ExampleReport:
    """The example of a group: its scenario, both outputs, and our calculation."""

    def __init__(self, assignment: Assignment, group: Group, example: Example) -> None:
        self._result, self._runs = example
        self._step_name = assignment.game.story.step_name
        self._case = self._result.case(assignment)
        self._is_a_real_bug = group.cause.kind == CauseKind.OPEN_POINT and not self._result.open_points
        self._report: Report | None = None
        if self._result.verdict == WRONG and self._result.file_departure is None:
            self._report = self._case.audit(Source("yours", self._result.run.output))

    def lines(self) -> Iterator[str]:
        result, case, first = self._result, self._case, self._result.first
        how = f", shrunk in {counted(self._runs, 'more run')}" if self._runs else ""
        yield f"The smallest failure, from {case.name}{how}:"
        yield from _excerpt(case.text, longest_line=LONGEST_SCENARIO_LINE)
        yield f"The expected output, from {case.expected_file.name}:" if case.expected_file else "The right output:"
        expected_line = case.expected_lines.index(first.expected) + 1 if first and first.expected else None
        yield from _excerpt(case.expected, expected_line)
        if result.run.output.strip():
            yield "Your output:"
            yield from _excerpt(result.run.output, first.line if first else None)
        if first is None:
            yield f"Result: {result.verdict}: {result.run.detail}."
        else:
            finding = self._report.findings[0] if self._report and self._report.findings else first
            yield f"Line {finding.line}, {self._step_name} {finding.step}: {finding}"
        if self._report is not None:
            yield from (f"    {line}" for line in findings.explanation_lines(self._report))
        if first is not None and result.file_departure is not None:
            yield "Our rules give another output than that file, so there is no calculation of ours to show."
        if result.run.errors:
            yield "From your error output:"
            yield from (f"    {line}" for line in result.run.errors)
        if self._is_a_real_bug:
            yield "This smaller scenario has no open point, so this failure is a bug."
        yield from findings.open_point_lines(result.open_points, self._step_name, case.expected_file)

    def as_json(self) -> dict[str, Any]:
        texts = {"scenario": self._case.text, "expected": self._case.expected, "found": self._result.run.output}
        audit = self._report and findings.report_json(self._report)
        return {**findings.result_json(self._result), "runs": self._runs, **texts, "audit": audit}


def _excerpt(text: str, marked: int | None = None, longest_line: int = LONGEST_LINE_SHOWN) -> Iterator[str]:
    """Yield a text's lines, indented, and mark one. If the text is long, yield only the lines around the mark."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n")
    start = max(0, min((marked or 0) - MOST_LINES_SHOWN // 2, len(lines) - MOST_LINES_SHOWN))
    shown = lines[start : start + MOST_LINES_SHOWN]
    if start:
        yield f"    ({counted(start, 'line')} before these)"
    for number, line in enumerate(shown, start + 1):
        cut = line if len(line) <= longest_line else line[:longest_line] + "…"
        yield f"  {'>' if number == marked else ' '} {cut.expandtabs(4)}".rstrip()
    if start + len(shown) < len(lines):
        yield f"    ({counted(len(lines) - start - len(shown), 'more line')})"
