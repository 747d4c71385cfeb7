"""Questions to a folder of arena logs: projections against a full replay, and SQL against DuckDB alone."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.measure import Row, at_most, fourheroes, python

LOGS = 2_000
REPEATS = 5

PROJECTIONS = """
import operator
from collections import Counter

from fourheroes.events.arena import HeroRevived
from fourheroes.projections import Projection

revivals = Projection(Counter, merge=operator.add)

@revivals.on
def revived(total, event: HeroRevived):
    total[event.hero] += 1
"""

FULL_REPLAY = """
import gc, pathlib, sys
from fourheroes.replays import Log

gc.set_threshold(100_000)
for path in pathlib.Path(sys.argv[1]).iterdir():
    Log(path).at()
"""

RAW_DUCKDB = """
import duckdb, sys

files = f"read_json('{sys.argv[1]}/*.jsonl', columns = {{type: 'VARCHAR', {sys.argv[2]}}}, filename = true)"
duckdb.sql(f"WITH events AS (FROM {files}) {sys.argv[3]}").fetchall()
"""

QUESTIONS = {
    "kills by revived heroes": (
        "SELECT count(DISTINCT r.log) FROM HeroRevived r JOIN HeroDied d"
        " ON d.log = r.log AND d.killer = r.hero AND d.seq > r.seq",
        "seq: 'BIGINT', hero: 'BIGINT', killer: 'BIGINT'",
        "SELECT count(DISTINCT r.filename) FROM events r JOIN events d ON d.filename = r.filename"
        " AND d.killer = r.hero AND d.seq > r.seq WHERE r.type = 'HeroRevived' AND d.type = 'HeroDied'",
    ),
    "damage by ability": (
        "SELECT ability, sum(damage) FROM AbilityHit GROUP BY ALL",
        "ability: 'VARCHAR', damage: 'BIGINT'",
        "SELECT ability, sum(damage) FROM events WHERE type = 'AbilityHit' GROUP BY ALL",
    ),
    "moves by cell, the commonest event": (
        "SELECT row, col, count(*) FROM HeroMoved GROUP BY ALL",
        "row: 'BIGINT', col: 'BIGINT'",
        "SELECT row, col, count(*) FROM events WHERE type = 'HeroMoved' GROUP BY ALL",
    ),
}
"""For each question: our SQL, and the columns and the SQL with which DuckDB answers it from the raw files."""


def folders(folder: Path) -> Iterator[Row]:
    logs, projections = folder / "logs", folder / "projections.py"
    fourheroes("simulate", "arena", "--matches", LOGS, "--seed", 1, "--keep-logs", logs)
    projections.write_text(PROJECTIONS)

    full = python("-c", FULL_REPLAY, logs, repeats=2)
    rare = fourheroes("project", f"{projections}:revivals", logs, repeats=REPEATS)
    detail = f"{rare.cpu:.2f} s against {full.cpu:.2f} s"
    yield at_most(
        "`project` of revivals, as a share of the CPU of a full replay", rare.cpu / full.cpu, 1 / 3, "{:.2f}", detail
    )

    for question, (ours, columns, theirs) in QUESTIONS.items():
        # The two take turns, so that a slow period of the machine affects both.
        pairs = [
            (fourheroes("query", ours, logs), python("-c", RAW_DUCKDB, logs, columns, theirs)) for _ in range(REPEATS)
        ]
        query, raw = (min(cost.wall for cost in costs) for costs in zip(*pairs, strict=True))
        yield at_most(
            f"`query` against DuckDB alone: {question}", query / raw, 2, "{:.1f}×", f"{query:.2f} s against {raw:.2f} s"
        )

    for copy in range(10):
        shutil.copytree(logs, folder / "many" / str(copy))
    many = fourheroes("project", f"{projections}:revivals", folder / "many")
    detail = f"{many.megabytes:.0f} MB against {rare.megabytes:.0f} MB"
    yield at_most(
        "Memory of `project`, for ten times the logs", many.megabytes / rare.megabytes, 1.2, "{:.2f}×", detail
    )
