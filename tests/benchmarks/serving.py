"""One server with 200 matches: how soon a move reaches the other seat, and how much memory it needs."""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from fourheroes.core import Source
from fourheroes.replays import start
from fourheroes.tools.simulation import simulate
from tests.benchmarks.measure import Row, at_least, at_most

if TYPE_CHECKING:
    import aiohttp

MATCHES = 200
SECONDS = 30
TWO = ["human", "human"]


class Server:
    def __init__(self, folder: Path) -> None:
        command = [sys.executable, "-m", "fourheroes.tools", "serve", str(folder)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.owner = self.process.stdout.readline().split()[1]

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.communicate()

    def megabytes(self, field: str = "VmHWM", with_workers: bool = False) -> float:
        ids = [self.process.pid]
        if with_workers:
            ids += subprocess.run(["pgrep", "-P", str(ids[0])], capture_output=True, text=True).stdout.split()
        lines = [line for each in ids for line in Path(f"/proc/{each}/status").read_text().splitlines()]
        return sum(int(line.split()[1]) for line in lines if line.startswith(field)) / 1000


def serving(folder: Path) -> Iterator[Row]:
    with Server(folder / "busy") as server:
        delays = asyncio.run(_play(server.owner, pause=1, seconds=SECONDS))
        yield at_least("Moves a second, in all matches together", len(delays) / SECONDS, 0.9 * MATCHES, "{:.0f}")
        strongs_steps = sum(
            path.read_bytes().count(b'{"type":"Command"') for path in (folder / "busy").glob("skirmish-*.jsonl")
        )
        yield at_least("Steps that `strong` has played meanwhile", strongs_steps, 30, "{:,.0f}")
        what = f"A move reaches the other seat, of {len(delays):,} in {SECONDS} s"
        yield at_most(f"{what}: median", statistics.median(delays) * 1000, 50, "{:.0f} ms")
        yield at_most(f"{what}: 99th percentile", statistics.quantiles(delays, n=100)[98] * 1000, 250, "{:.0f} ms")
        in_all = server.megabytes(with_workers=True)
        yield at_most(
            "Peak memory of the server with its workers",
            in_all,
            300,
            "{:.0f} MB",
            f"itself {server.megabytes():.0f} MB",
        )
    with Server(folder / "long") as server:
        sizes = []
        for count in MATCHES, 9 * MATCHES:
            asyncio.run(_finish_matches(server.owner, count))
            sizes.append(server.megabytes("VmRSS"))
        detail = f"{sizes[0]:.0f} MB, then {sizes[1]:.0f} MB"
        yield at_most(
            f"Memory after {10 * MATCHES:,} finished matches, against {MATCHES}",
            sizes[1] / sizes[0],
            1.1,
            "{:.2f}×",
            detail,
        )
    simulate("cards", matches=2000, seed=1, keep_logs=folder / "full")
    with Server(folder / "full") as server:
        first, later = (asyncio.run(_seconds_to_get(f"{server.owner}/overview")) for _ in range(2))
        yield Row("The list of 2,000 logs: just after the start, and later", f"{first:.2f} s, {later * 1000:.0f} ms")
    short, long = (_seconds_to_open(folder / f"duel-{steps}", steps) for steps in (1_000, 10_000))
    yield at_most("Opening a hidden duel, ten times the steps", long / short, 11, "{:.1f}×", f"10,000 in {long:.1f} s")


def _session() -> "aiohttp.ClientSession":
    import aiohttp

    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), raise_for_status=True)


async def _post(session: "aiohttp.ClientSession", url: str, **body: object) -> dict:
    async with session.post(url, json=body) as response:
        return await response.json()


async def _status(socket: "aiohttp.ClientWebSocketResponse", step: int) -> dict:
    """Wait until a page has a step, and return the status that follows it."""
    async for message in socket:
        if message.data.startswith('{"status"') and (status := json.loads(message.data)["status"])["step"] >= step:
            return status
    raise ConnectionError("the server has closed a page's connection")


async def _one_match(session: "aiohttp.ClientSession", owner: str, pause: float, on_move) -> None:
    """Play a hidden duel of cards as two pages would, until it ends."""
    links = (await _post(session, f"{owner}/matches", game="cards", players=TWO, options={"hidden": True}))["links"]
    one, two = links["seat 1"], links["seat 2"]
    async with session.ws_connect(f"{one}/live") as first, session.ws_connect(f"{two}/live") as second:
        sockets, step, due = {one: first, two: second}, 0, time.monotonic()
        statuses = {link: await _status(socket, 0) for link, socket in sockets.items()}
        while not statuses[one]["isOver"]:
            step = max(status["step"] for status in statuses.values()) + 1
            mover = next((link for link, status in statuses.items() if status["isMine"]), None)
            if mover is None:
                statuses = {link: await _status(socket, step) for link, socket in sockets.items()}
                continue
            due += pause
            await asyncio.sleep(due - time.monotonic())
            other, text = two if mover == one else one, next(each[0] for each in statuses[mover]["choices"] if each[2])
            started = time.monotonic()
            async with asyncio.TaskGroup() as group:
                group.create_task(_post(session, f"{mover}/play", step=step - 1, text=text))
                statuses[other] = await _status(sockets[other], step)
                on_move(time.monotonic() - started)
            statuses[mover] = await _status(sockets[mover], step)


async def _play(owner: str, pause: float, seconds: float) -> list[float]:
    """Keep all the tables busy, with one more at which `strong` plays skirmish against itself."""
    delays: list[float] = []

    async def table(number: int) -> None:
        await asyncio.sleep(10 * random.Random(number).random())
        while True:
            await _one_match(session, owner, pause, delays.append)

    async def thinking() -> None:
        while True:
            links = (await _post(session, f"{owner}/matches", game="skirmish", players=["strong"] * 2))["links"]
            async with session.get(f"{links['spectator']}/log?follow=1") as response:
                await response.read()

    async with _session() as session, asyncio.TaskGroup() as group:
        tasks = [group.create_task(work) for work in (thinking(), *map(table, range(MATCHES)))]
        await asyncio.sleep(12)
        delays.clear()
        await asyncio.sleep(seconds)
        for task in tasks:
            task.cancel()
    return delays


async def _finish_matches(owner: str, count: int) -> None:
    async def table() -> None:
        for _ in range(count // 10):
            await _one_match(session, owner, 0, lambda delay: None)

    async with _session() as session:
        await asyncio.gather(*(table() for _ in range(10)))


async def _seconds_to_get(url: str) -> float:
    async with _session() as session:
        started = time.monotonic()
        async with session.get(url) as response:
            await response.read()
        return time.monotonic() - started


def _seconds_to_open(folder: Path, steps: int) -> float:
    async def open_it(owner: str) -> float:
        async with _session() as session:
            started = time.monotonic()
            link = (await _post(session, f"{owner}/matches/duel.jsonl/links"))["links"]["seat 1"]
            async with session.get(f"{link}/turn") as response:
                assert (await response.json())["step"] == steps
            return time.monotonic() - started

    folder.mkdir()
    rules = Source("rules", "health = 1000000\ndraw_after = 20000")
    with start("cards", players=TWO, hidden=True, rules=rules, log=folder / "duel.jsonl", sync=False) as match:
        while match.step < steps:
            match.play(match.legal()[0])
    with Server(folder) as server:
        return asyncio.run(open_it(server.owner))
