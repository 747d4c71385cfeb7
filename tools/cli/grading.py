"""`grade`: somebody's own program, against scenarios."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import click

from fourheroes.core import AnyGame, Source
from fourheroes.core.setup import choose_seed
from fourheroes.projections import counted
from fourheroes.replays.audit import Report
from fourheroes.tools.cli import console, findings, options
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.grading.cases import WRONG, Case, Result, Setting, judge
from fourheroes.tools.grading.folders import find_scenarios
from fourheroes.tools.grading.program import Program
from fourheroes.tools.grading.shrinking import MOST_RUNS, Shrunk, shrink

RANDOM_BY_DEFAULT = 100
MOST_RANDOM_ROWS = 10
MOST_LINES_SHOWN = 40
LONGEST_LINE_SHOWN = 400
INTERRUPTED = 130


@options.game_command()
@options.game
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--program",
    "command",
    required=True,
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
@click.option("--seed", metavar="N", help="The same seed gives the same random scenarios. By default a fresh one.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=10,
    show_default=True,
    metavar="S",
    help="Seconds that one run may take.",
)
@options.rules
@click.option("-o", "--output", metavar="FILE", help="Write the smallest failing scenario to this file.")
@options.force
@options.json
def grade(
    game: AnyGame,
    paths: tuple[str, ...],
    command: str,
    count: int | None,
    seed: str | None,
    timeout: float,
    output: str | None,
    force: bool,
    as_json: bool,
    **choices: Any,
) -> int:
    """Run your own program on scenarios or folders of them, and find the smallest one that it gets wrong."""
    if count is None:
        count = 0 if paths else RANDOM_BY_DEFAULT
    if not paths and not count:
        raise click.UsageError("There is nothing to grade. Name scenarios, or ask for some with --random.")
    setting, program, chosen = Setting.of(game, **choices), Program(command, timeout), choose_seed(seed)
    sources = find_scenarios(setting, paths, console.note)
    check_output(output, choices["rules"], *(source.name for source in sources), force=force)
    if count and seed is None:
        console.note(f"seed {chosen}")

    results = _run_all(setting, program, sources, chosen, count)
    is_complete = len(results) == len(sources) + count
    if not as_json:
        console.out(*_table(results, len(sources), game.story.step_name))
    failures = sorted((result for result in results if not result.passed), key=lambda result: result.rank)
    smallest = None
    if failures:
        smallest = _Smallest(setting, _shrunk(setting, program, failures[0]) if is_complete else Shrunk(failures[0], 0))
    if as_json:
        seed_used = chosen if count else None
        console.out_json(
            {**findings.results_json(results), "seed": seed_used, "smallest": smallest and smallest.as_json()}
        )
    elif smallest:
        console.out("", *smallest.lines())
    if smallest and output is not None:
        write_text(output, smallest.case.text, force)
        console.note(f"That scenario is saved in {output}")
    if not is_complete:
        return INTERRUPTED
    return 1 if failures else 0


def _run_all(setting: Setting, program: Program, sources: Sequence[Source], seed: str, count: int) -> list[Result]:
    """Run the scenarios one at a time, as a program may keep files of its own. Ctrl-C leaves the results so far."""
    named = (Case(setting, source) for source in sources)
    drawn = (setting.drawn(seed, number) for number in range(1, count + 1))
    results: list[Result] = []
    with console.Progress("Grading", len(sources) + count) as progress:
        try:
            for case in chain(named, drawn):
                results.append(judge(case, program.run(case.text, len(case.expected))))
                progress.update(len(results))
        except KeyboardInterrupt:
            console.note(f"Stopped after {len(results):,} of {counted(len(sources) + count, 'scenario')}.")
    return results


def _shrunk(setting: Setting, program: Program, failure: Result) -> Shrunk:
    with console.Progress(f"Shrinking {failure.source.name}, run", MOST_RUNS) as progress:
        return shrink(setting, program, failure, progress.update)


def _table(results: Sequence[Result], named: int, step_name: str) -> Iterator[str]:
    """Yield a row for each of the user's scenarios, and for the first random ones that fail."""
    failing = [result for result in results[named:] if not result.passed]
    yield from findings.table_lines([*results[:named], *failing[:MOST_RANDOM_ROWS]], step_name)
    if len(failing) > MOST_RANDOM_ROWS:
        yield f"and {counted(len(failing) - MOST_RANDOM_ROWS, 'more random scenario')} that failed"
    yield findings.summary_line(results)


class _Smallest:
    """The smallest failure: its scenario, both outputs, and our working."""

    def __init__(self, setting: Setting, shrunk: Shrunk) -> None:
        self._result, self._runs = shrunk
        self._step_name = setting.game.story.step_name
        self.case = Case(setting, self._result.source)
        self._report: Report | None = None
        if self._result.verdict == WRONG:
            self._report = self.case.audit(Source("yours", self._result.run.output))

    def lines(self) -> Iterator[str]:
        result, first = self._result, self._result.first
        how = f", shrunk in {counted(self._runs, 'more run')}" if self._runs else ""
        yield f"The smallest failure, from {self.case.name}{how}:"
        yield from _excerpt(self.case.text)
        yield "The right output:"
        yield from _excerpt(self.case.expected, self._expected_line())
        if result.run.output.strip():
            yield "Your output:"
            yield from _excerpt(result.run.output, first.line if first else None)
        if self._report is None:
            yield f"Result: {result.verdict}: {result.run.detail}."
        else:
            finding = self._report.findings[0]
            yield f"Line {finding.line}, {self._step_name} {finding.step}: {finding}"
            yield from (f"    {line}" for line in findings.explanation_lines(self._report))
        if result.run.errors:
            yield "The end of your error output:"
            yield from (f"    {line}" for line in result.run.errors)
        yield from findings.open_point_lines(result.open_points, self._step_name)

    def as_json(self) -> dict[str, Any]:
        texts = {"scenario": self.case.text, "expected": self.case.expected, "found": self._result.run.output}
        audit = self._report and findings.report_json(self._report)
        return {**findings.result_json(self._result), "runs": self._runs, **texts, "audit": audit}

    def _expected_line(self) -> int | None:
        first = self._result.first
        if first is None or first.expected is None:
            return None
        return list(self.case.lines()).index(first.expected) + 1


def _excerpt(text: str, marked: int | None = None) -> Iterator[str]:
    """Yield a text's lines, indented, with a mark on one. Of a long text, yield those around the mark."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n")
    start = max(0, min((marked or 0) - MOST_LINES_SHOWN // 2, len(lines) - MOST_LINES_SHOWN))
    shown = lines[start : start + MOST_LINES_SHOWN]
    if start:
        yield f"    ({counted(start, 'line')} before these)"
    for number, line in enumerate(shown, start + 1):
        cut = line if len(line) <= LONGEST_LINE_SHOWN else line[:LONGEST_LINE_SHOWN] + "…"
        yield f"  {'>' if number == marked else ' '} {cut.expandtabs(4)}".rstrip()
    if start + len(shown) < len(lines):
        yield f"    ({counted(len(lines) - start - len(shown), 'more line')})"
