"""How time and memory grow with the job."""

from collections.abc import Iterator
from pathlib import Path

from fourheroes.replays import Log
from fourheroes.tools.benchmarks.measure import Row, at_least, at_most, fourheroes, recorded, scenario

TIMES = "{:.2f}×"


def streaming(folder: Path) -> Iterator[Row]:
    logs = [recorded(scenario(folder, 114, 1_000, rounds, 50))[0] for rounds in (200, 2_000)]
    for command in "replay", "verify", "audit":
        short, long = (fourheroes(command, log) for log in logs)
        memory = f"{short.megabytes:.0f} MB, then {long.megabytes:.0f} MB"
        yield at_most(f"`{command}`, ten times the rounds", long.cpu / short.cpu, 11, TIMES, memory)
    (few, short_time), (many, long_time) = _war(folder, 1_000), _war(folder, 10_000)
    detail = f"{many / few:.1f}× the attacks, {many:,} in {long_time:.1f} s"
    yield at_most(
        "Time an attack, 10,000 warriors a side against 1,000",
        long_time / many / (short_time / few),
        1.1,
        TIMES,
        detail,
    )


def _war(folder: Path, warriors: int) -> tuple[int, float]:
    """A war's attacks and seconds. Few attackers make it long, in steps as well as in attacks."""
    file, log = folder / "india.txt", folder / "war.jsonl"
    file.write_text(
        "India\nOfensores\n"
        + "Seak\n" * 100
        + "Defensores\n"
        + "MongeLeaf\n" * (warriors - 120)
        + "MongeBarrier\n" * 20
    )
    cost = fourheroes("run", "nations", file, file, "--first", 1, "--log", log, "--force", repeats=3)
    return sum(type(event).__name__ == "AttackMade" for event in Log(log).events()), cost.cpu


def studies(_: Path) -> Iterator[Row]:
    study = "simulate", "cards", "--players", "random,random", "--seed", 1, "--matches"
    one, two = (fourheroes(*study, 20_000, "--jobs", jobs) for jobs in (1, 2))
    yield at_least("Two processes against one, by the clock", one.wall / two.wall, 1.7, TIMES)
    few, many = (fourheroes(*study, matches, "--jobs", 2).megabytes for matches in (10_000, 100_000))
    yield at_most(
        "Peak memory, 100,000 matches against 10,000", many / few, 1.1, TIMES, f"{few:.0f} MB, then {many:.0f} MB"
    )
