"""The rows that one log adds to the tables, as JSON Lines for DuckDB to load.

A line holds many rows, as one list for each column. That is much less to write and to parse than an object for each row.
"""

import os
from collections import defaultdict
from collections.abc import Container, Iterator
from operator import itemgetter
from typing import Any

import orjson

from fourheroes.events import Arrival, Event, Opening, Step
from fourheroes.events.bus import Kind
from fourheroes.projections import UnitNames
from fourheroes.replays.log import Log
from fourheroes.replays.sql.tables import LOG, MATCHES, STEP, UNITS, Table, tables_of
from fourheroes.replays.storage.frames import Frame

ROWS_IN_A_LINE = 2_048

_Row = tuple[int, dict[str, Any]]
"""The number of a step, and the values of the other columns."""


def rows_of(wanted: Container[str] | None, log: Log) -> tuple[str, dict[str, list[bytes]]]:
    """Return the log's game, and its lines by table. `wanted` has names of tables in lower case, or is None for all."""
    tables = [table for table in tables_of(log.game) if wanted is None or table.name.lower() in wanted]
    has_matches, has_units = MATCHES in tables, UNITS in tables
    kinds: list[Kind] = [table.kind for table in tables if table.kind is not None]
    kinds += [*[Opening] * (has_matches or has_units), *[Arrival] * has_units]

    rows: dict[type[Event] | str, list[_Row]] = defaultdict(list)
    names = UnitNames()
    for frame, step in log.reader.read(kinds=kinds):  # noqa: B007 - the last frame is needed below
        number = step.number
        for event in step.events:
            rows[type(event)].append((number, event.__dict__))
        if has_units or (has_matches and number == 0):
            names.learn(step.events)
            for arrival in [event for event in step.events if has_units and isinstance(event, Arrival)]:
                unit, _ = arrival.newcomer()
                rows[UNITS.name].append((number, {"unit": unit, "name": names[unit], "seq": arrival.seq}))
    if has_matches:
        rows[MATCHES.name].append((number, {"players": names.players, **_summary(log, frame, step)}))
    # A file's name may hold bytes that are not UTF-8, which SQL's text cannot.
    path = os.fsencode(str(log.path)).decode(errors="backslashreplace")
    return log.game.name, {table.name: list(_lines(table, path, rows[table.kind or table.name])) for table in tables}


def _lines(table: Table, path: str, rows: list[_Row]) -> Iterator[bytes]:
    keys = [column.key for column in table.columns if column.key not in (LOG, STEP)]
    for first in range(0, len(rows), ROWS_IN_A_LINE):
        steps, values = zip(*rows[first : first + ROWS_IN_A_LINE], strict=True)
        columns = {key: list(map(itemgetter(key), values)) for key in keys}
        yield orjson.dumps({LOG: path, STEP: steps, **columns}, vars, orjson.OPT_APPEND_NEWLINE)


def _summary(log: Log, last_frame: Frame, last_step: Step) -> dict[str, Any]:
    ending = last_step.ending
    return {
        "game": log.game.name,
        "rules": log.header.rules,
        "seed": log.seed if log.seat is None else None,
        "seat": log.seat,
        "steps": last_step.number,
        "events": last_frame.end.seq,
        "finished": ending is not None,
        "winner": ending and ending.winner,
        "reason": ending and ending.reason,
        "head": last_frame.end.hash,
    }
