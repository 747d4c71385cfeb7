"""Why an event happened: its chain of causes, the calculation of its figures, and the earlier events behind them."""

from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from fourheroes.core.engine.log_format import LogError
from fourheroes.core.notebooks import notebook_html
from fourheroes.events import Event
from fourheroes.projections import History, Story, printable
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays.log import Log, as_log
from fourheroes.replays.storage.files import FilePath

DEEPEST = 4
WIDEST = 40
"""In a long list of evidence, only this many of the latest events get their own explanation."""

MOST_REFERENCES = 8


class Fact(NamedTuple):
    """One event in an `Explanation`, with the earlier events that explain it.

    Fields:
        event: The event.
        step: The number of the step that contains it.
        text: The narration of the event.
        evidence: A `Fact` for each earlier event that explains the numbers in this one.
        see_above: The `seq` of each further piece of evidence that the explanation has already given elsewhere.
        working: The calculations behind the numbers in the event, one on each line.
    """

    event: Event
    step: int
    text: str
    evidence: tuple["Fact", ...] = ()
    see_above: tuple[int, ...] = ()
    working: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"#{self.event.seq} [step {self.step}] {self.text}"

    def evidence_lines(self, indent: str) -> Iterator[str]:
        for fact in self.evidence:
            yield f"{indent}{fact}"
            yield from (f"{indent}    {line}" for line in fact.working)
            yield from fact.evidence_lines(indent + "    ")
        if self.see_above:
            yield indent + self.references()

    def references(self) -> str:
        """Return the line that stands for the evidence in `see_above`.

        :meta private:
        """
        references = [f"#{seq}" for seq in self.see_above[-MOST_REFERENCES:]]
        if len(self.see_above) > MOST_REFERENCES:
            references.insert(0, f"{len(self.see_above) - MOST_REFERENCES} earlier")
        return f"{', '.join(references)}, as above"


class Explanation(NamedTuple):
    """The result of `why`. Printing it gives the same explanation as the command `why`.

    Fields:
        fact: The event that is explained, as a `Fact` with its evidence.
        causes: The chain of causes, each as a `Fact`. It starts with the direct cause, and goes back in time.
    """

    fact: Fact
    causes: tuple[Fact, ...]

    def __str__(self) -> str:
        lines = [str(self.fact), *(f"    {line}" for line in self.fact.working)]
        if self.causes:
            lines.append("Caused by:")
        for cause in self.causes:
            lines += [f"  {cause}", *(f"      {line}" for line in cause.working)]
        if self.fact.evidence:
            lines += ["What led to it:", *self.fact.evidence_lines("  ")]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return notebook_html(self)


def why(log: Log | FilePath, seq: int) -> Explanation:
    """Explain why the event with the sequence number `seq` happened, and return an `Explanation`.

    You can print the result or read its fields. If the log has no such event, this raises a `LogError`.
    """
    log = as_log(log)
    history = history_of(log, seq)
    if not 0 <= seq < history.first_seqs[-1]:
        raise LogError(f"there is no event {seq}, expected 0 to {len(log) - 1}", log.path)
    return explain(log.game.story, history, history.event(seq))


def history_of(log: Log, last_seq: float = inf) -> History:
    """Index a log, up to the step of an event. The history reads each event from the file when it is asked for.

    The hash chain of the later steps is checked too, but their events are not decoded.
    """
    reader, marks = log.reader, [log.reader.start]
    frame_of = lru_cache(4)(lambda step: next(reader.frames(marks[step])))

    def fetch(seqs: Sequence[int]) -> list[Event]:
        if not seqs:
            return []
        first_step = history.step_of(seqs[0])
        if first_step == history.step_of(seqs[-1]):
            return reader.some_events(frame_of(first_step), seqs)
        # This is one pass, because a gzipped log would have to be unpacked from its start for each seek.
        return reader.events_at(seqs, marks[first_step])

    history = History(fetch)
    for frame, step in reader.read():
        marks.append(frame.end)
        history(step)
        if frame.end.seq > last_seq:
            deque(reader.frames(frame.end), maxlen=0)
            break
    return history


def explain(
    story: Story[Any], history: History, subject: Event, evidence: Iterable[Event] | None = None
) -> Explanation:
    """Explain an event. With `evidence`, give only these events for it, and neither its causes nor its working."""
    explainer = _Explainer(story, history, subject)
    if evidence is not None:
        return Explanation(explainer.with_evidence(subject, evidence, depth=0), ())
    fact = explainer.explained(subject, depth=0)
    causes = []
    event = subject
    while event.cause is not None:
        event = history.event(event.cause)
        causes.append(explainer.cause(event))
    return Explanation(fact, tuple(causes))


def working_of(story: Story[Any], history: History, event: Event) -> tuple[str, ...]:
    return tuple(map(printable, story.working(event, history)))


class _Explainer:
    """The builder of one explanation's facts. It gives no event as evidence twice."""

    def __init__(self, story: Story[Any], history: History, subject: Event) -> None:
        self._history = history
        self._story = story
        self._given = {subject.seq}

    def bare(self, event: Event) -> Fact:
        return Fact(event, self._history.step_of(event.seq), narrate(self._story.narration, event, self._history.names))

    def cause(self, event: Event) -> Fact:
        """Return a fact with its working, unless the evidence has given that."""
        if event.seq in self._given:
            return self.bare(event)
        return self.bare(event)._replace(working=working_of(self._story, self._history, event))

    def explained(self, event: Event, depth: int, beside: Container[int] = ()) -> Fact:
        """Return a fact with its working and evidence. `beside` holds the events of the list that it is in."""
        if depth == DEEPEST:
            return self.bare(event)
        evidence = [each for each in self._story.evidence(event, self._history) if each.seq not in beside]
        return self.with_evidence(event, evidence, depth)._replace(
            working=working_of(self._story, self._history, event)
        )

    def with_evidence(self, event: Event, evidence: Iterable[Event], depth: int) -> Fact:
        new, above = {}, []
        for each in evidence:
            if each.seq in self._given:
                above.append(each.seq)
            else:
                new[each.seq] = each
        self._given.update(new)
        events = list(new.values())
        facts = [self.bare(each) for each in events[:-WIDEST]]
        facts += [self.explained(each, depth + 1, new) for each in events[-WIDEST:]]
        return self.bare(event)._replace(evidence=tuple(facts), see_above=tuple(above))
