"""The strength of `mcts`. It needs the three example games installed."""

from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from fourheroes.replays import start
from tests.benchmarks.balance import duel, slowest_move, study
from tests.benchmarks.measure import Row, at_most

HANDS = 600


def mcts(_: Path) -> Iterator[Row]:
    wins, losses = study("tictactoe", ["mcts", "random"], 200).wins()
    detail = f"{wins} won, {200 - wins - losses} drawn"
    yield at_most("Tic-tac-toe: matches lost to `random`, as the first player", losses, 0, "{}", detail)
    for title, game, options in (
        ("Pig", "pig", {}),
        ("Cards", "cards", {}),
        ("Hidden cards", "cards", {"hidden": True}),
    ):
        for row in duel(game, "mcts", "random", 100, 0.7, **options), slowest_move(game, "mcts", 1, **options):
            yield row._replace(what=f"{title}: {row.what}")
    for seats in 2, 3:
        yield _chips(seats)


def _chips(seats: int) -> Row:
    """Play Kuhn with `mcts` in each seat in turn. It has won only if the whole 95% interval is above 0."""
    chips = []
    for hand in range(HANDS):
        players = ["random"] * seats
        players[hand % seats] = "mcts"
        scores = start("kuhn", seed=hand, players=players).play_out().scores or ()
        chips.append(scores[hand % seats])
    mean, margin = fmean(chips), 1.96 * stdev(chips) / sqrt(HANDS)
    what = f"Kuhn with {seats} seats: chips a hand from `random`"
    return Row(what, f"{mean:+.2f} ({mean - margin:+.2f} to {mean + margin:+.2f})", "above 0", mean > margin)
