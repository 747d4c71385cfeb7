"""The file of `--weights`: how many points each test is worth."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fnmatch import fnmatchcase
from pathlib import Path

from fourheroes.core import Source
from fourheroes.events.errors import brief
from fourheroes.tools.grading.results import Result

USUAL_WEIGHT = Decimal(1)

_SEPARATORS = " \t\xa0,;:=\"'"
_NAME_AND_WEIGHT = re.compile(rf"(.+?)([{_SEPARATORS}]+)([0-9]{{1,9}}(?:[.,][0-9]{{1,9}})?)")
_EXPECTED = "a test's name and its weight, such as: fight1, 2.5"

Weights = Mapping[str, Decimal]
"""The points of each scenario, by its name in the table of results."""


def read_weights(source: Source, tests: Sequence[str]) -> Weights:
    """Read lines of a name and a weight. A name may omit its folder and its extension, and may contain `*` and `?`.

    A line that names a test overrides any pattern, and a later pattern overrides an earlier one.
    """
    exact: dict[str, Decimal] = {}
    by_pattern: dict[str, Decimal] = {}
    spellings = {test: _spellings(test) for test in tests}
    for number, line in source.lines("#"):
        row = line.strip(_SEPARATORS)[:1000]
        found = _NAME_AND_WEIGHT.fullmatch(row)
        name = (found[1] if found else re.split(f"[{_SEPARATORS}]", row)[0]).casefold()
        named = [test for test in tests if name in spellings[test]]
        matched = named or [test for test in tests if any(fnmatchcase(each, name) for each in spellings[test])]
        if not row or not (exact or by_pattern or matched or (found and (found[2].strip() or " " not in name))):
            # Above the first weight, a line that names no test is a title or the names of the columns.
            continue
        if found is None or (found[2] == "," and "," in found[3]):
            raise source.error(number, f"found {brief(line)}, expected {_EXPECTED}")
        if not matched:
            raise source.error(
                number, f"no test is called {brief(found[1])}, expected a name such as {brief(tests[0])}"
            )
        if not exact.keys().isdisjoint(named):
            raise source.error(number, f"{brief(found[1])} has a weight already, expected one line for each test")
        (exact if named else by_pattern).update(dict.fromkeys(matched, Decimal(found[3].replace(",", "."))))
    if not exact and not by_pattern:
        raise source.error(1, f"there is no weight here, expected lines of {_EXPECTED}")
    return by_pattern | exact


def _spellings(test: str) -> set[str]:
    path = Path(test.casefold())
    starts = path.stem, f"{path.parent.name}/{path.stem}", (path.parent / path.stem).as_posix()
    return {each + ending for each in starts for ending in ("", path.suffix)}


def points_of(results: Iterable[Result], weights: Weights) -> Decimal:
    """Return what these tests are worth together."""
    return sum((weights.get(result.source.name, USUAL_WEIGHT) for result in results), Decimal(0))


def points_in_words(points: Decimal) -> str:
    return f"{points.normalize():f}"
