"""The rows that one log adds to the tables, as JSON Lines for DuckDB to load.

A line holds many rows, as one list for each column. That is much shorter than an object for each row.
"""

import os
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator
from operator import itemgetter
from typing import Any

import orjson

from fourheroes.events import Arrival, Ending, Event, Opening
from fourheroes.events.bus import Kind
from fourheroes.projections import UnitNames
from fourheroes.replays.log import Log
from fourheroes.replays.sql.tables import MATCHES, STEP, UNITS, Table, tables_of
from fourheroes.replays.storage.frames import Frame

ROWS_IN_A_LINE = 2_048


def rows_of(wanted: Container[str] | None, log: Log) -> tuple[str, dict[str, list[bytes]]]:
    """Return the log's game, and its lines by table. `wanted` has names of tables in lower case, or is None for all."""
    tables = [table for table in tables_of(log.game) if wanted is None or table.name.lower() in wanted]
    has_matches, has_units = MATCHES in tables, UNITS in tables
    kinds: list[Kind] = [table.kind for table in tables if table.kind is not None]
    kinds += [*[Opening] * (has_matches or has_units), *[Arrival] * has_units]

    table_names = {table.kind: table.name for table in tables}
    rows: dict[str | None, list[dict[str, Any]]] = defaultdict(list)
    names, step_ends, last_event = UnitNames(), [], None
    for frames, events in log.reader.read_in_bulk(kinds):
        last_frame, last_event = frames[-1], events[-1] if events else None
        step_ends += [frame.end.seq for frame in frames]
        for event in events:
            rows[table_names.get(type(event))].append(event.__dict__)
        if has_units or has_matches:
            names.learn(events)
            for arrival in [event for event in events if has_units and isinstance(event, Arrival)]:
                unit, _ = arrival.newcomer()
                rows[UNITS.name].append({"unit": unit, "name": names[unit], "seq": arrival.seq})
    if has_matches:
        rows[MATCHES.name].append({"players": names.players, **_summary(log, last_frame, last_event)})
    # A file's name may hold bytes that are not UTF-8, which SQL's text cannot.
    path = os.fsencode(str(log.path)).decode(errors="backslashreplace")
    return log.game.name, {table.name: list(_lines(table, rows[table.name], path, step_ends)) for table in tables}


def _lines(table: Table, rows: list[dict[str, Any]], path: str, step_ends: list[int]) -> Iterator[bytes]:
    """Yield the lines of a table. `step_ends` has, for each step, the `seq` that follows its last event."""
    log_column, *other_columns = table.columns
    for first in range(0, len(rows), ROWS_IN_A_LINE):
        some_rows = rows[first : first + ROWS_IN_A_LINE]
        line: dict[str, object] = {log_column.name: path}
        for column in other_columns:
            if column.key == STEP:
                line[column.name] = [bisect_right(step_ends, row["seq"]) for row in some_rows]
            else:
                line[column.name] = list(map(itemgetter(column.key), some_rows))
        yield orjson.dumps(line, default=vars, option=orjson.OPT_APPEND_NEWLINE)


def _summary(log: Log, last_frame: Frame, last_decoded: Event | None) -> dict[str, Any]:
    is_last = last_decoded is not None and last_decoded.seq == last_frame.end.seq - 1
    ending = last_decoded if is_last and isinstance(last_decoded, Ending) else None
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
