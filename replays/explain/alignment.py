"""Finding where someone's feed differs from a log's feed, in one pass over both."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice, zip_longest
from typing import Generic, NamedTuple, TypeVar

from fourheroes.core import Source
from fourheroes.events.base import UNNUMBERED
from fourheroes.projections import printable

MOST_FINDINGS = 200
WINDOWS = (64, 1024, 8192)
"""How far ahead to look for the place where the feeds agree again: a little first, as that is enough and quick."""

_TOKEN = re.compile(r"\w+|\S")


class FeedLine(NamedTuple):
    """A line of the Great Wizard's feed, with the event that it reports.

    Fields:
        seq: The sequence number of the event. It is -1 for a line in a file of expected output that no event gives.
        step: The number of the step.
        text: The line itself.
        tally: The name of the total in which the event is counted, such as "deaths", or None.
    """

    seq: int
    step: int
    text: str
    tally: str | None


class TheirLine(NamedTuple):
    """A line of the feed that is being audited.

    Fields:
        number: The number of the line in its file.
        text: The line itself.
    """

    number: int
    text: str


class Finding(NamedTuple):
    """One difference between the audited feed and the correct one. `str(finding)` describes it.

    Fields:
        kind: For one line, this is "missing", "extra", "altered" or "misplaced". It is "stops" if the audited feed ends
            too early, and "continues" if it goes on after the end.
        line: The number of the line in the audited feed where it differs.
        step: The number of the step.
        expected: The correct line, as a `FeedLine`, or None if there should be no line.
        found: The line in the audited feed, as a `TheirLine`, or None if it is missing.
        belongs: For a misplaced line, the number of the line in the audited feed before which it belongs.
        next_seq: The `seq` of the event whose line should come here. For an extra line, it is that of the next correct
            line.
    """

    kind: str
    line: int
    step: int
    expected: FeedLine | None
    found: TheirLine | None
    belongs: int | None = None
    next_seq: int | None = None

    def __str__(self) -> str:
        ours = f'"{printable(self.expected.text)}"' if self.expected else ""
        if self.expected and self.expected.seq != UNNUMBERED:
            ours += f" (#{self.expected.seq})"
        theirs = f'"{printable(self.found.text[:200])}"' if self.found else ""
        match self.kind:
            case "missing":
                return f"missing: expected {ours}"
            case "extra":
                return f"extra: found {theirs}"
            case "altered":
                return f"altered: found {theirs}, expected {ours}"
            case "stops":
                return f"the feed stops here, expected {ours} and more"
            case "continues":
                return f"the feed goes on after the log's last line, with {theirs} and more"
        assert self.found is not None
        return f"misplaced: {ours} stands at line {self.found.number}, but belongs before line {self.belongs}"


class Alignment(NamedTuple):
    findings: list[Finding]
    complete: bool
    """False if the comparison stopped at its limit of findings."""

    agreeing: int
    """How many of their lines are right."""


L = TypeVar("L", FeedLine, TheirLine)


Key = Callable[[FeedLine | TheirLine], str]
"""A function that returns a line in the form in which it is compared."""


def by_words(line: FeedLine | TheirLine) -> str:
    """Return a line in a form in which white space counts only where it separates two words or numbers."""
    return " ".join(_TOKEN.findall(line.text))


def without_white_space(line: FeedLine | TheirLine) -> str:
    """Return a line as `diff -w` compares it, and so as a course's checker does."""
    return "".join(line.text.split())


class _Ahead(Generic[L]):
    """An iterator over lines, with lookahead."""

    def __init__(self, lines: Iterable[L]) -> None:
        self._rest: Iterator[L] = iter(lines)
        self._seen: deque[L] = deque()
        self.last: L | None = None

    def peek(self, count: int) -> list[L]:
        self._seen.extend(islice(self._rest, max(0, count - len(self._seen))))
        return list(islice(self._seen, count))

    def take(self, count: int) -> list[L]:
        taken = [self._seen.popleft() for _ in range(count)]
        self.last = taken[-1] if taken else self.last
        return taken


class _Gap(NamedTuple):
    """A stretch where the feeds disagree."""

    line: int
    step: int
    """The step of the last line that agrees. An extra line is counted as part of that step."""

    missing: list[FeedLine]
    extra: list[TheirLine]
    next_seq: int | None


