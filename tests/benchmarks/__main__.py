"""`python -m tests.benchmarks [NAME...]` prints a table for each benchmark; by default, `speed`."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import (
    balance,
    commands,
    coverage,
    everything,
    folders,
    grading,
    hosting,
    page,
    scaling,
    search,
    serving,
    soak,
    speed,
    steps,
    tournaments,
)
from tests.benchmarks.measure import Row

BENCHMARKS: dict[str, Callable[[Path], Iterable[Row]]] = {
    "speed": speed.speed,
    "commands": commands.commands,
    "everything": everything.everything,
    "steps": steps.steps,
    "streaming": scaling.streaming,
    "studies": scaling.studies,
    "folders": folders.folders,
    "viewer": page.viewer,
    "grading": grading.grading,
    "hosting": hosting.hosting,
    "serving": serving.serving,
    "coverage": coverage.coverage,
    "bot-processes": tournaments.bot_processes,
    "until-clear": tournaments.until_clear,
    "soak": soak.soak,
    "mcts": search.mcts,
    "open-spiel": search.open_spiel,
    "skirmish": balance.skirmish,
    "cards": balance.cards,
    "party": balance.party,
}


def main(names: list[str]) -> int:
    if not set(names) <= BENCHMARKS.keys():
        print(f"expected some of: {' '.join(BENCHMARKS)}", file=sys.stderr)
        return 2
    missed = False
    for name in names or ["speed"]:
        print(f"\n| {name} | Measured | Target |\n|---|---|---|")
        with TemporaryDirectory() as folder:
            for row in BENCHMARKS[name](Path(folder)):
                print(f"| {row.what} | {row.measured} | {row.target}{'' if row.met else ' MISSED'} |", flush=True)
                if not row.met:
                    missed = True
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
