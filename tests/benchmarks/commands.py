"""The commands that read a part of the large log, each against a fold of all of it."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.measure import Row, at_most, fourheroes, recorded, scenario

REPEATS = 2


def commands(folder: Path) -> Iterator[Row]:
    log, _ = recorded(scenario(folder, 360, 10_000, 200, 500))
    feed, fork, page = folder / "feed.txt", folder / "fork.jsonl", folder / "page.html"
    with feed.open("wb") as file:
        subprocess.run([sys.executable, "-m", "fourheroes.tools", "replay", log, "--feed"], stdout=file, check=True)
    fold = fourheroes("replay", log, "--json", repeats=REPEATS)
    yield Row("A fold: `replay --json`", f"{fold.cpu:.1f} s, {fold.megabytes:.0f} MB")
    timed = {
        "replay --type HeroDied": (0.23, ["replay", log, "--type", "HeroDied"]),
        "replay --commands": (0.21, ["replay", log, "--commands"]),
        "why 20000": (0.39, ["why", log, 20_000]),
        "fork --step 190": (0.21, ["fork", log, "--step", 190, "-o", fork, "--force"]),
        "diff FORK LOG": (1.8, ["diff", fork, log]),
        "audit LOG FEED": (2.4, ["audit", log, feed]),
        "view --steps 195-200": (3.8, ["view", log, "--steps", "195-200", "-o", page, "--force"]),
    }
    for name, (target, arguments) in timed.items():
        cost = fourheroes(*arguments, repeats=REPEATS, exit_code=1 if arguments[0] == "diff" else 0)
        detail = f"{cost.cpu:.2f} s, {cost.megabytes:.0f} MB"
        yield at_most(f"`{name}`, in folds", cost.cpu / fold.cpu, target, "{:.2f}", detail)
    yield at_most("Peak memory of that `view`", cost.megabytes, 400, "{:.0f} MB")
