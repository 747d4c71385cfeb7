"""The rows that one log adds to the tables, as JSON Lines for DuckDB to load."""

import os
from collections import defaultdict
from collections.abc import Container
from typing import Any

import orjson

from fourheroes.events import Arrival, Opening, Step
from fourheroes.events.bus import Kind
from fourheroes.projections import UnitNames
from fourheroes.replays.log import Log
from fourheroes.replays.sql.tables import LOG, MATCHES, STEP, UNITS, tables_of
from fourheroes.replays.storage.format import Frame


def rows_of(wanted: Container[str] | None, log: Log) -> tuple[str, dict[str, bytes]]:
    """Return the log's game, and its rows by table. `wanted` has names of tables in lower case, or is None for all."""
    tables = [table for table in tables_of(log.game) if wanted is None or table.name.lower() in wanted]
    table_names = {table.kind: table.name for table in tables if table.kind is not None}
    has_matches, has_units = MATCHES in tables, UNITS in tables
    kinds: list[Kind] = [*table_names, *[Opening] * (has_matches or has_units), *[Arrival] * has_units]

    # A file's name may hold bytes that are not UTF-8, which SQL's text cannot.
    path = os.fsencode(str(log.path)).decode(errors="backslashreplace")
    rows: dict[str, list[bytes]] = defaultdict(list)
    names = UnitNames()

    def add(table: str, row: dict[str, Any]) -> None:
        rows[table].append(orjson.dumps(row, vars, orjson.OPT_APPEND_NEWLINE))

    for frame, step in log.reader.read(kinds=kinds):  # noqa: B007 - the last frame is needed below
        for event in step.events:
            if table_name := table_names.get(type(event)):
                add(table_name, {LOG: path, STEP: step.number, **vars(event)})
            if isinstance(event, (Opening, Arrival)):
                names.learn([event])
                if has_units and isinstance(event, Arrival):
                    unit, _ = event.newcomer()
                    add(UNITS.name, {LOG: path, "unit": unit, "name": names[unit], STEP: step.number, "seq": event.seq})
    if has_matches:
        add(MATCHES.name, {LOG: path, "players": names.players, **_summary(log, frame, step)})
    return log.game.name, {table: b"".join(lines) for table, lines in rows.items()}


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
