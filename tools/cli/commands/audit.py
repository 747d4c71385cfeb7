"""`audit`: trace the Great Wizard's feed to its events, or compare it with the output of another program."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from fourheroes.core import AnyGame, InputError, OpenPoint, Source, load_game, prepare
from fourheroes.replays import Audit, Log, record
from fourheroes.replays.checks.rerun import rule_versions
from fourheroes.replays.explain.alignment import by_words, without_white_space
from fourheroes.replays.explain.audit import Basis, Report
from fourheroes.replays.storage.scanner import is_log
from fourheroes.tools.cli import console, findings, options
from fourheroes.tools.cli.reading import reading
from fourheroes.tools.grading.cases import Assignment, Case
from fourheroes.tools.grading.folders import OUTPUT_FOLDER, OutputOf, Outputs, find_cases
from fourheroes.tools.grading.grader import Suite
from fourheroes.tools.grading.program import Run
from fourheroes.tools.grading.results import WRONG, Result, judge

LINES_AT_ONCE = 1000


@click.command()
@click.argument("path", metavar="LOG")
@click.argument("feed", required=False)
@click.option(
    "--first-edition", is_flag=True, help="If a scenario is given, play it by the rules of arena's first edition."
)
@options.rules
@options.json
@options.game_file
def audit(path: str, feed: str | None, as_json: bool, game: AnyGame | None, **choices: Any) -> int:
    """Check the Great Wizard's feed against the log.

    Without FEED, show the event behind each line of the feed. With FEED, find where that file differs from the correct
    feed. You can give an arena scenario in place of the log, or a folder of scenarios and a folder of feeds.
    """
    if os.path.isdir(path):
        return _audit_folders(path, feed, as_json, game, choices)
    if feed is not None and os.path.isfile(feed) and not _is_a_log(path):
        assignment = Assignment.of(game or load_game(options.MAIN_GAME), **choices)
        (case,) = find_cases(assignment, [path], console.note, output_of=lambda scenario: Path(feed))
        if case.file_departure is not None:
            return _report_results(
                [judge(case, Run(Source.read(feed).text))], assignment, lambda _: Path(feed), as_json
            )
    with _log_of(path, game, choices) as recorded, reading(recorded, game) as log:
        # A scenario is a test of a course, so its output is compared in the same way as by the course's checker.
        audit, key = Audit(log), by_words if recorded == path else without_white_space
        report = None if feed is None else audit.compare(feed, key)
        if audit.basis.problem is not None:
            _refuse_forgery(audit, as_json)
            return 1
        if feed is None or report is None:
            _trace(audit, as_json)
            return 0
        points = _open_points(log, report)
    if as_json:
        extras = {"open_points": findings.open_points_json(points), "totals": _totals_json(audit)}
        console.out_json(findings.report_json(report) | _basis_json(report.basis) | extras)
    else:
        console.out(*findings.report_lines(report, feed, points, log.game.story.step_name), *_basis_lines(audit))
        console.out("", *_totals_lines(audit, report))
    return 0 if report.ok else 1


def _is_a_log(path: str) -> bool:
    return is_log(path) or path.endswith((".jsonl", ".gz"))


@contextmanager
def _log_of(path: str, game: AnyGame | None, choices: dict[str, Any]) -> Iterator[str]:
    if _is_a_log(path):
        if any(choices.values()):
            raise click.UsageError("A log has its own edition and rules; those options are for a scenario.")
        yield path
        return
    game = game or load_game(options.MAIN_GAME)
    plan = prepare(game, path, **choices)
    console.note(*plan.notes)
    with TemporaryDirectory() as folder:
        log = os.path.join(folder, "scenario.jsonl")
        with record(game, plan, log, sync=False) as match:
            match.play_out()
        yield log


def _audit_folders(
    scenarios: str, folder: str | None, as_json: bool, game: AnyGame | None, choices: dict[str, Any]
) -> int:
    folder = folder or os.path.join(scenarios, OUTPUT_FOLDER)
    if not os.path.isdir(folder):
        raise click.UsageError("A folder of scenarios needs a folder of outputs after it. It may be the same one.")
    assignment, outputs = Assignment.of(game or load_game(options.MAIN_GAME), **choices), Outputs(folder, scenarios)
    suite = Suite(assignment, find_cases(assignment, [scenarios], console.note, outputs.of), seed="", random=0)
    results: list[Result] = []
    with console.Progress("Auditing", suite.size) as progress:
        for case in suite.cases():
            results.append(_result_of(case, outputs)._replace(observations=()))
            progress.update(len(results))
    return _report_results(results, assignment, outputs.of, as_json)


def _report_results(results: list[Result], assignment: Assignment, output_of: OutputOf, as_json: bool) -> int:
    # A missing output says nothing about the program, so it is sorted after every wrong output.
    results.sort(key=lambda each: (each.passed, each.verdict != WRONG, each.file_departure is not None, each.rank))
    first, step_name, report = results[0], assignment.game.story.step_name, None
    if first.verdict == WRONG and first.file_departure is None:
        report = first.case(assignment).audit(Source("output", first.run.output))
    if as_json:
        smallest = report and {**findings.result_json(first), "audit": findings.report_json(report)}
        console.out_json({"ok": first.passed, **findings.results_json(results), "smallest": smallest})
        console.note(*findings.advice_lines(results, assignment))
    else:
        console.out(*findings.table_lines(results, step_name), findings.summary_line(results))
        console.out(*findings.advice_lines(results, assignment))
        name = str(output_of(first.source.name))
        if report is not None:
            console.out("", *findings.report_lines(report, name, first.open_points, step_name, first.expected_file))
        elif first.first is not None:
            console.out("", f"{name}:{first.first.line}: {step_name} {first.first.step}: {first.first}")
    return 0 if first.passed else 1


def _result_of(case: Case, outputs: Outputs) -> Result:
    file = outputs.of(case.name)
    if file is None:
        return Result(case.source, case.size, "no output file", Run(""))
    try:
        return judge(case, Run(Source.read(file).text))
    except InputError as error:
        return Result(case.source, case.size, "unreadable output", Run("", detail=str(error)))


def _open_points(log: Log, report: Report) -> list[OpenPoint]:
    """Return the open points (cases that the exercise does not specify) that come before the first finding."""
    if log.game.exercise is None or not report.findings or report.findings[0].kind == "continues":
        return []
    return list(log.game.exercise.open_points(log.steps(report.findings[0].step)))


def _refuse_forgery(audit: Audit, as_json: bool) -> None:
    if as_json:
        console.out_json(findings.report_json(Report([], True, audit.basis)) | _basis_json(audit.basis))
    else:
        console.out(str(audit.basis.problem), findings.NO_MEASURE)


def _trace(audit: Audit, as_json: bool) -> None:
    """Print the feed while reading it, because it may be too long to keep in memory."""
    lines = (line for line in audit.lines() if line.text)
    if as_json:
        console.write('{"lines":[')
    separator = ""
    while batch := list(islice(lines, LINES_AT_ONCE)):
        if as_json:
            text = separator + ",".join(console.as_json(findings.line_json(line)) for line in batch)
        else:
            text = console.joined(f"{f'#{line.seq}':>8}  {line.text}" for line in batch)
        if not console.write(text):
            return
        separator = ","
    if as_json:
        rest = console.as_json({"totals": _totals_json(audit), **_basis_json(audit.basis)})
        console.write(f"],{rest.removeprefix('{')}\n")
    else:
        console.out(*_basis_lines(audit), "", *_totals_lines(audit, None))


def _basis_lines(audit: Audit) -> Iterator[str]:
    return findings.basis_lines(audit.basis, audit.log.game.story.step_name, rule_versions(audit.log))


def _basis_json(basis: Basis) -> dict[str, Any]:
    return {
        "problem": basis.problem and {"line": basis.problem.line, "message": basis.problem.problem},
        "unchecked_from": basis.unchecked_from,
        "finished": basis.finished,
        "changed_numbers": [change._asdict() for change in basis.changed_numbers],
    }


def _totals_lines(audit: Audit, report: Report | None) -> Iterator[str]:
    # If the feed stops early, its missing lines are not listed, so they cannot be counted.
    is_counted = report is not None and all(finding.kind != "stops" for finding in report.findings)
    lost = [each.expected for each in (report.findings if report else ()) if each.kind != "misplaced"]
    lacking = Counter(line.tally for line in lost if line)
    heading = f"{'Totals':<20}{'in the log':>12}{'in the feed':>13}{'left out by rule':>18}"
    yield f"{heading}  not in yours" if is_counted else heading
    for label, total in audit.totals.items():
        yours = f"{lacking[label]:>14}" if is_counted else ""
        yield f"{label:<20}{total.in_log:>12}{total.in_feed:>13}{total.left_out:>18}{yours}"


def _totals_json(audit: Audit) -> dict[str, Any]:
    return {label: {**total._asdict(), "left_out": total.left_out} for label, total in audit.totals.items()}
