"""Arena's speed, memory and log size, against the peer and against itself."""

import time
from collections.abc import Iterator
from pathlib import Path

from fourheroes.core import Dice
from fourheroes.replays import Log, Timeline
from tests.benchmarks.measure import Row, at_least, at_most, fourheroes, python, recorded, scenario

TIMES = "{:.1f}×"
REPEATS = 3
SEEKS = 30


def speed(folder: Path) -> Iterator[Row]:
    # Only this benchmark needs the library `eventsourcing`.
    from tests.benchmarks import peer

    log, run = recorded(scenario(folder, 360, 10_000, 200, 500), REPEATS)
    replay = fourheroes("replay", log, "--json", repeats=REPEATS)
    verify = fourheroes("verify", log, repeats=REPEATS)
    small = fourheroes("run", "arena", scenario(folder, 20, 50, 28, 5), repeats=15)
    imports = python("-c", "import attrs, blinker, orjson, click", repeats=15)
    _, fewer_heroes = recorded(scenario(folder, 114, 1_000, 200, 50), REPEATS)
    _, more_rounds = recorded(scenario(folder, 114, 1_000, 2_000, 50), REPEATS)

    stored, rebuilt = map(max, zip(*(peer.rates(folder / f"peer-{n}.db") for n in range(REPEATS)), strict=True))
    events = max(frame.end.seq for frame in Log(log).reader.frames())
    yield Row("Events in the large scenario", f"{events:,}")
    for what, cost, rate, target in ("`run --log`", run, stored, 5), ("`replay --json`", replay, rebuilt, 8):
        detail = f"{events / cost.cpu:,.0f} against {rate:,.0f} events a second"
        yield at_least(f"{what} against `eventsourcing`", events / cost.cpu / rate, target, TIMES, detail)
    yield at_most("`verify` against `run`", verify.cpu / run.cpu, 2, TIMES)
    detail = f"{small.cpu:.2f} s against {imports.cpu:.2f} s"
    yield at_most("A small `run` against importing four libraries", small.cpu / imports.cpu, 3, TIMES, detail)
    yield at_most("A random seek against a whole fold", _seek_share(Log(log)), 0.05, "{:.1%}")
    yield at_most("Ten times the rounds", more_rounds.cpu / fewer_heroes.cpu, 11, TIMES)
    yield at_most("Ten times the heroes, at the same density", run.cpu / fewer_heroes.cpu, 11, TIMES)
    for what, cost in ("run", run), ("replay", replay), ("verify", verify):
        yield at_most(f"Peak memory of `{what}`", cost.megabytes, 200, "{:.0f} MB")
    yield at_most("Log bytes an event", log.stat().st_size / events, 120, "{:.0f}")


def _seek_share(log: Log) -> float:
    started = time.process_time()
    log.at()
    whole = time.process_time() - started
    timeline, dice = Timeline(log), Dice("seek")
    started = time.process_time()
    for _ in range(SEEKS):
        timeline[dice.below(len(timeline))]
    return (time.process_time() - started) / SEEKS / whole
