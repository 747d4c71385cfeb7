"""The cost of a move through a process, and the error rate and savings of `--until-clear`."""

import random
import shutil
import time
from collections.abc import Iterator
from math import ceil, sqrt
from pathlib import Path
from statistics import NormalDist, mean, median
from typing import Any

from fourheroes.core import Dice, Match, load_game, prepare
from fourheroes.tools.simulation import tournament
from fourheroes.tools.simulation.sequential import Shares
from tests.benchmarks.measure import Row, at_most
from tests.helpers import ROOT

FIRST_CARD = """\
from fourheroes.core import load_game

legal = load_game("cards").seats.legal


def move(view, dice):
    return legal(view)[0]
"""
REPEATS = 2_000


def bot_processes(folder: Path) -> Iterator[Row]:
    (folder / "bot.py").write_text(FIRST_CARD)
    legal = load_game("cards").seats.legal
    here = _seconds_a_move(lambda view, dice: legal(view)[0])
    yield Row("a move of cards, with the bot in this process", f"{here * 1000:.3f} ms")
    more = _seconds_a_move(f"{folder / 'bot.py'}:move") - here
    yield at_most("what a Python file's process adds", more * 1000, 0.3, "{:.3f} ms", f"{more / here:.1f} such moves")
    if shutil.which("jq"):
        more = _seconds_a_move(f"exec:{ROOT / 'examples/bots/first_legal.sh'}") - here
        yield Row(
            "what the example program adds, with jq's own time", f"{more * 1000:.3f} ms ({more / here:.1f} such moves)"
        )


def _seconds_a_move(bot: object) -> float:
    """Return the least wall time for each move, over five runs of 100 matches of a bot against itself."""
    game = load_game("cards")
    plan, times = prepare(game, players=[bot, bot]), []
    for _ in range(5):
        started = time.perf_counter()
        steps = sum(Match.start(game, plan, seed).play_out().step for seed in range(100))
        times.append((time.perf_counter() - started) / steps)
    return min(times)


def _random_with_other_dice(view: Any, dice: Dice) -> str:
    """Two copies of `random` would play each seed alike from both sides, and so always be exactly level."""
    dice.below(2)
    return dice.choice(view.free)


def until_clear(folder: Path) -> Iterator[Row]:
    """Real tournaments between equal bots, and then the test alone on drawn results of a known difference."""
    options = {"players": ["random", _random_with_other_dice], "matches": 400, "jobs": 1, "until_clear": True}
    named = sum(tournament("tictactoe", seed=seed, **options).as_json()["clear"] for seed in range(REPEATS))
    yield at_most(
        "random against random in tic-tac-toe, up to 400 matches: a winner is named", named / REPEATS, 0.05, "{:.1%}"
    )
    equal = [_sequential(0.5, repeat) for repeat in range(REPEATS)]
    yield at_most(
        "equal players, up to 10,000 matches: a winner is named",
        mean(each.is_clear() for each in equal),
        0.05,
        "{:.1%}",
    )
    share = 1 / (1 + 10 ** (-100 / 400))
    unequal = [_sequential(share, repeat) for repeat in range(REPEATS)]
    intervals = [each.interval() for each in unequal]
    missed = mean(not low <= share <= high for low, high in intervals)
    yield at_most("100 Elo apart: the interval misses the true value", missed, 0.05, "{:.1%}")
    matches = sorted(2 * each.total() for each in unequal)
    yield Row("100 Elo apart: matches played", f"mean {mean(matches):.0f}, median {median(matches):.0f}")
    for power in 0.95, 0.99:
        spread = NormalDist().inv_cdf(0.975) * 0.5 + NormalDist().inv_cdf(power) * sqrt(share * (1 - share))
        yield Row(
            f"a fixed number that finds it {power:.0%} of the time", f"{ceil((spread / (share - 0.5)) ** 2)} matches"
        )


def _sequential(share: float, repeat: int) -> Shares:
    """Draw two independent matches for each seed, until the order is clear or 10,000 are played."""
    draw, shares = random.Random(repeat).random, Shares()
    while shares.total() < 5_000 and not shares.is_clear():
        shares[((draw() < share) + (draw() < share)) / 2] += 1
    return shares
