"""A picture of a game for the home page: the replay page of a few random steps, with only its board in sight."""

from functools import cache

from fourheroes.core import AnyGame, Dice, Match, prepare
from fourheroes.tools.hosting.lobby.setups import usual_files
from fourheroes.tools.viewer.page import page_of
from fourheroes.tools.viewer.storyboard import Storyboard

STEPS = 4
SEED = "4"

BOARD_ALONE = """
body * { visibility: hidden; }
#board, #board * { visibility: visible; }
#board { position: fixed; inset: 0; width: 100vw; height: 100vh; background: var(--panel); }
"""


@cache
def picture_of(game: AnyGame) -> bytes:
    players = ["random"] * game.seat_count
    match = Match.start(game, prepare(game, *usual_files(game), seed=SEED, players=players, attended=True))
    while match.step < STEPS and not match.outcome:
        match.play(match.forced or game.seats.random_command(match.view(), Dice(SEED, match.step), match.to_move))
    storyboard, (*earlier, last) = Storyboard(game), match.journal.steps()
    for step in earlier:
        storyboard.apply(step)
    steps = [{**storyboard.add(last), "events": [], "feed": []}]
    data = {**storyboard.head(), "title": game.name, "findings": [], "fault": None, "extent": "", "steps": steps}
    return page_of(data, [BOARD_ALONE]).encode()
