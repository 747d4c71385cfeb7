"""What a step of a tiny game costs, against OpenSpiel. It needs the example tictactoe installed."""

import random
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from fourheroes.core import Dice, Match, SearchPosition, load_game, prepare
from tests.benchmarks.measure import Row, at_least

MATCHES = 2_000
REPEATS = 15


def steps(_: Path) -> Iterator[Row]:
    ways = (_through_open_spiel, _through_match, _through_search, _through_match_from_outside)
    rates = [[_steps_a_second(way) for way in ways] for _ in range(REPEATS)]
    peer, match, search, from_outside = map(max, zip(*rates, strict=True))
    for what, rate, target in ("`Match`", match, 2.3), ("`SearchPosition`", search, 4):
        detail = f"{rate:,.0f} against {peer:,.0f} steps a second"
        yield at_least(f"Tic-tac-toe through {what}, against OpenSpiel", rate / peer, target, "{:.1f}×", detail)
    yield Row(
        "Through `Match`, with moves picked as for OpenSpiel", f"{from_outside / peer:.1f}× ({from_outside:,.0f})"
    )


def _steps_a_second(play: Callable[[], int]) -> float:
    started = time.process_time()
    return play() / (time.process_time() - started)


def _through_open_spiel() -> int:
    import_module("open_spiel.python.games.tic_tac_toe")
    game, chance, played = import_module("pyspiel").load_game("python_tic_tac_toe"), random.Random(0), 0
    for _ in range(MATCHES):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            played += 1
    return played


def _through_match() -> int:
    game = load_game("tictactoe")
    opening = prepare(game, players=["random", "random"]).opening
    return sum(Match.start(game, opening, seed).play_out().step for seed in range(MATCHES))


def _through_match_from_outside() -> int:
    game, chance, played = load_game("tictactoe"), random.Random(0), 0
    opening = prepare(game).opening
    for seed in range(MATCHES):
        match = Match.start(game, opening, seed)
        while not match.outcome:
            match.play(chance.choice(match.legal()))
            played += 1
    return played


def _through_search() -> int:
    game, dice, played = load_game("tictactoe"), Dice("0"), 0
    view = Match.start(game, prepare(game).opening).view()
    for _ in range(MATCHES):
        position = SearchPosition.imagine(game, view, dice)
        while position.ending is None:
            position.play(dice.choice(position.legal()), dice)
            played += 1
    return played
