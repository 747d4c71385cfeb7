"""Very many random matches of every game, with every invariant on."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fourheroes.core import Dice, load_game
from fourheroes.core.workers.runners import Runner
from fourheroes.replays import save, verify
from tests.benchmarks.measure import Row, at_least, at_most

GAMES = ("arena", "nations", "skirmish", "cards", "party")
MATCHES_A_GAME = 40_000
BATCH = 500
VERIFY_ONE_IN = 100


class Batch(NamedTuple):
    counts: Counter[str]
    faults: list[str]


def play_batch(first: int, name: str, folder: Path) -> Batch:
    # Imported here, so that the other benchmarks run without Hypothesis.
    from fourheroes.tools.testing.referee import Referee, random_command
    from fourheroes.tools.testing.strategies import Setups

    game = load_game(name)
    referee, setups, batch = Referee(game), Setups(game), Batch(Counter(), [])
    for number in range(first, first + BATCH):
        dice = Dice("soak", name, number)
        played = referee.play(setups.draw(dice), str(number), partial(random_command, dice=dice))
        batch.counts.update(matches=1, steps=played.steps)
        fault = played.fault
        if fault is None and number % VERIFY_ONE_IN == 0 and (match := played.as_match(game)):
            path = folder / f"{name}-{number}.jsonl"
            save(match, path)
            problem = verify(path).problem
            fault = None if problem is None else str(problem)
            batch.counts.update(verified=1)
        if fault is not None:
            batch.faults.append(f"match {number}: {fault}")
    return batch


def soak(folder: Path) -> Iterator[Row]:
    total = 0
    for name in GAMES:
        counts: Counter[str] = Counter()
        faults: list[str] = []
        work = partial(play_batch, name=name, folder=folder)
        firsts = range(0, MATCHES_A_GAME, BATCH)
        for batch in Runner().map(work, firsts, len(firsts)):
            counts += batch.counts
            faults += batch.faults
        total += counts["matches"]
        detail = f"{counts['matches']:,} matches, {counts['steps']:,} steps, {counts['verified']:,} logs verified"
        yield at_most(f"Faults in {name}", len(faults), 0, "{:,}", "; ".join([detail, *faults[:3]]))
    yield at_least("Matches in all", total, 200_000, "{:,}")
