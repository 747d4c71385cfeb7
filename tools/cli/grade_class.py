"""`grade --class`: a report for each submission, and the marks of all."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

from fourheroes.core import InputError
from fourheroes.core.workers.stopping import uninterrupted
from fourheroes.projections import counted, printable
from fourheroes.replays.storage.files import reporting_disk_errors, unused
from fourheroes.tools.cli import console, grade_report
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.grading.grader import Grading, Suite
from fourheroes.tools.grading.marks import junit_report, junit_suite, marks_as_csv, marks_of
from fourheroes.tools.grading.program import Program
from fourheroes.tools.grading.submissions import find_submissions, grade_submissions
from fourheroes.tools.grading.weights import Weights

MOST_RANDOM = 2_000
"""Every submission runs the same scenarios, so their matches are all kept in memory."""


class ClassGrading:
    """The grading of a class. The constructor rejects a report file that cannot be written or is among `others`."""

    def __init__(
        self, suite: Suite, folder: str, reports: str, weights: Weights, force: bool, others: Sequence[str | None]
    ) -> None:
        if suite.random > MOST_RANDOM:
            raise InputError(f"--random is {suite.random:,}, expected at most {MOST_RANDOM:,} with --class")
        self._suite = suite
        self._reports = Path(reports)
        self._marks_file = self._reports / "marks.csv"
        self._weights = weights
        self._force = force
        self._submissions = find_submissions(
            folder, reports, *(path for path in others if path and os.path.isdir(path))
        )
        self._marks: dict[str, dict[str, float]] = {}
        self._junit_suites: dict[str, ElementTree.Element] = {}
        self.was_interrupted = False
        with reporting_disk_errors(reports, "reports"):
            self._reports.mkdir(parents=True, exist_ok=True)
        for path in self._marks_file, *map(self._report_file, self._submissions):
            check_output(str(path), *others, force=force)

    def _report_file(self, submission: Path) -> Path:
        return self._reports / f"{submission.name}.txt"

    def grade(self, program: Program, jobs: int, shrinks: bool) -> None:
        """Grade every submission, and write its report. After Ctrl-C, the finished reports are kept."""
        try:
            with console.Progress("Grading submissions", len(self._submissions)) as progress:
                progress.show()
                cases = list(self._suite.cases())
                for submission, grading in grade_submissions(
                    self._submissions, self._suite, cases, program, jobs, shrinks
                ):
                    with uninterrupted():
                        self._keep(submission, grading)
                    progress.update(len(self._marks))
        except KeyboardInterrupt:
            self.was_interrupted = True
            console.note(f"Stopped after {len(self._marks):,} of {counted(len(self._submissions), 'submission')}.")

    def _keep(self, submission: Path, grading: Grading) -> None:
        lines = [*grade_report.result_lines(grading, self._weights), *grade_report.failure_lines(grading)]
        write_text(self._report_file(submission), console.joined(map(printable, lines)), self._force)
        self._marks[submission.name] = marks_of(grading, self._weights)
        self._junit_suites[submission.name] = junit_suite(submission.name, grading.results)

    def report(self, junit: str | None, as_json: bool) -> None:
        """Write and print the marks. The marks of an interrupted run do not replace an earlier file of marks."""
        self._marks = {path.name: self._marks[path.name] for path in self._submissions if path.name in self._marks}
        marks_file = unused(self._reports / "marks-unfinished.csv") if self.was_interrupted else self._marks_file
        write_text(marks_file, marks_as_csv(self._marks), self._force)
        if junit is not None and not self.was_interrupted:
            write_text(junit, junit_report(self._junit_suites[name] for name in self._marks), self._force)
        if as_json:
            rows = [{"name": name, **figures} for name, figures in self._marks.items()]
            console.out_json({"submissions": rows, "seed": self._suite.seed if self._suite.random else None})
        else:
            console.out(*self._table())
        console.note(f"The marks are in {marks_file}, beside a report for each submission.")

    def _table(self) -> Iterator[str]:
        width = max(map(len, ["Submission", *map(printable, self._marks)]))
        yield f"{'Submission':<{width}}  Passed     Run  Points"
        for name, figures in self._marks.items():
            yield f"{printable(name):<{width}}" + "".join(f"{figure:>8}" for figure in figures.values())
