"""Grading a whole class: the same command in each submission's folder, on the same scenarios."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fourheroes.core import InputError
from fourheroes.core.files.sources import unreadable
from fourheroes.tools.grading.cases import Case
from fourheroes.tools.grading.folders import in_natural_order
from fourheroes.tools.grading.grader import Grader, Grading, Suite
from fourheroes.tools.grading.program import MissingProgram, Program, Run
from fourheroes.tools.grading.results import judge
from fourheroes.tools.grading.threads import in_threads

HIDDEN = (".", "__MACOSX", "__pycache__")


def find_submissions(folder: str, *others: str) -> list[Path]:
    """Return a folder's subfolders, without hidden ones and without `others`, such as the folder of the reports."""
    try:
        subfolders = [path for path in Path(folder).iterdir() if path.is_dir() and not path.name.startswith(HIDDEN)]
    except OSError as error:
        raise unreadable(folder, error, "a folder with a subfolder for each submission") from None
    left_out = {Path(other).resolve() for other in others}
    submissions = [path for path in subfolders if path.resolve() not in left_out]
    if not submissions:
        raise InputError("there is no submission here, expected a subfolder for each", folder)
    return sorted(submissions, key=in_natural_order)


def grade_submissions(
    submissions: Sequence[Path], suite: Suite, cases: Sequence[Case], program: Program, jobs: int, shrinks: bool
) -> Iterator[tuple[Path, Grading]]:
    """Yield each submission's grading when it is ready. Submissions run in parallel, each one's tests in sequence."""

    def grade(submission: Path) -> tuple[Path, Grading]:
        own = program.in_folder(submission)
        grader = Grader(suite, own, jobs=1, on_progress=lambda runs: None)
        try:
            own.check_that_it_exists()
            grading = grader.run_all(cases)
        except MissingProgram as error:
            results = [judge(case, Run("", "no program", error.problem))._replace(open_points=()) for case in cases]
            grading = Grading(suite, results, notes=[f"Nothing could be run in {submission.name}. {error}."])
        else:
            with suppress(MissingProgram):
                if shrinks:
                    grader.shrink_examples(on_progress=lambda runs: None)
        return submission, grading

    return (graded for _, graded in in_threads(grade, submissions, jobs, program.stop))
