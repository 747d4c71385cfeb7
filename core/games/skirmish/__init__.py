"""Skirmish: two armies on a board."""

from fourheroes.core import Game, Rules, Seats, events_of
from fourheroes.core.games.skirmish import bots, clicks, guide, invariants, line_mode, rules, setup, view
from fourheroes.core.games.skirmish.actions import BEHAVIOURS, Act, action, are_neighbours
from fourheroes.events import skirmish as events
from fourheroes.projections import Statistics, Story
from fourheroes.projections.games.skirmish import feed, narration, scene, state, statistics

__all__ = ["GAME", "Act", "action", "are_neighbours"]

GAME = Game[state.State, rules.Move](
    name="skirmish",
    summary="Two armies of foot soldiers, snipers and paramedics on a board.",
    events=events_of(events),
    initial=state.initial,
    fold=state.fold,
    inputs=setup.INPUTS,
    rules=Rules(begin=rules.begin, parse=rules.parse, decide=rules.decide, invariants=invariants.INVARIANTS),
    seats=Seats(
        count=2,
        to_move=lambda state: state.seat_to_move,
        legal=view.legal,
        estimate=bots.estimate,
        show=line_mode.show,
        help=line_mode.HELP,
        bots={"greedy": bots.greedy, "strong": bots.strong},
    ),
    story=Story(
        narration=narration.NARRATION,
        feed=lambda opening: feed.FEED,
        output=lambda opening: feed.OUTPUT,
        news=narration.news,
        goal=guide.goal,
        totals=guide.totals,
        powers=guide.powers,
        step_name="move",
        evidence=narration.evidence,
        scene=scene.scene,
        figures=guide.figures,
        clicks=clicks.clicks,
    ),
    statistics=Statistics(trials=statistics.trials),
    behaviours=BEHAVIOURS,
)
"""The definition of skirmish, as a `Game`. Call `GAME.variant` to make a variant of it."""
