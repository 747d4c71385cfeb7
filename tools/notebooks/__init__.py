"""The HTML with which a notebook shows a match, a log, a verdict, an explanation or a report."""

from functools import singledispatch
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from fourheroes.core import Match
from fourheroes.replays import Explanation, Log, Verdict, save
from fourheroes.replays.explain.audit import Report as AuditReport
from fourheroes.replays.storage.files import PinnedPath
from fourheroes.tools.cli import findings
from fourheroes.tools.simulation.page import as_html
from fourheroes.tools.simulation.report import Reportable
from fourheroes.tools.templates import render
from fourheroes.tools.viewer.content import TooLarge
from fourheroes.tools.viewer.page import page

FRAME_HEIGHT = 640


@singledispatch
def html_of(thing: object) -> str:
    raise TypeError(f"there is no HTML for {type(thing).__name__}")


@html_of.register
def _log(log: Log) -> str:
    last = None
    while True:
        try:
            return _frame(page(log, last=last), f"Replay of {log.game.name}")
        except TooLarge as error:
            # The page then says that it is an extract.
            last = error.last_step_that_fits


@html_of.register
def _match(match: Match) -> str:
    with TemporaryDirectory(prefix="fourheroes-") as folder:
        path = PinnedPath(Path(folder, "match.jsonl"), printed_as="the match so far")
        save(match, path)
        return _log(Log(path, match.game))


@html_of.register
def _study_or_tournament(result: Reportable) -> str:
    report = result.report()
    return _frame(as_html(report), report.title)


@html_of.register
def _verdict(verdict: Verdict) -> str:
    return _checked(verdict.ok, [verdict.summary(), *verdict.remarks()])


@html_of.register
def _audit_report(report: AuditReport) -> str:
    if report.basis.problem is not None:
        return _checked(False, [str(report.basis.problem), findings.NO_MEASURE])
    *details, summary = findings.report_lines(report, "feed", (), "step")
    remarks = findings.basis_lines(report.basis, "step", "it was played under other rules")
    return _checked(report.ok, [summary, *details, *remarks])


@html_of.register
def _explanation(explanation: Explanation) -> str:
    return render(__name__, "explanation.html", explanation=explanation)


def _checked(ok: bool, lines: list[str]) -> str:
    return render(__name__, "checked.html", ok=ok, heading=lines[0], details=lines[1:])


def _frame(html: str, title: str) -> str:
    """Put a whole page in a frame. The sandbox keeps the page and the notebook from reaching each other."""
    # Without a base, a link to a step of the page would lead to the notebook's own address.
    html = html.replace("<title>", '<base href="about:srcdoc"><title>', 1)
    style = f"width: 100%; height: {FRAME_HEIGHT}px; border: 1px solid #8886; resize: vertical"
    return f'<iframe sandbox="allow-scripts" title="{escape(title)}" style="{style}" srcdoc="{escape(html)}"></iframe>'
