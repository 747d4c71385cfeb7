"""An audit's findings and a table of results, as lines and as JSON. `audit` and `grade` share them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from fourheroes.core import OpenPoint, Source
from fourheroes.events.base import UNNUMBERED
from fourheroes.projections import counted
from fourheroes.replays.explain.alignment import MOST_FINDINGS, FeedLine, Finding
from fourheroes.replays.explain.audit import Basis, Report
from fourheroes.tools.cli.commands.why import explanation_json
from fourheroes.tools.grading.cases import Assignment
from fourheroes.tools.grading.results import WRONG, Result

MOST_OPEN_POINTS = 3
MOST_OUTPUTS_ADVISED = 20
NO_MEASURE = "The log does not follow the rules, so its feed is no measure."


def report_lines(
    report: Report, feed: str, points: Sequence[OpenPoint], step_name: str, expected_file: Source | None = None
) -> Iterator[str]:
    if report.ok:
        yield f"{feed}: agrees with the log" + (", as the game's output" if report.is_output else "")
        return
    for finding in report.findings:
        yield f"{feed}:{finding.line}: {step_name} {finding.step}: {finding}"
        if finding is report.findings[0]:
            lines = [*explanation_lines(report), *open_point_lines(points, step_name, expected_file)]
            yield from (f"    {line}" for line in lines)
    counts = Counter(finding.kind for finding in report.findings)
    words = {"stops": "it stops early", "continues": "it goes on too long"}
    summary = ", ".join(words.get(kind, f"{count} {kind}") for kind, count in counts.items())
    if report.is_output:
        summary += ", against the game's output"
    if not report.complete:
        summary += f"; the comparison stopped at {MOST_FINDINGS}"
    yield f"{feed}: {summary}"


def basis_lines(basis: Basis, step_name: str, rule_versions: str) -> Iterator[str]:
    """Yield a warning if the log is not fully checked, is unfinished, or has changed rule numbers."""
    if basis.unchecked_from is not None:
        yield f"The rules cannot check the log from step {basis.unchecked_from} on: {rule_versions}."
    if not basis.finished:
        yield f"The match is unfinished: the log ends after {step_name} {basis.last_step}."
    for change in basis.changed_numbers:
        yield f"The match has other numbers: {change.against_the_default()}."


def explanation_lines(report: Report) -> list[str]:
    """Return the lines that explain the first finding."""
    lines = list(report.reason)
    if report.explanation:
        lines += str(report.explanation).split("\n")
    if report.absent:
        lines += ["What did not happen:", *(f"  {line}" for line in report.absent)]
    return lines


def open_point_lines(points: Sequence[OpenPoint], step_name: str, file: Source | None = None) -> Iterator[str]:
    """Yield the open points before a difference. `file` is the file of expected output, if the test has one."""
    if points and file is not None:
        yield f"Correct programs differ on these points, but here {file.name} decides them:"
    elif points:
        yield "This may be no bug. The exercise does not decide what happens here, and correct programs differ:"
    for point in points[:MOST_OPEN_POINTS]:
        yield f"  {step_name} {point.step}: {point.text}"
    if len(points) > MOST_OPEN_POINTS:
        yield f"  and {counted(len(points) - MOST_OPEN_POINTS, 'more such point')}"


def open_points_json(points: Sequence[OpenPoint]) -> list[dict[str, Any]]:
    return [{"step": point.step, "name": point.name, "text": point.text} for point in points]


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
    if result.passed and result.run.detail:
        words += f", although {result.run.detail}"
    if result.file_departure is not None:
        words += f"; the expected file differs from our result at line {result.file_departure.line}"
    if result.open_points:
        words += f"; open point in {step_name} {result.open_points[0].step}: {result.open_points[0].name}"
    return words


def advice_lines(results: Sequence[Result], assignment: Assignment) -> Iterator[str]:
    """Report expected-output files that differ from our rules' output, and suggest options that fit the outputs."""
    other = [result for result in results if result.file_departure is not None]
    if other and other[0].expected_file and (first := other[0].file_departure):
        files = counted(len(other), "expected output differs", "expected outputs differ")
        yield f"{files} from what our rules give. Such a file is the judge. The first is:"
        yield f"  {other[0].expected_file.name}:{first.line}: {first}"
    expected = [result.expected_file.text for result in other if result.expected_file]
    wrong = [result.run.output for result in results if result.verdict == WRONG]
    for subject, outputs in ("the expected output", expected), ("your output", wrong):
        advice = Counter(
            assignment.exercise.advise(assignment.request, output) for output in outputs[:MOST_OUTPUTS_ADVISED]
        )
        for sentence, _ in advice.most_common(1):
            if sentence is not None:
                yield f"A note on {subject}: {sentence}"
                return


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
        "open_points": open_points_json(result.open_points),
        "expected_file": result.expected_file and result.expected_file.name,
        "expected_file_differs": result.file_departure and finding_json(result.file_departure),
    }


def line_json(line: FeedLine) -> dict[str, Any]:
    return {"seq": None if line.seq == UNNUMBERED else line.seq, "step": line.step, "text": line.text}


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
