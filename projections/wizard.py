"""The Great Wizard, who watches every game and reports it."""

from collections.abc import Callable, Iterable

from fourheroes.events import Arrival, Event, Opening, Step
from fourheroes.projections.text.names import UnitNames
from fourheroes.projections.text.phrases import Phrases, Wording, printable, silence, wording_of


class GreatWizard:
    """The subscriber that writes the feed of a match.

    `feed` is the game's `Story.feed` or `Story.output`, and `write` is called with each line. The wizard uses nothing
    but the events, so a log gives the same feed as a live match. He must receive the match from its opening event on::

        wizard = GreatWizard(match.game.story.feed, print)
        match.subscribe(wizard, catch_up=True)
    """

    def __init__(self, feed: Callable[[Opening], Phrases], write: Callable[[str], object]) -> None:
        self._feed = feed
        self._write = write
        self._phrases: Phrases | None = None
        self._names = UnitNames()
        self._wordings: dict[type[Event], Wording] = {}
        """The cached wording for each kind of event. Openings and arrivals are left out, as they need `_learn`."""

    def __call__(self, event: Event) -> None:
        self._report([event])

    def hear_step(self, step: Step) -> None:
        """Report all the events of a step.

        You can subscribe this method to `Step`, in place of the wizard himself. That gives the same lines, and is
        faster for a long match.
        """
        self._report(step.events)

    def _report(self, events: Iterable[Event]) -> None:
        wordings, names, write = self._wordings, self._names, self._write
        for event in events:
            wording = wordings.get(type(event)) or self._learn(event)
            if wording is silence:
                continue
            lines = wording(event, names)
            if isinstance(lines, str):
                write(printable(lines))
            else:
                for line in lines:
                    write(printable(line))

    def _learn(self, event: Event) -> Wording:
        """Take the phrases from the opening or a name from an arrival, and return the event's wording."""
        if isinstance(event, Opening):
            self._phrases = self._feed(event)
            self._wordings.clear()
        if self._phrases is None:
            raise RuntimeError("the Great Wizard has missed the opening; subscribe him with catch_up=True")
        wording = wording_of(self._phrases, type(event))
        if isinstance(event, Arrival | Opening):
            self._names.learn([event])
        else:
            self._wordings[type(event)] = wording
        return wording
