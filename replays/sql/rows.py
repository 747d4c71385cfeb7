"""The rows that one log adds to the tables, as JSON Lines for DuckDB to load.

A line holds many rows, as one list for each column. That is much shorter than an object for each row.
"""

import os
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator
from typing import Any

import orjson

from fourheroes.events import Arrival, Ending, Event, Opening
from fourheroes.events.bus import Kind
from fourheroes.projections import UnitNames
from fourheroes.replays.log import Log
from fourheroes.replays.sql.tables import LOG, MATCHES, STEP, UNITS, Table, tables_of
from fourheroes.replays.storage.frames import Frame

ROWS_IN_A_LINE = 2_048


def rows_of(wanted: Container[str] | None, log: Log) -> tuple[str, dict[str, list[bytes]]]:
    """Return the log's game, and its lines by table. `wanted` has names of tables in lower case, or is None for all."""
    tables = [table for table in tables_of(log.game) if wanted is None or table.name.lower() in wanted]
    has_matches, has_units = MATCHES in tables, UNITS in tables
    kinds: list[Kind] = [table.kind for table in tables if table.kind is not None]
    kinds += [*[Opening] * (has_matches or has_units), *[Arrival] * has_units]

    rows: dict[type[Event] | str, list[dict[str, Any]]] = defaultdict(list)
    names = UnitNames()
    step_ends: list[int] = []
    for frames, events in log.reader.read_in_bulk(kinds):
        step_ends += [frame.end.seq for frame in frames]
        for event in events:
            rows[type(event)].append(event.__dict__)
        if has_units or has_matches:
            names.learn(events)
            for arrival in [event for event in events if has_units and isinstance(event, Arrival)]:
                unit, _ = arrival.newcomer()
                rows[UNITS.name].append({"unit": unit, "name": names[unit], "seq": arrival.seq})
    if has_matches:
        ending = events[-1] if events and isinstance(events[-1], Ending) else None
        rows[MATCHES.name].append({"players": names.players, **_summary(log, frames[-1], ending)})
    # A file's name may hold bytes that are not UTF-8, which SQL's text cannot.
    path = os.fsencode(str(log.path)).decode(errors="backslashreplace")
    lines = {table.name: list(_lines(table, rows[table.kind or table.name], path, step_ends)) for table in tables}
    return log.game.name, lines


def _lines(table: Table, rows: list[dict[str, Any]], path: str, step_ends: list[int]) -> Iterator[bytes]:
    """Yield the lines of a table. `step_ends` has, for each step, the `seq` that follows its last event."""
    keys = [column.key for column in table.columns if column.key not in (LOG, STEP)]
    for first in range(0, len(rows), ROWS_IN_A_LINE):
        some_rows = rows[first : first + ROWS_IN_A_LINE]
        columns = {key: [row[key] for row in some_rows] for key in keys}
        steps = [bisect_right(step_ends, seq) for seq in columns.get("seq", ())]
        yield orjson.dumps({LOG: path, STEP: steps, **columns}, vars, orjson.OPT_APPEND_NEWLINE)


def _summary(log: Log, last_frame: Frame, ending: Ending | None) -> dict[str, Any]:
    return {
        "game": log.game.name,
        "rules": log.header.rules,
        "seed": log.seed if log.seat is None else None,
        "seat": log.seat,
        "steps": last_frame.start.step,
        "events": last_frame.end.seq,
        "finished": ending is not None,
        "winner": ending and ending.winner,
        "reason": ending and ending.reason,
        "head": last_frame.end.hash,
    }
