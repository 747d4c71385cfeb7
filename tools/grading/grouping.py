"""Grouping a program's failures by their likely cause.

Crashes are grouped by their error message. Wrong outputs are grouped by spectrum-based fault localization: the game
says which rules each unit's lines depend on. A rule is suspect if it is common among the units with wrong lines and
rare among the others. The most suspect rule's units form a group, and the search repeats on the remaining units.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from fourheroes.core import Observation
from fourheroes.tools.grading.results import WRONG, Result

MIN_EVIDENCE = 3
"""A rule is named only if at least this many of the units with it are wrong, and at least a quarter of them."""

_KINDS_OF_FINDING = {
    "missing": "a missing line",
    "extra": "an extra line",
    "altered": "a wrong line",
    "misplaced": "lines in the wrong order",
    "stops": "an output that stops early",
    "continues": "an output that goes on too long",
}


class CauseKind(IntEnum):
    """The kinds of cause, in the order in which they are reported."""

    CRASH = 0
    OTHER_TROUBLE = 1
    WRONG_OUTPUT = 2
    OTHER_EXPECTED_OUTPUT = 3
    OPEN_POINT = 4


class Cause(NamedTuple):
    """The likely cause that a group of failures shares."""

    kind: CauseKind
    symptom: str
    rule: str | None = None
    """For wrong observations, the rule that they share."""

    rivals: frozenset[str] = frozenset()
    """The rules of other groups. A unit that depends on one of those may be wrong because of that one."""

    is_certain: bool = True
    """False if there are too few observations to name the rule. A smaller scenario then need not have that rule."""

    def shows_in(self, result: Result) -> bool:
        if self.rule is None:
            return not result.passed and _plain_cause(result) == self
        return bool(self.units_in(result))

    def units_in(self, result: Result) -> list[int]:
        wrong = [each for each in result.observations if each.symptom and self.rivals.isdisjoint(each.rules)]
        return [each.unit for each in wrong if self.rule in each.rules or not self.is_certain]


class Group(NamedTuple):
    """The failures that have the same likely cause."""

    cause: Cause
    title: str
    failures: list[Result]
    """The simplest comes first."""


def group_failures(failures: Sequence[Result], right: Counter[str]) -> list[Group]:
    """Put each failure into one group. `right` counts, for each rule, the units that use it and have correct lines."""
    observed = {place: each for place, each in enumerate(failures) if _plain_cause(each).kind == CauseKind.WRONG_OUTPUT}
    wrong = [(place, each) for place, result in observed.items() for each in result.observations if each.symptom]
    titles, candidates = {}, defaultdict[int, list[Cause]](list)
    by_title: dict[str, Cause] = {}
    for suspected, title, places in _suspect_rules(wrong, right):
        # Causes with too little evidence for a name cannot be told apart, so those with one symptom share a group.
        cause = by_title.setdefault(title, suspected)
        titles[cause] = title
        for place in places:
            candidates[place].append(cause)
    members: dict[Cause, list[Result]] = defaultdict(list)
    for place, failure in sorted(enumerate(failures), key=lambda item: len(candidates[item[0]])):
        # A scenario may show several causes. It goes to the smallest of their groups, so that no cause is hidden.
        causes = candidates[place] or [_plain_cause(failure)]
        members[min(causes, key=lambda cause: len(members.get(cause, ())))].append(failure)
    groups = [
        Group(cause, titles.get(cause) or _title(cause, results), sorted(results, key=lambda result: result.rank))
        for cause, results in members.items()
    ]
    order = {cause: place for place, cause in enumerate(titles)}
    groups.sort(key=lambda group: (group.cause.kind, order.get(group.cause, -1), -len(group.failures)))
    named = frozenset(cause.rule for cause in titles if cause.rule and cause.is_certain)
    return [_apart_from_rivals(group, named) for group in groups]


def _apart_from_rivals(group: Group, rules: frozenset[str]) -> Group:
    """Move the failures that show this group's rule and no other group's to the front. The first is the example."""
    cause = group.cause._replace(rivals=rules - {group.cause.rule})
    if cause.rule is None or not any(map(cause.shows_in, group.failures)):
        return group
    return Group(cause, group.title, sorted(group.failures, key=lambda failure: not cause.shows_in(failure)))


def _suspect_rules(wrong: list[tuple[int, Observation]], right: Counter[str]) -> Iterable[tuple[Cause, str, list[int]]]:
    """Yield causes, the likeliest first, each with its title and the indices of the failures that show it."""
    while counts := Counter(rule for _, each in wrong for rule in each.rules):
        shares = {rule: count / (count + right[rule] + 1) for rule, count in counts.items()}
        rule = max(sorted(counts), key=lambda rule: counts[rule] * shares[rule] ** 2)
        taken = [(place, each) for place, each in wrong if rule in each.rules]
        wrong = [(place, each) for place, each in wrong if rule not in each.rules]
        symptom = str(Counter(each.symptom for _, each in taken).most_common(1)[0][0])
        is_named = counts[rule] >= MIN_EVIDENCE and shares[rule] >= 1 / 4
        # Some rules always apply together, such as the two abilities of a class. No evidence tells those apart.
        shared = frozenset.intersection(*(each.rules for _, each in taken))
        tied = sorted(other for other in shared if (counts[other], right[other]) == (counts[rule], right[rule]))
        title = f"{symptom}; suspect: {' or '.join(tied)}" if is_named else symptom
        yield (
            Cause(CauseKind.WRONG_OUTPUT, symptom, rule, is_certain=is_named),
            title,
            list(dict.fromkeys(place for place, _ in taken)),
        )


def _plain_cause(result: Result) -> Cause:
    """Return the cause of a failure, using only its verdict and its first wrong line."""
    if result.may_be_no_bug:
        return Cause(CauseKind.OPEN_POINT, "a difference after a point that the exercise leaves open")
    if result.verdict == "crash":
        # Indices, addresses and quoted values differ from one scenario to the next.
        return Cause(CauseKind.CRASH, re.sub(r"0x\w+|-?[0-9]+|'[^']*'|(?<=: )\"[^\"]*\"", "_", _crash_in_words(result)))
    if result.verdict != WRONG or result.first is None:
        return Cause(CauseKind.OTHER_TROUBLE, result.verdict)
    if result.file_departure is not None:
        return Cause(
            CauseKind.OTHER_EXPECTED_OUTPUT, "a difference from an expected file that itself differs from our result"
        )
    return Cause(CauseKind.WRONG_OUTPUT, _KINDS_OF_FINDING[result.first.kind])


def _title(cause: Cause, failures: Sequence[Result]) -> str:
    if cause.kind == CauseKind.CRASH:
        return f"a crash: {_crash_in_words(failures[0])}"
    return "a timeout" if cause.symptom == "timeout" else cause.symptom


def _crash_in_words(result: Result) -> str:
    return result.run.message or result.run.detail
