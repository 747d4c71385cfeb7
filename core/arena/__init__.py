"""Arena: heroes who fight where they meet, under the eyes of angels."""

from fourheroes.core.arena import bots, invariants, rules, seats, setup
from fourheroes.core.game import Game, Rules, Seats, events_of, invariants_of
from fourheroes.events import arena as events
from fourheroes.projections import Story
from fourheroes.projections.arena import feed, narration, scene, state, statistics

GAME = Game(
    name="arena",
    summary="Four classes of hero fight on a map while angels come and go.",
    events=events_of(events),
    initial=state.initial,
    fold=state.fold,
    inputs=setup.INPUTS,
    rules=Rules(begin=rules.begin, parse=rules.parse, decide=rules.decide, invariants=invariants_of(invariants)),
    seats=Seats(
        count=0,
        view=seats.view,
        legal=seats.legal,
        show=seats.show,
        help=seats.HELP,
        sample=bots.random_round,
    ),
    story=Story(
        narration=narration.NARRATION,
        feed=feed.feed,
        step_name="round",
        evidence=narration.evidence,
        tally=feed.tally,
        winners=lambda events: [],
        trials=statistics.trials,
        scene=scene.scene,
    ),
)
