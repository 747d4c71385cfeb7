"""An audit's findings and a table of results, as lines and as JSON. `audit` and `grade` share them."""

from collections.abc import Iterator, Sequence
from typing import Any

from fourheroes.core.exercise import OpenPoint
from fourheroes.projections import counted
from fourheroes.replays.alignment import FeedLine, Finding
from fourheroes.replays.audit import Report
from fourheroes.tools.cli.questioning import explanation_json
from fourheroes.tools.grading.cases import Result

MOST_OPEN_POINTS = 3


def explanation_lines(report: Report) -> list[str]:
    """Return what there is to say about the first finding."""
    lines = list(report.reason)
    if report.explanation:
        lines += str(report.explanation).split("\n")
    if report.absent:
        lines += ["What did not happen:", *(f"  {line}" for line in report.absent)]
    return lines


def open_point_lines(points: Sequence[OpenPoint], step_name: str) -> Iterator[str]:
    if points:
        yield "This may be no bug. The exercise does not decide what happens here, and correct programs differ:"
    for point in points[:MOST_OPEN_POINTS]:
        yield f"  {step_name} {point.step}: {point.text}"
    if len(points) > MOST_OPEN_POINTS:
        yield f"  and {counted(len(points) - MOST_OPEN_POINTS, 'more such point')}"


def table_lines(results: Sequence[Result], step_name: str) -> Iterator[str]:
    """Yield a row for each result."""
    if not results:
        return
    figures = list(results[0].size)
    width = max(len("Scenario"), *(len(result.source.name) for result in results))
    yield "  ".join([f"{'Scenario':<{width}}", *(f"{figure.capitalize():>6}" for figure in figures), "Result"])
    for result in results:
        sizes = [f"{result.size[figure]:>{max(6, len(figure))}}" for figure in figures]
        yield "  ".join([f"{result.source.name:<{width}}", *sizes, _verdict(result, step_name)])


def _verdict(result: Result, step_name: str) -> str:
    words = result.verdict
    if result.first is not None:
        words += f" from line {result.first.line}, in {step_name} {result.first.step}"
    if result.open_points:
        words += f"; {step_name} {result.open_points[0].step} has a point that the exercise leaves open"
    return words


def summary_line(results: Sequence[Result]) -> str:
    passed = len([result for result in results if result.passed])
    return f"{passed:,} passed, {len(results) - passed:,} failed"


def results_json(results: Sequence[Result]) -> dict[str, Any]:
    passed = len([result for result in results if result.passed])
    return {"passed": passed, "failed": len(results) - passed, "results": [result_json(each) for each in results]}


def result_json(result: Result) -> dict[str, Any]:
    return {
        "name": result.source.name,
        **result.size,
        "result": result.verdict,
        "detail": result.run.detail or None,
        "first_finding": result.first and finding_json(result.first),
        "errors": list(result.run.errors),
        "open_points": [point._asdict() for point in result.open_points],
    }


def line_json(line: FeedLine) -> dict[str, Any]:
    return {"seq": line.seq, "step": line.step, "text": line.text}


def finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "line": finding.line,
        "step": finding.step,
        "expected": finding.expected and line_json(finding.expected),
        "found": finding.found and {"line": finding.found.number, "text": finding.found.text},
        "belongs": finding.belongs,
    }


def report_json(report: Report) -> dict[str, Any]:
    return {
        "ok": report.ok,
        "complete": report.complete,
        "findings": [finding_json(finding) for finding in report.findings],
        "reason": list(report.reason),
        "explanation": report.explanation and explanation_json(report.explanation),
        "absent": list(report.absent),
    }
