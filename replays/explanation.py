"""Why an event happened: its chain of causes, and the evidence for its figures."""

from collections.abc import Iterator
from typing import NamedTuple

from fourheroes.events import Event
from fourheroes.projections.phrases import phrase
from fourheroes.replays.framing import LogPath
from fourheroes.replays.index import Index
from fourheroes.replays.log import Log, as_log

DEEPEST = 4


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
            yield f"{indent}{', '.join(f'#{seq}' for seq in self.see_above)}, as above"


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


def narrate(index: Index, event: Event) -> str:
    return "; ".join(phrase(index.log.game.story.narration, event, index.names)) or type(event).__name__


def why(log: Log | LogPath, seq: int) -> Explanation:
    """Explain one event. Print the result, or walk it."""
    index, given = Index(as_log(log)), {seq}

    def fact(event: Event, depth: int) -> Fact:
        evidence = list(index.log.game.story.evidence(event, index)) if depth < DEEPEST else []
        above = tuple(each.seq for each in evidence if each.seq in given)
        new = [each for each in evidence if each.seq not in given]
        given.update(each.seq for each in new)
        facts = tuple(fact(each, depth + 1) for each in new)
        return Fact(event, index.step_of(event.seq), narrate(index, event), facts, above)

    subject = event = index.event(seq)
    causes = []
    while event.cause is not None:
        event = index.event(event.cause)
        causes.append(fact(event, DEEPEST))
    return Explanation(fact(subject, 0), tuple(causes))
