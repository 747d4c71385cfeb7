"""Every command and public call that takes a match, for every game, against the least work that it needs."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from fourheroes.core.engine.moves import Move
from fourheroes.core.engine.position import Position
from fourheroes.projections import UnitNames
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays import Log
from tests.benchmarks.measure import Row, fourheroes, python, scenario

COUNTING = """
from collections import Counter
from fourheroes.events import Event
from fourheroes.projections import Projection

kinds = Projection(Counter)

@kinds.on
def count(total, event: Event):
    total[type(event).__name__] += 1
"""
MOST_STEPS_ON_A_PAGE = 5_000


class Floors(NamedTuple):
    """The CPU seconds of the parts of a command's work, each done in a plain loop."""

    start: float
    fold: float
    rules: float
    words: float
    scenes: float


def everything(folder: Path) -> Iterator[Row]:
    (folder / "counting.py").write_text(COUNTING)
    inputs = dict(_inputs(folder))
    cells: dict[str, list[str]] = {}
    for arguments in inputs.values():
        for name, cell in _measure(folder, arguments):
            cells.setdefault(name, []).append(cell)
    yield Row("", " | ".join(inputs))
    for name, row in cells.items():
        yield Row(name, " | ".join(row))


def _inputs(folder: Path) -> Iterator[tuple[str, list[object]]]:
    """Yield the arguments of `run` for the usual match of each game, and for one of about ten times its size."""

    def file(name: str, text: str) -> Path:
        (folder / name).write_text(text, encoding="utf-8")
        return folder / name

    def nation(name: str, attackers: list[int], defenders: list[int]) -> Path:
        lines = [name, "Ofensores:", *(f"{kind} A{number} 30 70" for number, kind in enumerate(attackers * 20))]
        lines += ["Defensores:", *(f"{kind} D{number} 30 70" for number, kind in enumerate(defenders * 20))]
        return file(f"{name}.txt", "\n".join(lines))

    kinds = cycle(["FootSoldier", "Sniper", "FootSoldier", "Paramedic"])
    cells = [
        (player, row, column) for player, rows in ((1, (0, 1)), (2, (18, 19))) for row in rows for column in range(20)
    ]
    soldiers = [
        f'{{player = {player}, kind = "{next(kinds)}", at = [{row}, {column}]}}' for player, row, column in cells
    ]
    board = file("board.toml", f"rows = 20\ncols = 20\nsoldiers = [{', '.join(soldiers)}]")
    bots = ["--players", "random,random"]
    yield "arena", ["arena"]
    yield "arena, large", ["arena", scenario(folder, size=14, heroes=40, rounds=100, angels=6)]
    yield "nations", ["nations"]
    yield "nations, large", ["nations", nation("Japão", [1, 2], [1, 1]), nation("China", [1, 3], [1, 2])]
    yield "skirmish", ["skirmish", *bots]
    yield "skirmish, large", ["skirmish", *bots, board]
    yield "cards", ["cards", *bots]
    yield "cards, large", ["cards", *bots, "--rules", file("long.toml", "health = 300\ndraw_after = 2000")]
    yield "party", ["party"]
    yield "party, large", ["party", "--fights", 100, "--challenge", -5, "--level", 10]
    yield "cards, very long", ["cards", *bots, "--rules", file("endless.toml", "health = 1000000\ndraw_after = 100000")]


def _measure(folder: Path, arguments: list[object]) -> Iterator[tuple[str, str]]:
    log, other, feed = folder / "match.jsonl", folder / "other.jsonl", folder / "feed.txt"
    run = ["run", *arguments, "--seed", 11, "--log", log, "--force"]
    fourheroes(*run)
    with feed.open("wb") as file:
        subprocess.run([sys.executable, "-m", "fourheroes.tools", "replay", log, "--feed"], stdout=file, check=True)
    (start, fold, rules, words, scenes), last = _floors(Log(log)), Log(log).at().step
    shown, repeats = min(last.number, MOST_STEPS_ON_A_PAGE), 3 if last.number < MOST_STEPS_ON_A_PAGE else 1
    share_shown = shown / last.number
    yield "Steps, and events", f"{last.number:,}, {last.events[-1].seq + 1:,}"
    commands = {
        "run --log": (rules + words, run),
        "replay": (fold + words, ["replay", log]),
        "replay --json": (fold, ["replay", log, "--json"]),
        "verify": (rules + fold, ["verify", log]),
        "impact": (rules + fold, ["impact", log]),
        "audit": (rules + words, ["audit", log, feed]),
        "why": (fold, ["why", log, last.events[-1].seq]),
        "fork": (0, ["fork", log, "--step", last.number // 2, "-o", other, "--force"]),
        "diff": (fold, ["diff", log, other]),
        "redact": (2 * fold, ["redact", log, "--seat", "spectator", "-o", other, "--force"]),
        "view": (
            rules + fold + share_shown * (words + scenes),
            ["view", log, "--steps", f"0-{shown}", "-o", folder / "p.html", "--force"],
        ),
        "project": (fold, ["project", f"{folder / 'counting.py'}:kinds", log]),
        "query": (fold, ["query", "SELECT count(*) FROM units", log]),
    }
    for name, (work, words_of_command) in commands.items():
        cost = fourheroes(*words_of_command, repeats=repeats, exit_code=int(name == "diff"))
        yield f"`{name}`", f"{cost.cpu / (start + work):.1f} ({cost.megabytes:.0f})"
    calls = {
        "load(log)": rules,
        "Timeline(log)[-1]": fold,
        "list(Log(log).rows())": fold,
        "save(load(log), other, True)": 2 * rules,
    }
    for call, work in calls.items():
        cost = python(
            "-c",
            f"from fourheroes.replays import *; log, other = {str(log)!r}, {str(other)!r}; {call}",
            repeats=repeats,
        )
        yield f"`{call}`", f"{cost.cpu / (start + work):.1f} ({cost.megabytes:.0f})"


def _floors(log: Log) -> Floors:
    game, steps = log.game, list(log.steps())
    start = python("-c", f"import click, fourheroes.core.games.{game.name}", repeats=5).cpu

    def play() -> None:
        position = Position.start(game, log.opening, log.seed)
        for step in steps[1:]:
            position.play(Move.of(step))

    def tell() -> None:
        names = UnitNames()
        for step in steps:
            names.learn(step.events)
            for event in step.events:
                narrate(game.story.narration, event, names)

    def draw() -> None:
        state = None
        for step in steps:
            state = game.state_after(state, step.events)
            game.story.scene(state, step.events)

    return Floors(start, *map(_seconds, [log.at, play, tell, draw]))


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started
