"""The Great Wizard, who watches every game and reports it."""

from collections.abc import Callable

from fourheroes.events import Arrival, Event, Opening
from fourheroes.projections.phrases import Phrases, Speaker


class GreatWizard:
    """A subscriber like any other. He knows only what the events tell him, so a log gives him the live feed.

    wizard = GreatWizard(match.game.story.feed, print)
    match.subscribe(wizard, catch_up=True)
    """

    def __init__(self, feed: Callable[[Opening], Phrases], write: Callable[[str], object]) -> None:
        self._feed = feed
        self._write = write
        self._speaker = Speaker({})

    def __call__(self, event: Event) -> None:
        if event.seq == 0 and isinstance(event, Opening):
            self._speaker = Speaker(self._feed(event))
        for line in self._speaker.say(event):
            self._write(line)

    def watches(self, opening: Opening) -> tuple[type[Event], ...]:
        """The kinds of event that he needs. Subscribing him to these alone is faster, and changes no line."""
        return (Opening, Arrival, *self._feed(opening))
