"""`audit`: the Great Wizard's feed, traced to events or held against someone else's."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from tempfile import TemporaryDirectory
from typing import Any

import click

from fourheroes.core import commands, load_game, prepare
from fourheroes.replays import Audit, record
from fourheroes.replays.alignment import MOST_FINDINGS, FeedLine, Finding
from fourheroes.replays.audit import Report
from fourheroes.replays.scanner import is_log
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.questioning import explanation_json
from fourheroes.tools.cli.reading import reading


@click.command()
@click.argument("path", metavar="LOG")
@click.argument("feed", required=False)
@click.option(
    "--first-edition", is_flag=True, help="Play a scenario that stands in for the log by the earlier edition."
)
@options.rules
@options.json
def audit(path: str, feed: str | None, as_json: bool, **request: Any) -> int:
    """Trace the Great Wizard's feed to its events, or find where FEED departs from it.

    An arena scenario may stand in for the log.
    """
    with _log_of(path, request) as recorded, reading(recorded) as log:
        audit = Audit(log)
        if feed is None:
            _trace(audit, as_json)
            return 0
        report = audit.compare(feed)
    if as_json:
        console.out_json(_report_json(report) | {"totals": _totals_json(audit)})
    else:
        console.out(*_report_lines(report, feed, log.game.story.step_name), "", *_totals_lines(audit, report))
    return 0 if report.ok else 1


@contextmanager
def _log_of(path: str, request: dict[str, Any]) -> Iterator[str]:
    if is_log(path) or path.endswith((".jsonl", ".gz")):
        if any(request.values()):
            raise click.UsageError("A log has its own edition and rules; those options are for a scenario.")
        yield path
        return
    game = load_game(options.MAIN_GAME)
    plan = prepare(game, path, **request)
    console.note(*plan.notes)
    with TemporaryDirectory() as folder:
        log = os.path.join(folder, "scenario.jsonl")
        with record(game, plan.opening, log, sync=False) as match:
            match.play_all(commands(match, plan.script))
        yield log


def _trace(audit: Audit, as_json: bool) -> None:
    lines, opening = (line for line in audit.lines() if line.text), '{"lines":['
    while batch := list(islice(lines, 1000)):
        if as_json:
            text, opening = opening + ",".join(console.as_json(_line_json(line)) for line in batch), ","
        else:
            text = console.joined(f"{f'#{line.seq}':>8}  {line.text}" for line in batch)
        if not console.write(text):
            return
    if as_json:
        console.write(f'{opening.rstrip(",")}],"totals":{console.as_json(_totals_json(audit))}}}\n')
    else:
        console.out("", *_totals_lines(audit, None))


def _report_lines(report: Report, feed: str, step_name: str) -> Iterator[str]:
    if report.ok:
        yield f"{feed}: agrees with the log"
        return
    for finding in report.findings:
        yield f"{feed}:{finding.line}: {step_name} {finding.step}: {finding}"
        if finding is report.findings[0] and report.explanation:
            yield from ("    " + line for line in str(report.explanation).split("\n"))
    counts = Counter(finding.kind for finding in report.findings)
    limit = "" if report.complete else f"; the comparison stopped at {MOST_FINDINGS}"
    yield f"{feed}: {', '.join(f'{count} {kind}' for kind, count in counts.items())}{limit}"


def _totals_lines(audit: Audit, report: Report | None) -> Iterator[str]:
    lost = (each.expected for each in (report.findings if report else ()) if each.kind != "misplaced")
    lacking = Counter(line.tally for line in lost if line)
    heading = f"{'Totals':<20}{'in the log':>12}{'in the feed':>13}{'left out by rule':>18}"
    yield f"{heading}  not in yours" if report else heading
    for label, total in audit.totals.items():
        yours = f"{lacking[label]:>14}" if report else ""
        yield f"{label:<20}{total.in_log:>12}{total.in_feed:>13}{total.left_out:>18}{yours}"


def _totals_json(audit: Audit) -> dict[str, Any]:
    return {label: {**total._asdict(), "left_out": total.left_out} for label, total in audit.totals.items()}


def _line_json(line: FeedLine) -> dict[str, Any]:
    return {"seq": line.seq, "step": line.step, "text": line.text}


def _finding_json(finding: Finding) -> dict[str, Any]:
    return {
        **finding._asdict(),
        "expected": finding.expected and _line_json(finding.expected),
        "found": finding.found and {"line": finding.found.number, "text": finding.found.text},
    }


def _report_json(report: Report) -> dict[str, Any]:
    return {
        "ok": report.ok,
        "complete": report.complete,
        "findings": [_finding_json(finding) for finding in report.findings],
        "explanation": report.explanation and explanation_json(report.explanation),
    }
