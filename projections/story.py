"""A game's words and pictures for its events."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic

import attrs

from fourheroes.events import Arrival, Death, Event, Revival
from fourheroes.projections.clicks import Choice, buttons
from fourheroes.projections.fold import State
from fourheroes.projections.guide import Power, Totals
from fourheroes.projections.history import Diagnosis, Dispute, History
from fourheroes.projections.scene import Scene
from fourheroes.projections.text.names import Names
from fourheroes.projections.text.phrases import Phrases, headlines, plainly


def tally_by_kind(event: Event) -> str | None:
    if isinstance(event, Arrival):
        return "arrivals"
    if isinstance(event, Death):
        return "deaths"
    if isinstance(event, Revival):
        return "revivals"
    return None


def headline_feed(_: object) -> Phrases:
    """Report only what cannot be secret. This is the feed of a game that names none."""
    return {Event: headlines}


@attrs.frozen(kw_only=True, eq=False)
class Story(Generic[State]):
    """The part of a game that presents its events as text and pictures. Every field has a default.

    Fields:
        narration: The `Phrases` that tell players what has happened. All text about a match comes from here, except the
            feed and the output. The phrases may mention secrets, because events are concealed before a player is told
            of them. For a kind of event without a phrase, the screens use the phrase of the output. By default an event
            is shown as its type and its fields.
        news: A function `news(events)` that selects the events of a step that a player is told about. By default a
            player is told about every event that has a phrase.
        feed: A function `feed(opening)` that returns the `Phrases` of the Great Wizard's feed. They must reveal no
            secret. By default he reports every event. But if the game has its own `Seats.view`, and so may have
            secrets, he reports by default only arrivals, deaths, revivals and the end.
        output: A function `output(opening)` that returns the `Phrases` that `run` prints. They must reveal no secret.
            By default they are those of the feed. People keep feeds and outputs and audit them later, so do not change
            the wording of either.
        goal: A function `goal(opening)` that returns a sentence on how to win. By default the game's `summary` is used.
        powers: A function `powers(opening, behaviours)` that returns a `Power` for each rule or thing that a player
            should know about. The help of every screen lists them. By default the help shows `Seats.help` and the rule
            numbers.
        totals: A function `totals(state, events, names)` that returns a table about a finished match, as
            `{row: {column: figure}}`. It receives the last state and all the events. By default there is no table.
        step_name: The game's own word for a step, such as "round".
        evidence: A function `evidence(event, history)` that returns the earlier events that explain the numbers in an
            event. `why` shows them. By default `why` shows only the chain of causes.
        working: A function `working(event, history)` that returns the calculations behind the numbers in an event, one
            on each line. `why` prints them under the event. By default there are none.
        diagnose: A function `diagnose(dispute, history)` that explains the first place where somebody else's feed is
            wrong. It receives a `Dispute`, and returns a `Diagnosis` or None. By default `audit` explains the event
            whose line is missing or wrong.
        tally: A function `tally(event)` that returns the name of the total in which an audit counts the event, or None.
            By default an audit counts arrivals, deaths and revivals.
        scene: A function `scene(state, events)` that returns the `Scene` to draw. It receives the state after a step
            and the events of that step, both as the reader knows them. By default the position is shown as text.
        figures: A function `figures(state, unit)` that returns short facts about a unit, such as "HP 300 of 900". They
            are shown when the reader selects the unit. The web page calls it for each unit that is in the events or the
            scene of a step, even a dead one. By default there are no facts.
        clicks: A function `clicks(state, legal, has_script)` that returns a `Choice` for each move. It receives the
            state as the seat to move knows it, and the legal commands of that seat. `has_script` is True if a file
            supplies whatever a command leaves out. By default each legal command is one button.
    """

    narration: Phrases = attrs.Factory(dict)
    news: Callable[[Sequence[Event]], Iterable[Event]] = lambda events: events
    feed: Callable[[Any], Phrases] = headline_feed
    output: Callable[[Any], Phrases] = attrs.field(default=attrs.Factory(lambda self: self.feed, takes_self=True))
    goal: Callable[[Any], str] = lambda opening: ""
    powers: Callable[[Any, Any], Iterable[Power]] = lambda opening, behaviours: ()
    totals: Callable[[State, Iterable[Event], Names], Totals] = lambda state, events, names: {}
    step_name: str = "step"
    evidence: Callable[[Any, History], Iterable[Event]] = lambda event, history: ()
    working: Callable[[Any, History], Iterable[str]] = lambda event, history: ()
    diagnose: Callable[[Dispute, History], Diagnosis | None] = lambda dispute, history: None
    tally: Callable[[Event], str | None] = tally_by_kind
    scene: Callable[[State, Sequence[Event]], Scene] | None = None
    figures: Callable[[State, int], Iterable[str]] = lambda state, unit: ()
    clicks: Callable[[State, Sequence[str], bool], Iterable[Choice]] = buttons

    def without_secrets(self) -> "Story[State]":
        """Return the story for a game that hides nothing, in which the default feed can narrate every event.

        :meta private:
        """

        def full_feed(_: object) -> Phrases:
            return {Event: plainly, **self.narration}

        feed = full_feed if self.feed is headline_feed else self.feed
        output = full_feed if self.output is headline_feed else self.output
        return attrs.evolve(self, feed=feed, output=output)


def all_but(*kinds: type[Event]) -> Callable[[Sequence[Event]], list[Event]]:
    """Return a function for `Story.news` that leaves out some kinds of event."""
    return lambda events: [event for event in events if not isinstance(event, kinds)]
