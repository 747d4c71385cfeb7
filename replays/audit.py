"""The Great Wizard's feed, traced to events and compared with someone else's."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from fourheroes.core.setup import File, as_source
from fourheroes.projections import GreatWizard
from fourheroes.replays.alignment import FeedLine, Finding, align
from fourheroes.replays.explanation import Explanation, why
from fourheroes.replays.files import FilePath
from fourheroes.replays.log import Log, as_log


class Total(NamedTuple):
    in_log: int
    in_feed: int

    @property
    def left_out(self) -> int:
        """Events for which the rules give the feed no line."""
        return self.in_log - self.in_feed


class Report(NamedTuple):
    findings: list[Finding]
    complete: bool
    """False if the comparison stopped at its limit of findings."""

    explanation: Explanation | None
    """Of the event behind the first line that their feed lacks or has wrong."""

    @property
    def ok(self) -> bool:
        return not self.findings


class Audit:
    """`lines()` streams a log's feed, and `compare` holds another feed against it. Both fill `totals`."""

    def __init__(self, log: Log | FilePath) -> None:
        self.log = as_log(log)
        self._in_log: Counter[str] = Counter()
        self._in_feed: Counter[str] = Counter()

    @property
    def totals(self) -> dict[str, Total]:
        return {label: Total(self._in_log[label], self._in_feed[label]) for label in sorted(self._in_log)}

    def lines(self) -> Iterator[FeedLine]:
        self._in_log.clear()
        self._in_feed.clear()
        story, said = self.log.game.story, list[str]()
        wizard = GreatWizard(story.feed, said.append)
        for step in self.log.steps():
            for event in step.events:
                wizard(event)
                if label := story.tally(event):
                    self._in_log[label] += 1
                    if said:
                        self._in_feed[label] += 1
                if said:
                    yield from [FeedLine(event.seq, step.number, text, label) for text in said]
                    said.clear()

    def compare(self, feed: File) -> Report:
        """Find where a feed departs from the log's. White space and blank lines do not count."""
        lines = self.lines()
        findings, complete = align(lines, as_source(feed))
        for _ in lines:
            pass
        first = findings[0].expected if findings else None
        return Report(findings, complete, why(self.log, first.seq) if first else None)
