"""The rows that one log adds to the tables, as JSON Lines for DuckDB to load.

A line holds many rows, as one list for each column. That is much shorter than an object for each row.
"""

import os
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import orjson

from fourheroes.events import Arrival, Ending, Event, Opening
from fourheroes.events.bus import Kind
from fourheroes.events.codec import as_events
from fourheroes.events.schema.fields import Fields, from_fields
from fourheroes.projections import UnitNames
from fourheroes.replays.log import Log
from fourheroes.replays.sql.tables import MATCHES, STEP, UNITS, Table, Wanted, wanted_tables
from fourheroes.replays.storage.frames import Frame

ROWS_IN_A_LINE = 2_048


def rows_of(wanted: Wanted, log: Log) -> tuple[str, dict[str, list[bytes]]]:
    """Return the name of the log's game, and the lines for each of the wanted tables."""
    tables = wanted_tables(log.game, wanted)
    has_matches, has_units = MATCHES in tables, UNITS in tables
    kinds: list[Kind] = [table.kind for table in tables if table.kind is not None]
    kinds += [*[Opening] * (has_matches or has_units), *[Arrival] * has_units]

    # The key is the class of the events or, for `matches` and `units`, the name of the table.
    rows: dict[type[Event] | str, list[Fields]] = defaultdict(list)
    names, step_ends = UnitNames(), []
    for frames, decoded in log.reader.read_in_bulk(kinds):
        last_frame, last_decoded = frames[-1], decoded[-1] if decoded else None
        step_ends += [frame.end.seq for frame in frames]
        for kind, fields in decoded:
            rows[kind].append(fields)
        if has_units or has_matches:
            events = as_events((kind, fields) for kind, fields in decoded if issubclass(kind, (Opening, Arrival)))
            names.learn(events)
            for arrival in [event for event in events if has_units and isinstance(event, Arrival)]:
                unit, _ = arrival.newcomer()
                rows[UNITS.name].append({"unit": unit, "name": names[unit], "seq": arrival.seq})
    if has_matches:
        last_event = from_fields(*last_decoded) if last_decoded else None
        rows[MATCHES.name].append({"players": names.players, **_summary(log, last_frame, last_event)})
    # A file's name may hold bytes that are not UTF-8, which SQL's text cannot.
    path = os.fsencode(str(log.path)).decode(errors="backslashreplace")
    lines = {table.name: list(_lines(table, rows[table.kind or table.name], path, step_ends)) for table in tables}
    return log.game.name, lines


def _lines(table: Table, rows: list[Fields], path: str, step_ends: list[int]) -> Iterator[bytes]:
    """Yield the lines of a table. `step_ends` has, for each step, the `seq` that follows its last event."""
    log_column, *other_columns = table.columns
    for first in range(0, len(rows), ROWS_IN_A_LINE):
        some_rows = rows[first : first + ROWS_IN_A_LINE]
        line: dict[str, object] = {log_column.name: path}
        for name, _, key in other_columns:
            if key == STEP:
                line[name] = [bisect_right(step_ends, row["seq"]) for row in some_rows]
            else:
                line[name] = [row[key] for row in some_rows]
        yield orjson.dumps(line, default=vars, option=orjson.OPT_APPEND_NEWLINE)


def _summary(log: Log, last_frame: Frame, last_event: Event | None) -> dict[str, Any]:
    is_last = last_event is not None and last_event.seq == last_frame.end.seq - 1
    ending = last_event if is_last and isinstance(last_event, Ending) else None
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
