"""`grade`: test a user's program, or the programs of a whole class, on scenarios."""

from typing import Any

import click

from fourheroes.core import AnyGame, Source
from fourheroes.core.setup import choose_seed
from fourheroes.core.workers.processes import local_cores
from fourheroes.core.workers.stopping import INTERRUPTED
from fourheroes.projections import counted
from fourheroes.tools.cli import console, grade_report, options
from fourheroes.tools.cli.grade_class import ClassGrading
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.grading.cases import Assignment
from fourheroes.tools.grading.folders import find_cases
from fourheroes.tools.grading.grader import Grader, Grading, Suite
from fourheroes.tools.grading.marks import junit_report, junit_suite
from fourheroes.tools.grading.program import Program
from fourheroes.tools.grading.weights import Weights, read_weights

RANDOM_BY_DEFAULT = 100


@options.game_command()
@options.game
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--program",
    "commands",
    required=True,
    multiple=True,
    metavar="COMMAND",
    help='Such as "java Main {input} {output}". Without those two, it uses its standard input and output.',
)
@click.option(
    "--random",
    "count",
    type=click.IntRange(0, 1_000_000),
    metavar="N",
    help=f"Also try this many random scenarios. By default {RANDOM_BY_DEFAULT} if no PATH is named, and else none.",
)
@click.option("--seed", metavar="N", help="The same seed gives the same random scenarios. By default, a new seed.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=10,
    show_default=True,
    metavar="S",
    help="Seconds that one run may take.",
)
@options.rules
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="J",
    help="How many programs to run at once. By default, one for each core.",
)
@click.option("--no-shrink", is_flag=True, help="Show failures as they are, and do not make them smaller.")
@click.option("-o", "--output", metavar="FILE", help="Write the first example of a failure to this file.")
@click.option("--class", "submissions", metavar="FOLDER", help="Run the program in each subfolder of this one.")
@click.option("--reports", metavar="DIR", help="With --class, write marks.csv and a report for each subfolder here.")
@click.option(
    "--weights", "weights_file", metavar="FILE", help="A file with a test's name and its points on each line."
)
@click.option("--junit", metavar="FILE", help="Write the results as JUnit XML.")
@options.force
@options.json
def grade(
    game: AnyGame,
    paths: tuple[str, ...],
    commands: tuple[str, ...],
    count: int | None,
    seed: str | None,
    timeout: float,
    jobs: int | None,
    no_shrink: bool,
    output: str | None,
    submissions: str | None,
    reports: str | None,
    weights_file: str | None,
    junit: str | None,
    force: bool,
    as_json: bool,
    **choices: Any,
) -> int:
    """Find the bugs in your own program for an exercise.

    This runs your program on scenarios, or on folders of them, and shows a small example of each bug.
    """
    if count is None:
        count = 0 if paths else RANDOM_BY_DEFAULT
    if not paths and not count:
        raise click.UsageError("There is nothing to grade. Name scenarios, or ask for some with --random.")
    if len(commands) > 1:
        raise click.UsageError("--program is given twice, expected one. To grade several programs, use --class.")
    if (submissions is None) != (reports is None):
        raise click.UsageError("--class and --reports go together.")
    if submissions is not None and output is not None:
        raise click.UsageError("-o is for one program. With --class, each report has its own examples.")
    assignment, program, jobs = Assignment.of(game, **choices), Program(commands[0], timeout), jobs or local_cores()
    if submissions is None or not program.is_in_its_folder:
        program.check_that_it_exists()
    suite = Suite(assignment, find_cases(assignment, paths, console.note), choose_seed(seed), count)
    weights = {} if weights_file is None else read_weights(Source.read(weights_file), suite.names())
    inputs = [choices["rules"], weights_file, *suite.files()]
    check_output(output, *inputs, force=force)
    check_output(junit, *inputs, output, force=force)
    if count and seed is None:
        console.note(f"seed {suite.seed}")
    if submissions is not None and reports is not None:
        whole_class = ClassGrading(suite, submissions, reports, weights, force, others=[*inputs, junit, *paths])
        whole_class.grade(program, jobs, shrinks=not no_shrink)
        whole_class.report(junit, as_json)
        return INTERRUPTED if whole_class.was_interrupted else 0

    grading = _grade_one(suite, program, jobs, not no_shrink, weights, as_json)
    if junit is not None:
        write_text(junit, junit_report([junit_suite(game.name, grading.results)]), force)
    if grading.examples and output is not None:
        write_text(output, grading.examples[0].result.case(assignment).text, force)
        console.note(f"The first example is saved in {output}")
    if grading.was_interrupted:
        return INTERRUPTED
    return 1 if grading.failures else 0


def _grade_one(suite: Suite, program: Program, jobs: int, shrinks: bool, weights: Weights, as_json: bool) -> Grading:
    """Grade one program and print its report. The table is printed first, because shrinking may take a long time."""
    with console.Progress("Grading", suite.size) as progress:
        grader = Grader(suite, program, jobs, progress.update)
        grading = grader.run_all(suite.cases())
    if grading.was_interrupted:
        console.note(f"Stopped after {len(grading.results):,} of {counted(suite.size, 'scenario')}.")
    if not as_json:
        console.out(*grade_report.result_lines(grading, weights))
    if shrinks and not grading.was_interrupted:
        with console.Progress("Shrinking the examples, run") as progress:
            grader.shrink_examples(progress.update)
    if as_json:
        console.out_json(grade_report.as_json(grading, weights))
    else:
        console.out(*grade_report.failure_lines(grading))
    return grading
