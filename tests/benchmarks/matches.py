"""Whole matches between `random` players, against the same matches in the source of an earlier release."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.measure import Row, at_least

RELEASE = "2b0d02c"
LAYERS = ("events", "projections", "core", "replays", "tools")
CHECKOUT = Path(__file__).parents[2]
MATCHES = {"cards": 400, "skirmish": 80, "party": 30}
REPEATS = 7

# This uses only what the release has too. Match 0 is not timed, as it imports and compiles what the game needs.
_SCRIPT = """
import sys, time
from fourheroes.core import Match, commands, load_game, prepare

game = load_game(sys.argv[1])

def play(seed):
    plan = prepare(game, seed=seed, players=["random"] * game.seats.count)
    match = Match.start(game, plan.opening, str(seed))
    return match.play_all(commands(match)).step

play(0)
started = time.process_time()
steps = sum(play(seed) for seed in range(1, int(sys.argv[2]) + 1))
print(time.process_time() - started, steps)
"""


class Timing(NamedTuple):
    cpu: float
    steps: int

    @property
    def rate(self) -> float:
        return self.steps / self.cpu


def matches(folder: Path) -> Iterator[Row]:
    then, now = _released_source(folder / "then"), _present_source(folder / "now")
    for game, count in MATCHES.items():
        # The two take turns, so that a busy spell of the machine slows both.
        pairs = [(_timed(then, game, count), _timed(now, game, count)) for _ in range(REPEATS)]
        old, new = min(old for old, _ in pairs), min(new for _, new in pairs)
        if old.steps != new.steps:
            sys.exit(f"{game} played {new.steps:,} steps, expected {old.steps:,} as in commit {RELEASE}")
        detail = f"{new.rate:,.0f} steps a second against {old.rate:,.0f}"
        yield at_least(f"Whole matches of {game}, against {RELEASE}", new.rate / old.rate, 1.5, "{:.2f}×", detail)


def _released_source(folder: Path) -> Path:
    """Unpack the release's layers as the package `fourheroes` in a folder, and return the folder."""
    folder.mkdir()
    archive = folder / "source.zip"
    command = ["git", "archive", "--prefix=fourheroes/", f"--output={archive}", RELEASE, *LAYERS]
    try:
        subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"git cannot read commit {RELEASE} in {CHECKOUT}, expected a clone with the project's whole history")
    shutil.unpack_archive(archive, folder)
    return folder


def _present_source(folder: Path) -> Path:
    for layer in LAYERS:
        shutil.copytree(CHECKOUT / layer, folder / "fourheroes" / layer)
    return folder


def _timed(source: Path, game: str, count: int) -> Timing:
    """Run the script in the folder of a source, where Python looks for a package before it looks at installed ones."""
    # Without this file, the folder would be only one part of a namespace package, and the installed source another.
    (source / "fourheroes" / "__init__.py").touch()
    cpu, steps = subprocess.check_output([sys.executable, "-c", _SCRIPT, game, str(count)], cwd=source).split()
    return Timing(float(cpu), int(steps))
