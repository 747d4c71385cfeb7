"""The Great Wizard, who watches every game and reports it."""

from collections.abc import Callable

from fourheroes.events import Arrival, Event, Opening
from fourheroes.projections.names import UnitNames
from fourheroes.projections.phrases import Phrases, phrase


class GreatWizard:
    """A subscriber like any other. He knows only what the events tell him, so a log gives him the live feed.

    wizard = GreatWizard(match.game.story.feed, print)
    match.subscribe(wizard, catch_up=True)
    """

    def __init__(self, feed: Callable[[Opening], Phrases], write: Callable[[str], object]) -> None:
        self._feed = feed
        self._write = write
        self._phrases: Phrases | None = None
        self._names = UnitNames()

    def __call__(self, event: Event) -> None:
        if isinstance(event, Arrival):
            self._names.learn([event])
        elif isinstance(event, Opening):
            self._phrases = self._feed(event)
        if self._phrases is None:
            raise RuntimeError("the Great Wizard has missed the opening; subscribe him with catch_up=True")
        for line in phrase(self._phrases, event, self._names):
            self._write(line)

    def watches(self, opening: Opening) -> tuple[type[Event], ...]:
        """Return the kinds of event that he needs. Subscribing him to these alone is faster, and changes no line."""
        return (Opening, Arrival, *self._feed(opening))
