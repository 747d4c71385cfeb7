"""How time and memory grow with the job."""

import time
from collections.abc import Iterator
from pathlib import Path

from fourheroes.core import Match, Source, commands, load_game, prepare
from fourheroes.core.engine.journal import NoJournal
from fourheroes.events import Death
from fourheroes.events.nations import AttackMade
from fourheroes.replays import Log
from tests.benchmarks.measure import Row, at_least, at_most, fourheroes, recorded, scenario

TIMES = "{:.2f}×"


def streaming(folder: Path) -> Iterator[Row]:
    logs = [recorded(scenario(folder, 114, 1_000, rounds, 50))[0] for rounds in (200, 2_000)]
    for command in "replay", "verify", "audit":
        short, long = (fourheroes(command, log) for log in logs)
        memory = f"{short.megabytes:.0f} MB, then {long.megabytes:.0f} MB"
        yield at_most(f"`{command}`, ten times the rounds", long.cpu / short.cpu, 11, TIMES, memory)
    yield from _explaining(folder)
    (few, short_time), (many, long_time) = _war(1_000), _war(10_000)
    detail = f"{many / few:.1f}× the attacks, {many:,} in {long_time:.1f} s"
    yield at_most(
        "Time an attack, 10,000 warriors a side against 1,000",
        long_time / many / (short_time / few),
        1.1,
        TIMES,
        detail,
    )


def _explaining(folder: Path) -> Iterator[Row]:
    """A few heroes with long histories, all of which their explanations look back on."""
    logs = [recorded(scenario(folder, 3, 12, rounds, 10))[0] for rounds in (500, 5_000)]
    short, long = (fourheroes("view", log, "-o", folder / "page.html", "--force").cpu for log in logs)
    yield at_most("`view` of 12 heroes, ten times the rounds", long / short, 11, TIMES, f"5,000 in {long:.1f} s")
    times = []
    for angels in 3_000, 30_000:
        path = folder / f"{angels}-angels.txt"
        visits = " Dracula,0,0 LifeGiver,0,0" * (angels // 2)
        path.write_text(f"1 1\nL\n1\nK 0 0\n1\n_\n{angels + 1}{visits} TheDoomer,0,0\n")
        log, _ = recorded(path)
        death = next(event for event in Log(log) if isinstance(event, Death))
        times.append(fourheroes("why", log, death.seq).cpu)
    detail = f"30,000 in {times[1]:.1f} s"
    yield at_most("`why`, ten times the angels in a round", times[1] / times[0], 11, TIMES, detail)


def _war(warriors: int) -> tuple[int, float]:
    """A war's attacks and seconds. Few attackers make it long, in steps as well as in attacks."""
    game, attacks, times = load_game("nations"), list[int](), []
    army = Source("army", "India\nOfensores\n" + "Seak\n" * 10 + "Defensores\n" + "MongeLeaf\n" * (warriors - 10))
    for _ in range(3):
        attacks.clear()
        started, plan = time.process_time(), prepare(game, army, army, first=1)
        match = Match.start(game, plan.opening, journal=NoJournal())
        match.subscribe(lambda attack: attacks.append(attack.seq), AttackMade)
        match.play_all(commands(match, plan.script))
        times.append(time.process_time() - started)
    return len(attacks), min(times)


def studies(_: Path) -> Iterator[Row]:
    study = "simulate", "cards", "--players", "random,random", "--seed", 1, "--matches"
    one, two = (fourheroes(*study, 20_000, "--jobs", jobs) for jobs in (1, 2))
    yield at_least("Two processes against one, by the clock", one.wall / two.wall, 1.7, TIMES)
    few, many = (fourheroes(*study, matches, "--jobs", 2).megabytes for matches in (10_000, 100_000))
    yield at_most(
        "Peak memory, 100,000 matches against 10,000", many / few, 1.1, TIMES, f"{few:.0f} MB, then {many:.0f} MB"
    )
