"""Cards: a duel from one deck."""

from fourheroes.core import Game, Rules, Seats, events_of
from fourheroes.core.games.cards import bots, clicks, guide, invariants, line_mode, rules, setup, view
from fourheroes.core.games.cards.effects import BEHAVIOURS, Play, effect
from fourheroes.events import cards as events
from fourheroes.events import seat_of
from fourheroes.projections import Statistics, Story
from fourheroes.projections.games.cards import feed, narration, scene, state, statistics

__all__ = ["GAME", "Play", "effect"]

GAME = Game[state.State, str, view.View](
    name="cards",
    summary="Two players duel with cards from one deck.",
    events=events_of(events),
    initial=state.initial,
    fold=state.fold,
    inputs=setup.INPUTS,
    rules=Rules(begin=rules.begin, parse=rules.parse, decide=rules.decide, invariants=invariants.INVARIANTS),
    seats=Seats(
        count=2,
        to_move=lambda state: seat_of(state.active),
        view=view.view,
        conceal=view.conceal,
        imagine=view.View.imagine,
        legal=view.legal,
        legal_in_state=rules.legal,
        estimate=bots.estimate,
        show=line_mode.show,
        help=line_mode.HELP,
        bots={"greedy": bots.greedy, "strong": bots.strong},
        forced=rules.forced,
        secret=lambda state: state.opening.hidden,
    ),
    story=Story(
        narration=narration.NARRATION,
        feed=lambda opening: feed.FEED,
        output=lambda opening: feed.OUTPUT,
        news=narration.news,
        goal=guide.goal,
        totals=guide.totals,
        powers=guide.powers,
        step_name="turn",
        evidence=narration.evidence,
        tally=feed.tally,
        scene=scene.scene,
        figures=scene.figures,
        clicks=clicks.clicks,
    ),
    statistics=Statistics(trials=statistics.trials, notes=statistics.NOTES),
    behaviours=BEHAVIOURS,
)
"""The definition of cards, as a `Game`. Call `GAME.variant` to make a variant of it."""
