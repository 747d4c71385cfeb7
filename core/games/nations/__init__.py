"""Nations: two armies fight, each with a queue of attackers and a queue of defenders."""

from fourheroes.core import Game, NoSeats, Rules, events_of
from fourheroes.core.games.nations import clicks, guide, invariants, line_mode, rules, setup, view
from fourheroes.core.games.nations.warriors import BEHAVIOURS, Clash, power
from fourheroes.events import nations as events
from fourheroes.projections import Statistics, Story
from fourheroes.projections.games.nations import feed, narration, scene, state, statistics

__all__ = ["GAME", "Clash", "power"]

GAME = Game[state.State, str, view.View](
    name="nations",
    summary="Queues of warriors from China, Japan and India wear each other down.",
    events=events_of(events),
    initial=state.initial,
    fold=state.fold,
    inputs=setup.INPUTS,
    rules=Rules(begin=rules.begin, parse=rules.parse, decide=rules.decide, invariants=invariants.INVARIANTS),
    seats=NoSeats(
        sample=lambda view, dice: rules.ASSAULT,
        sides=2,
        view=view.view,
        show=line_mode.show,
        help=line_mode.HELP,
        enter=rules.ASSAULT,
    ),
    story=Story(
        narration=narration.NARRATION,
        feed=lambda opening: feed.FEED,
        output=lambda opening: feed.OUTPUT,
        news=narration.news,
        goal=guide.goal,
        totals=guide.totals,
        powers=guide.powers,
        step_name="assault",
        evidence=narration.evidence,
        scene=scene.scene,
        figures=guide.figures,
        clicks=clicks.clicks,
    ),
    statistics=Statistics(sides=lambda opening: [army.nation for army in opening.armies], trials=statistics.trials),
    behaviours=BEHAVIOURS,
)
"""The definition of nations, as a `Game`. Call `GAME.variant` to make a variant of it."""
