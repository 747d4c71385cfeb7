"""How soon a move reaches many spectators, and what they cost the host."""

import asyncio
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from tests.benchmarks.measure import Row, at_most

if TYPE_CHECKING:
    import aiohttp

SPECTATORS = 200
MOVES = 20
RUNS = 3

STREAMS = {"the page's stream": ("live", b'{"step":'), "`/log?follow=1`": ("log?follow=1", b'{"type":"Commit"')}
"""Each stream's path, and the start of the line that completes a step in it."""

BOT = """
import time

from fourheroes.core import load_game

def think(view, dice):
    until = time.monotonic() + 0.3
    while time.monotonic() < until:
        pass
    return load_game("cards").seats.random_command(view, dice)
"""

PLAYERS = {
    "": "human,human",
    ", against a bot": "human,bot.py:think",
}


def hosting(folder: Path) -> Iterator[Row]:
    (folder / "bot.py").write_text(BOT)
    peak = 0.0
    for against, players in PLAYERS.items():
        for name, (path, mark) in STREAMS.items():
            runs = [_run(folder, players, path, mark) for _ in range(RUNS)]
            seconds = min((times for times, _ in runs), key=statistics.median)
            peak = max(peak, *(megabytes for _, megabytes in runs))
            what, slowest = f"A move reaches {SPECTATORS} on {name}{against}", f"slowest {max(seconds) * 1000:.0f} ms"
            yield at_most(what, statistics.median(seconds) * 1000, 100, "{:.0f} ms", slowest)
    yield at_most("Peak memory of the host, in any run", peak, 150, "{:.0f} MB")


def _run(folder: Path, players: str, path: str, mark: bytes) -> tuple[list[float], float]:
    """Host a match, and return the seconds that each move took to reach all, and the host's peak megabytes."""
    command = [sys.executable, "-m", "fourheroes.tools", "host", "cards", "--hidden", "--seed", "1"]
    command += ["--players", players]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as host:
        assert host.stdout is not None
        try:
            links = [host.stdout.readline().split()[-1] for _ in range(players.count("human") + 1)]
            seconds = asyncio.run(_play(links[:-1], f"{links[-1]}/{path}", mark))
            return seconds, _peak_megabytes(host.pid)
        finally:
            host.terminate()


def _peak_megabytes(process: int) -> float:
    """Ask Linux. The figure that `wait4` gives would count from this process's own memory, which may be more."""
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 / 1e6 for line in lines if line.startswith("VmHWM:"))


async def _play(seats: list[str], stream: str, mark: bytes) -> list[float]:
    import aiohttp

    arrivals: list[list[float]] = [[] for _ in range(SPECTATORS)]

    async def watch(times: list[float]) -> None:
        async with session.get(stream) as response:
            async for line in response.content:
                if line.startswith(mark):
                    times.append(time.perf_counter())

    async def last_arrival(step: int) -> float:
        while any(len(times) <= step for times in arrivals):
            await asyncio.sleep(0.005)
        return max(times[step] for times in arrivals)

    session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), raise_for_status=True)
    async with session, asyncio.timeout(120), asyncio.TaskGroup() as tasks:
        watchers, seconds = [tasks.create_task(watch(times)) for times in arrivals], list[float]()
        while len(seconds) < MOVES and (move := await _next_move(session, seats)):
            link, step, text = move
            await last_arrival(step)
            posted = time.perf_counter()
            async with session.post(f"{link}/play", json={"step": step, "text": text}):
                seconds.append(await last_arrival(step + 1) - posted)
        for watcher in watchers:
            watcher.cancel()
    return seconds


async def _next_move(session: "aiohttp.ClientSession", seats: list[str]) -> tuple[str, int, str] | None:
    """Wait for a person's turn, and return their link, the step and a command; or None if the match is over."""
    while True:
        for link in seats:
            async with session.get(f"{link}/turn") as response:
                turn = await response.json()
            if turn["over"]:
                return None
            if turn["legal"]:
                return link, turn["step"], turn["legal"][0]
        await asyncio.sleep(0.02)
