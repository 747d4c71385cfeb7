"""Why an event happened: its chain of causes, and the evidence for its figures."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from fourheroes.events import Event
from fourheroes.projections.phrases import narrate
from fourheroes.replays.files import FilePath
from fourheroes.replays.index import Index
from fourheroes.replays.log import Log, as_log

DEEPEST = 4
WIDEST = 40
"""Of a long list of evidence, only this many of the latest are explained in their turn."""


class Fact(NamedTuple):
    """An event in words, with the earlier events that explain it."""

    event: Event
    step: int
    text: str
    evidence: tuple["Fact", ...] = ()
    see_above: tuple[int, ...] = ()
    """The `seq` of further evidence that the explanation has already given."""

    def __str__(self) -> str:
        return f"#{self.event.seq} [step {self.step}] {self.text}"

    def lines(self, indent: str) -> Iterator[str]:
        for fact in self.evidence:
            yield f"{indent}{fact}"
            yield from fact.lines(indent + "    ")
        if self.see_above:
            more = f"{len(self.see_above) - 8} earlier, " if len(self.see_above) > 8 else ""
            yield f"{indent}{more}{', '.join(f'#{seq}' for seq in self.see_above[-8:])}, as above"


class Explanation(NamedTuple):
    fact: Fact
    causes: tuple[Fact, ...]
    """Its cause, that one's cause, and so on."""

    def __str__(self) -> str:
        lines = [str(self.fact)]
        if self.causes:
            lines += ["Caused by:", *(f"  {cause}" for cause in self.causes)]
        if self.fact.evidence:
            lines += ["What led to it:", *self.fact.lines("  ")]
        return "\n".join(lines)


def why(log: Log | FilePath, seq: int) -> Explanation:
    """Explain one event. Print the result, or walk it."""
    index, given = Index(as_log(log)), {seq}
    story = index.log.game.story

    def fact(event: Event, depth: int, beside: Container[int] = ()) -> Fact:
        found = story.evidence(event, index) if depth < DEEPEST else ()
        evidence = [each for each in found if each.seq not in beside]
        above = tuple(each.seq for each in evidence if each.seq in given)
        new = {each.seq: each for each in evidence if each.seq not in given}
        given.update(new)
        early = len(new) - WIDEST
        facts = tuple(fact(each, DEEPEST if at < early else depth + 1, new) for at, each in enumerate(new.values()))
        return Fact(event, index.step_of(event.seq), narrate(story.narration, event, index.names), facts, above)

    subject = event = index.event(seq)
    causes = []
    while event.cause is not None:
        event = index.event(event.cause)
        causes.append(fact(event, DEEPEST))
    return Explanation(fact(subject, 0), tuple(causes))
