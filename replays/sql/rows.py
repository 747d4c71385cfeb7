"""The rows that one log adds to the tables, as JSON Lines for DuckDB to load."""

import os
from collections import defaultdict
from collections.abc import Container
from functools import partial
from typing import Any

import orjson

from fourheroes.events import Arrival, Opening, Step
from fourheroes.events.bus import Kind
from fourheroes.projections import UnitNames
from fourheroes.replays.log import Log
from fourheroes.replays.sql.tables import LOG, MATCHES, STEP, UNITS, tables_of
from fourheroes.replays.storage.frames import Frame


def rows_of(wanted: Container[str] | None, log: Log) -> tuple[str, dict[str, bytes]]:
    """Return the log's game, and its rows by table. `wanted` has names of tables in lower case, or is None for all."""
    tables = [table for table in tables_of(log.game) if wanted is None or table.name.lower() in wanted]
    table_names = {table.kind: table.name for table in tables if table.kind is not None}
    has_matches, has_units = MATCHES in tables, UNITS in tables
    kinds: list[Kind] = [*table_names, *[Opening] * (has_matches or has_units), *[Arrival] * has_units]

    # A file's name may hold bytes that are not UTF-8, which SQL's text cannot.
    path = os.fsencode(str(log.path)).decode(errors="backslashreplace")
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    names = UnitNames()
    for frame, step in log.reader.read(kinds=kinds):  # noqa: B007 - the last frame is needed below
        for event in step.events:
            if table_name := table_names.get(type(event)):
                rows[table_name].append({**event.__dict__, LOG: path, STEP: step.number})
        if has_units or (has_matches and step.number == 0):
            names.learn(step.events)
            for arrival in [event for event in step.events if has_units and isinstance(event, Arrival)]:
                unit, _ = arrival.newcomer()
                row = {LOG: path, "unit": unit, "name": names[unit], STEP: step.number, "seq": arrival.seq}
                rows[UNITS.name].append(row)
    if has_matches:
        rows[MATCHES.name].append({LOG: path, "players": names.players, **_summary(log, frame, step)})
    return log.game.name, {name: b"".join(map(_as_line, table_rows)) for name, table_rows in rows.items()}


_as_line = partial(orjson.dumps, default=vars, option=orjson.OPT_APPEND_NEWLINE)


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
