"""Grading one program: running it on every scenario, grouping its failures, and shrinking an example of each group."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from fourheroes.tools.grading.cases import Assignment, Case, random_name
from fourheroes.tools.grading.grouping import Group, group_failures
from fourheroes.tools.grading.program import MissingProgram, Program, Run
from fourheroes.tools.grading.results import Result, judge
from fourheroes.tools.grading.shrinking import Example, shrink
from fourheroes.tools.grading.threads import in_threads

MOST_EXAMPLES = 5
"""Only the first few groups get an example."""

DISTURBED = (
    "The program gave another result when it ran alone. It may keep files of its own, or be slow when the machine is "
    "busy. So its failures were run again, one at a time, as --jobs 1 does."
)


class Suite(NamedTuple):
    """The scenarios to run: the user's own, and then random ones."""

    assignment: Assignment
    named: Sequence[Case]
    seed: str
    random: int

    @property
    def size(self) -> int:
        return len(self.named) + self.random

    def names(self) -> list[str]:
        return [*(case.name for case in self.named), *map(random_name, range(1, self.random + 1))]

    def files(self) -> list[str]:
        """Return the paths of the scenarios and of their expected outputs."""
        return [file.name for case in self.named for file in (case.source, case.expected_file) if file is not None]

    def cases(self) -> Iterator[Case]:
        """Yield a new Case for each scenario. They are not stored, because a used Case holds its whole match."""
        yield from (Case(self.assignment, case.source, case.expected_file) for case in self.named)
        yield from (self.assignment.drawn(self.seed, number) for number in range(1, self.random + 1))


@attrs.define
class Grading:
    """The results of one program on a suite."""

    suite: Suite
    results: list[Result] = attrs.Factory(list)
    groups: list[Group] = attrs.Factory(list)
    examples: list[Example] = attrs.Factory(list)
    """An example for each of the first groups."""

    notes: list[str] = attrs.Factory(list)
    was_interrupted: bool = False

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if not result.passed]


class Grader:
    """A runner that grades one program on `jobs` threads. It calls `on_progress` with the number of runs so far."""

    def __init__(self, suite: Suite, program: Program, jobs: int, on_progress: Callable[[int], object]) -> None:
        self._grading = Grading(suite)
        self._assignment = suite.assignment
        self._program = program
        self._jobs = jobs
        self._on_progress = on_progress
        self._runs = 0
        self._right: Counter[str] = Counter()

    def run_all(self, cases: Iterable[Case]) -> Grading:
        """Run the suite's cases. After Ctrl-C, the results so far are kept."""
        grading, indices = self._grading, list[int]()
        try:
            for index, result in in_threads(self._run, cases, self._jobs, self._program.stop):
                place = bisect(indices, index)
                grading.results.insert(place, self._without_right_observations(result))
                indices.insert(place, index)
                self._count_a_run()
            if self._jobs > 1 and self._runs_disturb_each_other():
                self._run_failures_alone()
        except KeyboardInterrupt:
            grading.was_interrupted = True
        grading.groups = group_failures(grading.failures, self._right)
        grading.examples = [Example(group.failures[0]) for group in grading.groups[:MOST_EXAMPLES]]
        return grading

    def shrink_examples(self, on_progress: Callable[[int], object]) -> None:
        """Shrink the example of each of the first groups. After Ctrl-C, the smallest ones so far are kept."""
        grading, self._on_progress, self._runs = self._grading, on_progress, 0

        def shrunk(group: Group) -> Example:
            return shrink(self._assignment, self._program, group.failures[0], group.cause, self._count_a_run)

        try:
            for place, example in in_threads(shrunk, grading.groups[:MOST_EXAMPLES], self._jobs, self._program.stop):
                grading.examples[place] = example
        except KeyboardInterrupt:
            grading.notes.append("Shrinking was stopped, so the examples may not be the smallest.")

    def _run(self, case: Case) -> Result:
        try:
            run = self._program.run(case.text, len(case.expected))
        except MissingProgram as error:
            if not self._grading.results:
                raise
            # The program has run before, so its earlier results are kept.
            run = Run("", "no program", error.problem)
        return judge(case, run)

    def _count_a_run(self) -> None:
        self._runs += 1
        self._on_progress(self._runs)

    def _without_right_observations(self, result: Result) -> Result:
        """Count the right observations, and keep only the wrong ones, so that many results take little memory."""
        self._right.update(rule for each in result.observations if each.symptom is None for rule in each.rules)
        return result._replace(observations=tuple(each for each in result.observations if each.symptom))

    def _runs_disturb_each_other(self) -> bool:
        """Rerun each failure that would be shown, one at a time, and tell whether any of them gives another result."""
        groups = group_failures(self._grading.failures, self._right)
        for failure in [group.failures[0] for group in groups[:MOST_EXAMPLES]]:
            again = self._run(failure.case(self._assignment))
            if (again.verdict, again.first) != (failure.verdict, failure.first):
                return True
        return False

    def _run_failures_alone(self) -> None:
        self._jobs, results = 1, self._grading.results
        self._grading.notes.append(DISTURBED)
        for place, result in enumerate(results):
            if not result.passed:
                results[place] = self._without_right_observations(self._run(result.case(self._assignment)))
