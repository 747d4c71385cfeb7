"""Party: three heroes against formations of monsters."""

from fourheroes.core import Game, Rules, Seats, events_of
from fourheroes.core.games.party import bots, clicks, guide, invariants, line_mode, rules, setup
from fourheroes.core.games.party.command import Command
from fourheroes.core.games.party.effects import BEHAVIOURS, Use, effect
from fourheroes.events import party as events
from fourheroes.projections import Statistics, Story
from fourheroes.projections.games.party import feed, narration, scene, state, statistics, working

__all__ = ["GAME", "Use", "effect"]

GAME = Game[state.State, Command](
    name="party",
    summary="A party of three fights formations of monsters, and grows over a campaign.",
    events=events_of(events),
    initial=state.initial,
    fold=state.fold,
    inputs=setup.INPUTS,
    rules=Rules(begin=rules.begin, parse=rules.parse, decide=rules.decide, invariants=invariants.INVARIANTS),
    seats=Seats(
        count=1,
        legal=rules.legal,
        lists_all=False,
        show=line_mode.show,
        help=line_mode.HELP,
        bots={"random": bots.random, "greedy": bots.greedy, "strong": bots.strong},
        forced=rules.forced,
        scores=lambda state: [state.won],
    ),
    story=Story(
        narration=narration.NARRATION,
        feed=lambda opening: feed.FEED,
        output=lambda opening: feed.OUTPUT,
        news=narration.news,
        goal=guide.goal,
        totals=guide.totals,
        powers=guide.powers,
        evidence=narration.evidence,
        working=working.working,
        tally=feed.tally,
        scene=scene.scene,
        figures=guide.figures,
        clicks=clicks.clicks,
    ),
    statistics=Statistics(
        sides=lambda opening: statistics.SIDES,
        winners=statistics.winners,
        trials=statistics.trials,
        notes=statistics.NOTES,
    ),
    behaviours=BEHAVIOURS,
)
"""The definition of party, as a `Game`. Call `GAME.variant` to make a variant of it."""
