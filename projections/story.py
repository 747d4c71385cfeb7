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
    """The presentation of a game's events, as text and pictures. Every field has a default.

    Fields:
        narration: A phrase for each kind of event, secrets included. All that a person reads of a match comes from
            here, but for the feed and the output. A player's events are concealed first. On the screens, a kind without
            a phrase is told as the output tells it. By default an event reads as its type and its fields.
        news: Gives the events that a player is told of, from those of a step. By default that is each with a phrase.
        feed: Gives the phrases that the Great Wizard reports, from the opening event. It must reveal no secret.
            By default he narrates every event. If the game has a `view` of its own, and so may have secrets, he
            reports only arrivals, deaths, revivals and the end.
        output: Gives the phrases that `run` prints, from the opening event. It must reveal no secret. By default it is
            the feed. People keep a feed or an output and audit it later, so do not change their words.
        goal: Gives a sentence on how to win, from the opening event. By default it is the game's `summary`.
        powers: Gives a `Power` for each rule or thing that a player should know about, from the opening event and the
            game's `Behaviours`. Every screen's help lists them. By default it has `Seats.help` and the rule numbers.
        totals: Gives a table of how a finished match went, as `{row: {column: figure}}`, from the last state, all the
            events and their `Names`. By default there is none.
        step_name: The game's own word for a step, such as "round".
        evidence: Gives the earlier events that explain an event's figures, for `why`, from the event and the
            match's `History`. By default `why` gives only the chain of causes.
        working: Gives the calculations behind an event's figures, one on each line, from the event and the match's
            `History`. `why` prints them under the event. By default there are none.
        diagnose: Gives a `Diagnosis` of the first place where somebody's feed differs, from a `Dispute` and the match's
            `History`; or None. By default `audit` explains the event whose line they lack or have wrong.
        tally: Gives the name of the total in an audit that an event counts towards, or None. By default the
            totals are of arrivals, deaths and revivals.
        scene: Gives the `Scene` that the page and the terminal draw, from the state after a step and that step's
            events, both as the reader knows them. By default the position is shown as text.
        figures: Gives short facts about a unit, such as "HP 300 of 900", from the state and the unit's id. They are
            shown when the reader chooses the unit. The page asks about the units that a step's events name or its scene
            draws, the dead too. By default there are none.
        clicks: Gives a `Choice` for each move: its command, and the clicks that lead to it. It gets the state as the
            seat to move knows it, that seat's legal commands, and whether a file gives what a command leaves out. By
            default each legal command is a button.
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
        """Return the story for a game that hides nothing, in which the default feed can narrate every event."""

        def full_feed(_: object) -> Phrases:
            return {Event: plainly, **self.narration}

        feed = full_feed if self.feed is headline_feed else self.feed
        output = full_feed if self.output is headline_feed else self.output
        return attrs.evolve(self, feed=feed, output=output)


def all_but(*kinds: type[Event]) -> Callable[[Sequence[Event]], list[Event]]:
    """Return a function for `Story.news` that leaves out some kinds of event."""
    return lambda events: [event for event in events if not isinstance(event, kinds)]
