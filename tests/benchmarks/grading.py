"""How many of arena's numbers `grade` would catch a program getting wrong."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fourheroes.core import Source, load_game
from fourheroes.events import Value
from fourheroes.events.arena import Numbers
from fourheroes.tools.grading.cases import Assignment, Case
from tests.benchmarks.measure import Row, at_least

SCENARIOS = 100
SEEDS = 5


def slips(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield a value with one figure wrong, for each figure that is not 0: by 1 if it is small, and else by 5."""
    if type(value) is int and value != 0:
        yield path, value + (1 if abs(value) < 10 else 5)
    elif isinstance(value, Value):
        for name, field in vars(value).items():
            for place, changed in slips(field, f"{path}.{name}".lstrip(".")):
                yield place, value.replace(**{name: changed})
    elif isinstance(value, tuple):
        for index, row in enumerate(value):
            for place, changed in slips(row, f"{path}.{row.name}"):
                yield place, (*value[:index], changed, *value[index + 1 :])


def is_caught(assignment: Assignment, wrong: Numbers, scenarios: list[tuple[Source, str]]) -> bool:
    mistaken = assignment._replace(request=assignment.request._replace(numbers=wrong))
    return any(Case(mistaken, source).expected != right for source, right in scenarios)


def grading(_: Path) -> Iterator[Row]:
    assignment = Assignment.of(load_game("arena"))
    wrong_numbers = dict(slips(assignment.request.numbers))
    for seed in range(1, SEEDS + 1):
        cases = [assignment.drawn(str(seed), number) for number in range(1, SCENARIOS + 1)]
        scenarios = [(case.request.sources[0], case.expected) for case in cases]
        missed = [name for name, wrong in wrong_numbers.items() if not is_caught(assignment, wrong, scenarios)]
        caught, detail = len(wrong_numbers) - len(missed), f"missed: {', '.join(missed) or 'none'}"
        what = f"Of {len(wrong_numbers)} wrong numbers, those that {SCENARIOS} scenarios of seed {seed} show"
        yield at_least(what, caught / len(wrong_numbers), 0.95, "{:.1%}", detail)
