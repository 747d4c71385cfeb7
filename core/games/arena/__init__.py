"""Arena: heroes move on a map and fight when they meet, and angels help or harm them."""

from fourheroes.core import Game, NoSeats, Rules, events_of
from fourheroes.core.games.arena import (
    additions,
    bots,
    clicks,
    diagnosis,
    exercise,
    guide,
    invariants,
    line_mode,
    rules,
    setup,
    working,
)
from fourheroes.core.games.arena.abilities import ability
from fourheroes.core.games.arena.angels import Visit, angel
from fourheroes.core.games.arena.command import Round
from fourheroes.core.games.arena.strike import Strike
from fourheroes.events import arena as events
from fourheroes.projections import Statistics, Story
from fourheroes.projections.games.arena import evidence, feed, narration, scene, state, statistics

__all__ = ["GAME", "Strike", "Visit", "ability", "angel"]

GAME = Game[state.State, Round](
    name="arena",
    summary="Four classes of hero fight on a map while angels come and go.",
    events=events_of(events),
    initial=state.initial,
    fold=state.fold,
    inputs=setup.INPUTS,
    rules=Rules(begin=rules.begin, parse=rules.parse, decide=rules.decide, invariants=invariants.INVARIANTS),
    seats=NoSeats(sample=bots.random_round, propose=clicks.propose, show=line_mode.show, help=line_mode.HELP),
    story=Story(
        narration=narration.NARRATION,
        feed=feed.feed,
        news=narration.news,
        goal=guide.goal,
        totals=guide.totals,
        powers=guide.powers,
        step_name="round",
        evidence=evidence.evidence,
        working=working.working,
        diagnose=diagnosis.diagnose,
        tally=feed.tally,
        scene=scene.scene,
        figures=scene.figures,
        clicks=clicks.clicks,
    ),
    statistics=Statistics(winners=lambda events: [], trials=statistics.trials, result=statistics.result),
    exercise=exercise.EXERCISE,
    behaviours=additions.BEHAVIOURS,
)
"""The definition of arena, as a `Game`. Call `GAME.variant` to make a variant of it."""
