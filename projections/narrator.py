"""The narration of a match for one reader. The terminal, line mode and the page all take their sentences from here."""

from collections.abc import Iterable, Sequence
from typing import Any

from fourheroes.events import Ending, Event, Opening, SeatForfeited, seat_name
from fourheroes.projections.clicks import Choice
from fourheroes.projections.story import Story
from fourheroes.projections.text.names import UnitNames
from fourheroes.projections.text.phrases import Phrases, narrate, phrase, readably


class Narrator:
    """The teller of a match to one seat, or to a spectator. `names` says who the reader is, and must be kept current.

    With `knows_secrets`, the events are not concealed, so only the game's public output is used.
    """

    def __init__(self, story: Story[Any], opening: Opening, names: UnitNames, knows_secrets: bool = False) -> None:
        self.names = names
        self._story = story
        output = story.output(opening)
        # A kind of event that the narration leaves out is told as the output tells it.
        own: Phrases = {**{kind: each for kind, each in output.items() if kind is not Event}, **story.narration}
        self._phrases: Phrases = output if knows_secrets else own or {Event: readably}

    def line(self, event: Event) -> str:
        """Return the sentence for any event."""
        return narrate(self._phrases, event, self.names).strip()

    def sentences(self, events: Iterable[Event]) -> list[tuple[Event, str]]:
        """Return the sentences of those events that have a phrase, each with its event."""
        told = ((event, line.strip()) for event in events for line in phrase(self._phrases, event, self.names))
        return [(event, line) for event, line in told if line]

    def news(self, events: Sequence[Event]) -> list[tuple[Event, str]]:
        """Return what a player needs to hear of one step."""
        return self.sentences(self._story.news(events))

    def choices(self, state: Any, legal: Sequence[str], has_script: bool) -> list[Choice]:
        """Return the reader's moves. What a move would do is added to the hint of its last click."""
        choices = []
        for choice in self._story.clicks(state, legal, has_script):
            *earlier, last = choice.clicks
            hint = " ".join(filter(None, [last.hint, paragraph(line for _, line in self.sentences(choice.events))]))
            choices.append(choice._replace(clicks=[*earlier, last._replace(hint=hint)], events=()))
        return choices

    def verdict(self, ending: Ending, scores: Sequence[int]) -> str:
        """Say who has won, and why."""
        you, players = self.names.you, self.names.players
        if ending.winner is None and isinstance(ending, SeatForfeited):
            start = "Nobody wins"
        elif ending.winner is None:
            start = "A draw" if len(scores) > 1 and len(set(scores)) == 1 else "The end"
        elif you is None:
            start = f"{seat_name(players, ending.winner)} wins"
        elif ending.winner == you:
            start = "You win"
        elif scores[you - 1] == scores[ending.winner - 1]:
            start = f"You win with {seat_name(players, ending.winner, 'player')}"
        else:
            start = f"You lose. {seat_name(players, ending.winner)} wins"
        return f"{start}: {ending.reason_among(players)}"


def paragraph(sentences: Iterable[str]) -> str:
    """Join sentences, and end each with a full stop if it has no other mark."""
    return " ".join(each if each.endswith((".", "!", "?", "~")) else f"{each}." for each in sentences)
