"""The Great Wizard, who watches every game and reports it."""

from collections.abc import Callable

from fourheroes.events import Arrival, Event, Opening
from fourheroes.projections.names import Names, UnitNames
from fourheroes.projections.phrases import Phrases, Wording, printable, wording_of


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
        self._wordings: dict[type[Event], Wording] = {}
        """For each kind of event that he has met, and that teaches him nothing."""

    def __call__(self, event: Event) -> None:
        wording = self._wordings.get(type(event)) or self._learn(event)
        lines = wording(event, self._names)
        if isinstance(lines, str):
            self._write(printable(lines))
        else:
            for line in lines:
                self._write(printable(line))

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
            self._wordings[type(event)] = self._with_players(wording)
        return self._with_players(wording)

    def _with_players(self, wording: Wording) -> Wording:
        """Return a wording that puts in the players' names. A match without names pays nothing for this."""
        players = self._names.players
        if not players:
            return wording

        def named(event: Event, names: Names) -> list[str]:
            lines = wording(event, names)
            return [players.put_in(line) for line in ([lines] if isinstance(lines, str) else lines)]

        return named

    def watches(self, opening: Opening) -> tuple[type[Event], ...]:
        """Return the kinds of event that he needs. Subscribing him to these alone is faster, and changes no line."""
        return (Opening, Arrival, *self._feed(opening))
