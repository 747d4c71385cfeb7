"""The Great Wizard's feed, traced to events and compared with someone else's."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from fourheroes.core import AnyGame
from fourheroes.core.engine.log_format import Damage
from fourheroes.core.notebooks import notebook_html
from fourheroes.core.setup import File, as_source
from fourheroes.events import Bus, Opening, Step
from fourheroes.events.bus import raise_failure
from fourheroes.projections import GreatWizard, Phrases, printable
from fourheroes.projections.history import Diagnosis, Dispute
from fourheroes.replays.checks.rerun import Change, Departure, rerun
from fourheroes.replays.checks.verify import changed_numbers
from fourheroes.replays.explain.alignment import Alignment, FeedLine, Finding, Key, align, by_words
from fourheroes.replays.explain.why import Explanation, explain, history_of
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath

Voice = Callable[[Opening], Phrases]
"""A game's feed or its output."""


class Total(NamedTuple):
    """The count of one sort of event in an audit, such as deaths.

    Fields:
        in_log: How many such events the log contains.
        in_feed: How many of them have a line in the correct feed.
    """

    in_log: int
    in_feed: int

    @property
    def left_out(self) -> int:
        """How many of the events have no line in the feed, because the game does not report them."""
        return self.in_log - self.in_feed


class Basis(NamedTuple):
    """The result of checking the log itself in an audit. It says whether a feed can be compared with that log.

    Fields:
        problem: A `Damage` error that says where the log breaks the rules, or None if it does not.
        unchecked_from: Usually None. For a log from another version of the rules, this is the first step that the
            current rules play differently, and so cannot check.
        last_step: The number of the last step of the log.
        finished: Whether the match has ended.
        changed_numbers: A `Change` for each rule number that differs from the game's default.
    """

    problem: Damage | None
    unchecked_from: int | None
    last_step: int
    finished: bool
    changed_numbers: list[Change]


class Report(NamedTuple):
    """The result of `Audit.compare`.

    Fields:
        findings: A `Finding` for each difference between the feeds.
        complete: False if the comparison stopped early, because it reached its limit of findings.
        basis: The `Basis`, which is the result of checking the log itself.
        is_output: True if the text was compared with the game's output, and not with its feed.
        reason: Lines that say why the line of the first finding is impossible, or which of its numbers are wrong.
        explanation: The `Explanation` of the event behind the first finding, or None.
        absent: Lines that say what did not happen at the first finding, and why not.
    """

    findings: list[Finding]
    complete: bool
    basis: Basis
    is_output: bool = False
    reason: Sequence[str] = ()
    explanation: Explanation | None = None
    absent: Sequence[str] = ()

    @property
    def ok(self) -> bool:
        """Whether the log follows the rules and the feed agrees with it."""
        return not self.findings and self.basis.problem is None

    def _repr_html_(self) -> str:
        return notebook_html(self)


