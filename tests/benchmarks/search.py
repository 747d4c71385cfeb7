"""The strength of `mcts`. It needs the example games installed, and OpenSpiel from the extra `bench`."""

import time
from collections import Counter
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from fourheroes.core import Dice, Mcts, load_game
from fourheroes.replays import start
from tests.benchmarks.balance import SHARE, duel, slowest_move, study
from tests.benchmarks.measure import Row, at_least, at_most

HANDS = 600

OPEN_SPIEL_MATCHES = 200
OPEN_SPIEL_NODES = 4_000
OPEN_SPIEL_UCT_C = 2
"""The exploration constant in OpenSpiel's own example, `examples/mcts.py`."""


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


def open_spiel(_: Path, matches: int = OPEN_SPIEL_MATCHES, nodes: int = OPEN_SPIEL_NODES) -> Iterator[Row]:
    """Play Connect Four against OpenSpiel's Python MCTS with its solver. Each side starts half of the matches."""
    import numpy as np
    import pyspiel
    from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

    game, their_game, chance = load_game("connect4"), pyspiel.load_game("connect_four"), np.random.RandomState(0)
    ours, evaluator = Mcts(game, nodes), RandomRolloutEvaluator(random_state=chance)
    our_time = their_time = 0.0
    results, simulations, our_moves = Counter[int](), [], 0
    planned = nodes / 8
    for number in range(matches):
        simulations.append(round(planned))
        theirs = MCTSBot(their_game, OPEN_SPIEL_UCT_C, simulations[-1], evaluator, solve=True, random_state=chance)
        match, state, seat = start(game, players=["human", "human"]), their_game.new_initial_state(), number % 2 + 1
        dice = Dice("open_spiel", number)
        while not state.is_terminal():
            view, started = match.view(), time.process_time()
            if match.to_move == seat:
                column = int(ours(view, dice))
                our_time += time.process_time() - started
                our_moves += 1
            else:
                column = theirs.step(state) + 1
                their_time += time.process_time() - started
            match.play(str(column))
            state.apply_action(column - 1)
        results[match.scores[seat - 1]] += 1
        # These simulations a move would have cost as much time as ours so far. The 3% keeps noise from favouring us.
        planned = 1.03 * fmean(simulations) * our_time / their_time

    detail = f"{results[1]} won, {results[-1]} lost, {results[0]} drawn"
    yield at_least("Connect Four: the score of `mcts`", (results[1] + results[0] / 2) / matches, 0.6, SHARE, detail)
    detail = f"{our_time:.0f} s against {their_time:.0f} s"
    yield at_most("Its CPU time, as a share of OpenSpiel's", our_time / their_time, 1, "{:.2f}", detail)
    yield Row("A move of `mcts`", f"{nodes:,} nodes, {our_time / our_moves:.3f} s")
    yield Row("A move of OpenSpiel", f"{fmean(simulations):.0f} simulations")