def align(expected: Iterable[FeedLine], feed: Source, key: Key = by_words) -> Alignment:
    """Find the differences between a feed and the expected lines, in order."""
    ours = _Ahead(line for line in expected if line.text.strip())
    theirs = _Ahead(TheirLine(number, text) for number, text in feed.lines())
    gaps: list[_Gap] = []
    departures = agreeing = 0
    while departures < MOST_FINDINGS:
        mine, yours = ours.peek(2), theirs.peek(2)
        if not mine and not yours:
            return Alignment(_findings(gaps, key), True, agreeing)
        if mine and yours and (mine[0].text == yours[0].text or key(mine[0]) == key(yours[0])):
            ours.take(1)
            theirs.take(1)
            agreeing += 1
            continue
        after_theirs = theirs.last.number + 1 if theirs.last else 1
        line = yours[0].number if yours else after_theirs
        step = ours.last.step if ours.last else 0
        if len(mine) > 1 and _is_cut_short(mine[0], yours, key):
            stop = Finding("stops", line, mine[0].step, mine[0], yours[0] if yours else None)
            return Alignment([*_findings(gaps, key), stop], True, agreeing)
        if not mine and len(yours) > 1:
            return Alignment([*_findings(gaps, key), Finding("continues", line, step, None, yours[0])], True, agreeing)
        missing, extra = _next_agreement(ours, theirs, key)
        if len(theirs.peek(extra + 1)) == extra:
            # Their feed ends within this gap. What it lacks beyond that is one finding, in the next iteration.
            missing = min(missing, max(1, extra))
        missing_lines = ours.take(missing)
        next_seq = ours.peek(1)[0].seq if ours.peek(1) else None
        gaps.append(_Gap(line, step, missing_lines, theirs.take(extra), next_seq))
        departures += max(missing, extra)
    return Alignment(_findings(gaps, key)[:MOST_FINDINGS], False, agreeing)


def _is_cut_short(expected: FeedLine, rest: list[TheirLine], key: Key) -> bool:
    """Tell whether nothing is left of their feed, or only the start of the expected line."""
    return not rest or (len(rest) == 1 and key(expected).startswith(key(rest[0])))


def _next_agreement(ours: _Ahead[FeedLine], theirs: _Ahead[TheirLine], key: Key) -> tuple[int, int]:
    """Return how many lines of each feed to skip until they agree again."""
    for window in WINDOWS:
        mine, yours = [*map(key, ours.peek(window))], [*map(key, theirs.peek(window))]
        # Among repeated lines, such as "K dead", difflib's longest match may overlook that one line explains it all.
        for missing, extra in (1, 1), (1, 0), (0, 1):
            fits = missing <= len(mine) and extra <= len(yours)
            if fits and mine[missing:][: window - 1] == yours[extra:][: window - 1]:
                return missing, extra
        blocks = SequenceMatcher(None, mine, yours).get_matching_blocks()
        if max(block.size for block in blocks) >= 5 or max(len(mine), len(yours)) < window:
            break
    return blocks[0].a, blocks[0].b


def _findings(gaps: list[_Gap], key: Key) -> list[Finding]:
    """Report a line that is missing here and extra there as misplaced. Pair the other lines of a gap as altered."""
    strays: dict[str, deque[TheirLine]] = defaultdict(deque)
    for gap in gaps:
        for stray in gap.extra:
            strays[key(stray)].append(stray)
    findings, moved = [], set[FeedLine | TheirLine]()
    for gap in gaps:
        for line in gap.missing:
            if strays[key(line)]:
                stray = strays[key(line)].popleft()
                moved |= {line, stray}
                findings.append(Finding("misplaced", min(gap.line, stray.number), line.step, line, stray, gap.line))
    for gap in gaps:
        missing = [line for line in gap.missing if line not in moved]
        extra = [line for line in gap.extra if line not in moved]
        after_extra = extra[-1].number + 1 if extra else gap.line
        for expected, found in zip_longest(missing, extra):
            if expected is None:
                step = missing[-1].step if missing else gap.step
                findings.append(Finding("extra", found.number, step, None, found, next_seq=gap.next_seq))
            elif found is None:
                findings.append(Finding("missing", after_extra, expected.step, expected, None, next_seq=expected.seq))
            else:
                findings.append(Finding("altered", found.number, expected.step, expected, found, next_seq=expected.seq))
    return sorted(findings, key=lambda finding: finding.line)