class Audit:
    """An audit of a log, which gives the correct feed of the match and compares other feeds with it."""

    def __init__(self, log: Log | FilePath) -> None:
        self.log = as_log(log)
        self._totals = _Totals()
        self._basis: Basis | None = None

    @property
    def totals(self) -> dict[str, Total]:
        """A dict from the name of each sort of counted event, such as "deaths", to its `Total`.

        It is empty until you iterate over `lines()` or call `compare`.
        """
        in_log, in_feed = self._totals.in_log, self._totals.in_feed
        return {label: Total(in_log[label], in_feed[label]) for label in sorted(in_log)}

    @property
    def basis(self) -> Basis:
        """The `Basis`, which says whether the log follows the rules. A log that cannot even be read raises `Damage`."""
        if self._basis is None:
            deque(self._steps(), maxlen=0)
        assert self._basis is not None
        return self._basis

    def _steps(self) -> Iterator[Step]:
        """Yield the log's steps. The first pass also checks them by the rules, and stops at one that is forged."""
        log, checked = self.log, 0
        if self._basis is not None:
            yield from log.steps()
            return
        problem = unchecked_from = None
        try:
            for _, position in rerun(log):
                last, checked = position.last, checked + 1
                yield last
        except Damage as damage:
            # A feed made under other rules is still worth comparing with the log.
            is_of_other_rules = log.has_other_rules and isinstance(damage, Departure)
            problem, unchecked_from = (None, checked) if is_of_other_rules else (damage, None)
            for last in log.steps():
                if is_of_other_rules and last.number >= checked:
                    yield last
        numbers = changed_numbers(log.game, log.opening.numbers)
        self._basis = Basis(problem, unchecked_from, last.number, last.ending is not None, numbers)

    def lines(self) -> Iterator[FeedLine]:
        """Return an iterator over the correct feed of the match, with a `FeedLine` for each line."""
        self._totals = _Totals()
        return feed_lines(self.log.game, self.log.steps(), self.log.game.story.feed, self._totals)

    def compare(self, feed: File, key: Key = by_words) -> Report:
        """Compare a feed with the correct one, and return a `Report`. `feed` is a path or a `Source`.

        The text may be the Great Wizard's feed or the game's output, and is compared with the one that it is closer to.
        If the log itself breaks the rules, nothing is compared, and the report says so in its `basis`.

        Blank lines are ignored, and by default so is extra white space. To compare lines in another way, pass a
        function as `key`. It receives a `FeedLine` or a `TheirLine`, and two lines agree if its results for them are
        equal.
        """
        theirs, story = as_source(feed), self.log.game.story
        if self._basis is not None and self._basis.problem is not None:
            return Report([], True, self._basis)
        best: Alignment | None = None
        for voice in story.feed, story.output:
            totals = _Totals()
            lines = feed_lines(self.log.game, self._steps(), voice, totals)
            alignment = align(lines, theirs, key)
            deque(lines, maxlen=0)
            if self.basis.problem is not None:
                return Report([], True, self.basis)
            if best is None or _closeness(alignment) > _closeness(best):
                best, self._totals, is_output = alignment, totals, voice is not story.feed
            if not best.findings or story.output(self.log.opening) == story.feed(self.log.opening):
                break
        assert best is not None
        report = Report(best.findings, best.complete, self.basis, is_output)
        return self._explained(report) if best.findings else report

    def _explained(self, report: Report) -> Report:
        first = report.findings[0]
        if first.kind in ("stops", "continues"):
            return report
        history = history_of(self.log)
        expected = history.event(first.expected.seq) if first.expected else None
        diagnosis = None
        if first.kind != "misplaced":
            last = history.first_seqs[first.step + 1] - 1
            at = history.event(last if first.next_seq is None else min(first.next_seq, last))
            dispute = Dispute(first.step, at, expected, first.found.text if first.found else None)
            diagnosis = self.log.game.story.diagnose(dispute, history)
        reason, subject, evidence, absent = diagnosis or Diagnosis((), expected)
        return report._replace(
            reason=[printable(line) for line in reason],
            explanation=None if subject is None else explain(self.log.game.story, history, subject, evidence),
            absent=[printable(line) for line in absent],
        )


class _Totals:
    def __init__(self) -> None:
        self.in_log: Counter[str] = Counter()
        self.in_feed: Counter[str] = Counter()


def feed_lines(game: AnyGame, steps: Iterable[Step], voice: Voice, totals: _Totals | None = None) -> Iterator[FeedLine]:
    """Yield what the Great Wizard says about some steps, each line with its event."""
    said: list[str] = []
    lines: list[FeedLine] = []
    wizard, tally, counts = GreatWizard(voice, said.append), game.story.tally, totals or _Totals()

    def trace(step: Step) -> None:
        for event in step.events:
            wizard(event)
            if label := tally(event):
                counts.in_log[label] += 1
                counts.in_feed[label] += bool(said)
            if said:
                lines.extend([FeedLine(event.seq, step.number, text, label) for text in said])
                said.clear()

    bus = Bus(raise_failure)
    bus.subscribe(trace, Step)
    for step in steps:
        bus.publish(step)
        yield from lines
        lines.clear()


def _closeness(alignment: Alignment) -> tuple[int, int]:
    return alignment.agreeing, -len(alignment.findings)
