"""A game's words and pictures for its events."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic

import attrs

from fourheroes.events import Arrival, Death, Event, Revival
from fourheroes.projections.clicks import Choice, buttons
from fourheroes.projections.fold import State
from fourheroes.projections.guide import Power
from fourheroes.projections.history import Diagnosis, Dispute, History
from fourheroes.projections.scene import Scene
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
        narration: A phrase for each kind of event, secrets included, for `replay --events`, `why` and the viewer.
            By default an event reads as its type and its fields.
        feed: Gives the phrases that the Great Wizard reports, from the opening event. It must reveal no secret.
            By default he narrates every event. If the game has a `view` of its own, and so may have secrets, he
            reports only arrivals, deaths, revivals and the end.
        output: Gives the phrases that `run` prints and line mode shows, from the opening event. It must reveal no
            secret. By default it is the feed.
        rewordings: Phrases that replace those of the output for a person in line mode. People keep a feed or an output
            and audit it later, so its words cannot be improved; these can.
        powers: Gives a `Power` for each thing that a player should know about, from the opening event and the game's
            `Behaviours`. The help lists them. By default there are none.
        step_name: The game's own word for a step, such as "round".
        evidence: Gives the earlier events that explain an event's figures, for `why`, from the event and the
            match's `History`. By default `why` gives only the chain of causes.
        working: Gives the calculations behind an event's figures, one on each line, from the event and the match's
            `History`. `why` prints them under the event. By default there are none.
        diagnose: Gives a `Diagnosis` of the first place where somebody's feed differs, from a `Dispute` and the match's
            `History`; or None. By default `audit` explains the event whose line they lack or have wrong.
        tally: Gives the name of the total in an audit that an event counts towards, or None. By default the
            totals are of arrivals, deaths and revivals.
        scene: Gives what the viewer draws, from the state after a step and that step's events. By default the
            viewer shows the position as text.
        figures: Gives short facts about a unit, such as "HP 300 of 900", from the state and the unit's id. The viewer
            shows them on the chosen unit's card. It asks about the units that a step's events name or its scene draws,
            the dead too. By default there are none.
        clicks: Gives a `Choice` for each move on the page of a hosted match: its command, and the clicks that lead
            to it. It gets the state as the seat to move knows it, that seat's legal commands, and whether a file
            gives what a command leaves out. By default each legal command is a button.
    """

    narration: Phrases = attrs.Factory(dict)
    feed: Callable[[Any], Phrases] = headline_feed
    output: Callable[[Any], Phrases] = attrs.field(default=attrs.Factory(lambda self: self.feed, takes_self=True))
    rewordings: Phrases = attrs.Factory(dict)
    powers: Callable[[Any, Any], Iterable[Power]] = lambda opening, behaviours: ()
    step_name: str = "step"
    evidence: Callable[[Any, History], Iterable[Event]] = lambda event, history: ()
    working: Callable[[Any, History], Iterable[str]] = lambda event, history: ()
    diagnose: Callable[[Dispute, History], Diagnosis | None] = lambda dispute, history: None
    tally: Callable[[Event], str | None] = tally_by_kind
    scene: Callable[[State, Sequence[Event]], Scene] | None = None
    figures: Callable[[State, int], Iterable[str]] = lambda state, unit: ()
    clicks: Callable[[State, Sequence[str], bool], Iterable[Choice]] = buttons

    def told_to_players(self, opening: Any) -> Phrases:
        return {**self.output(opening), **self.rewordings}

    def without_secrets(self) -> "Story[State]":
        """Return the story for a game that hides nothing, in which the default feed can narrate every event."""

        def full_feed(_: object) -> Phrases:
            return {Event: plainly, **self.narration}

        feed = full_feed if self.feed is headline_feed else self.feed
        output = full_feed if self.output is headline_feed else self.output
        return attrs.evolve(self, feed=feed, output=output)
