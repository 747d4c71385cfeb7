"""Where someone's feed departs from a log's, found in one pass over both."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice, zip_longest
from typing import Generic, NamedTuple, TypeVar

from fourheroes.core import Source
from fourheroes.projections import printable

MOST_FINDINGS = 200
WINDOWS = (64, 1024, 8192)
"""How far ahead to look for the place where the feeds agree again: a little first, as that is enough and quick."""

_TOKEN = re.compile(r"\w+|\S")


class FeedLine(NamedTuple):
    """A line of the Great Wizard's, with the event that it reports."""

    seq: int
    step: int
    text: str
    tally: str | None


class TheirLine(NamedTuple):
    number: int
    text: str


class Finding(NamedTuple):
    kind: str
    """One of "missing", "extra", "altered" and "misplaced"."""

    line: int
    """Where in their feed it departs."""

    step: int
    expected: FeedLine | None
    found: TheirLine | None
    belongs: int | None = None
    """For a misplaced line, the line of their feed before which it belongs."""

    def __str__(self) -> str:
        expected = f'expected "{self.expected.text}" (#{self.expected.seq})' if self.expected else ""
        found = f'found "{printable(self.found.text[:200])}"' if self.found else ""
        if self.kind == "misplaced" and self.found and self.expected:
            return (
                f'misplaced: "{self.expected.text}" (#{self.expected.seq}) stands at line {self.found.number}, '
                f"but belongs before line {self.belongs}"
            )
        return f"{self.kind}: {', '.join(filter(None, (found, expected)))}"


L = TypeVar("L", FeedLine, TheirLine)


def _key(line: FeedLine | TheirLine) -> str:
    """White space counts only where it parts two words or numbers."""
    return " ".join(_TOKEN.findall(line.text))


class _Ahead(Generic[L]):
    """Lines that can be looked at before they are taken."""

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
    missing: list[FeedLine]
    extra: list[TheirLine]


def align(expected: Iterable[FeedLine], feed: Source) -> tuple[list[Finding], bool]:
    """The departures in order, and whether the comparison reached the end rather than the limit of findings."""
    ours = _Ahead(line for line in expected if line.text.strip())
    theirs = _Ahead(TheirLine(*line) for line in feed.lines())
    gaps: list[_Gap] = []
    departures = 0
    while departures < MOST_FINDINGS:
        mine, yours = ours.peek(1), theirs.peek(1)
        if not mine and not yours:
            return _findings(gaps), True
        if mine and yours and (mine[0].text == yours[0].text or _key(mine[0]) == _key(yours[0])):
            ours.take(1)
            theirs.take(1)
            continue
        line, step = 1, 0
        if yours:
            line = yours[0].number
        elif theirs.last:
            line = theirs.last.number + 1
        if mine:
            step = mine[0].step
        elif ours.last:
            step = ours.last.step
        missing, extra = _next_agreement(ours, theirs)
        gaps.append(_Gap(line, step, ours.take(missing), theirs.take(extra)))
        departures += max(missing, extra)
    return _findings(gaps)[:MOST_FINDINGS], False


def _next_agreement(ours: _Ahead[FeedLine], theirs: _Ahead[TheirLine]) -> tuple[int, int]:
    """How many lines of each to pass over."""
    for window in WINDOWS:
        mine, yours = [*map(_key, ours.peek(window))], [*map(_key, theirs.peek(window))]
        # Among repeated lines, such as "K dead", difflib's longest match may overlook that one line explains it all.
        for missing, extra in (1, 1), (1, 0), (0, 1):
            fits = missing <= len(mine) and extra <= len(yours)
            if fits and mine[missing:][: window - 1] == yours[extra:][: window - 1]:
                return missing, extra
        blocks = SequenceMatcher(None, mine, yours).get_matching_blocks()
        if max(block.size for block in blocks) >= 5 or max(len(mine), len(yours)) < window:
            break
    return blocks[0].a, blocks[0].b


def _findings(gaps: list[_Gap]) -> list[Finding]:
    """A line that is missing here and extra there is misplaced. What is left of a gap pairs off as altered."""
    strays: dict[str, deque[TheirLine]] = defaultdict(deque)
    for gap in gaps:
        for stray in gap.extra:
            strays[_key(stray)].append(stray)
    findings, moved = [], set[FeedLine | TheirLine]()
    for gap in gaps:
        for line in gap.missing:
            if strays[_key(line)]:
                stray = strays[_key(line)].popleft()
                moved |= {line, stray}
                findings.append(Finding("misplaced", min(gap.line, stray.number), line.step, line, stray, gap.line))
    for gap in gaps:
        missing = [line for line in gap.missing if line not in moved]
        extra = [line for line in gap.extra if line not in moved]
        for expected, found in zip_longest(missing, extra):
            kind = "altered" if expected and found else "missing" if expected else "extra"
            place = found.number if found else extra[-1].number + 1 if extra else gap.line
            findings.append(Finding(kind, place, expected.step if expected else gap.step, expected, found))
    return sorted(findings, key=lambda finding: finding.line)
