"""The SQL tables of a game, which follow from the schemas of its events."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from fourheroes.core import AnyGame
from fourheroes.events import Event
from fourheroes.events.schema.fields import Schema, schema_of
from fourheroes.events.schema.shapes import Flag, OneOf, OrNone, Shape, Text, Tuple, WholeNumber

LOG, STEP = "_log", "_step"
"""The keys of the columns `log` and `step`. No field can begin with an underscore, so they cannot clash."""

Wanted = frozenset[str] | None
"""The names of some tables in lower case, or None for all the tables."""

_SCALARS = {WholeNumber: "BIGINT", Text: "VARCHAR", Flag: "BOOLEAN"}
_LITERALS = {int: "BIGINT", str: "VARCHAR", bool: "BOOLEAN"}


class Column(NamedTuple):
    name: str
    type: str
    key: str
    """The name of the field that it holds, or LOG or STEP."""


class Table(NamedTuple):
    name: str
    columns: tuple[Column, ...]
    kind: type[Event] | None = None
    """The kind of event that each row is. It is None for `matches` and `units`."""


def _table(name: str, types: Mapping[str, str], kind: type[Event] | None = None) -> Table:
    """Return a table with a column for each key of a row. `_log` and `_step` get their usual names."""
    names = _distinct([{LOG: "log", STEP: "step"}.get(key, key) for key in types])
    return Table(name, tuple(map(Column, names, types.values(), types)), kind)


def _distinct(names: Iterable[str]) -> list[str]:
    """Put `event_` before each name that is already taken. SQL ignores letter case."""
    taken: dict[str, str] = {}
    for name in names:
        while name.lower() in taken:
            name = f"event_{name}"
        taken[name.lower()] = name
    return list(taken.values())


MATCHES = _table(
    "matches",
    {
        LOG: "VARCHAR",
        "game": "VARCHAR",
        "rules": "BIGINT",
        "seed": "VARCHAR",
        "seat": "BIGINT",
        "players": "VARCHAR[]",
        "steps": "BIGINT",
        "events": "BIGINT",
        "finished": "BOOLEAN",
        "winner": "BIGINT",
        "reason": "VARCHAR",
        "head": "VARCHAR",
    },
)
UNITS = _table("units", {LOG: "VARCHAR", "unit": "BIGINT", "name": "VARCHAR", STEP: "BIGINT", "seq": "BIGINT"})


@lru_cache(maxsize=16)
def tables_of(game: AnyGame) -> tuple[Table, ...]:
    """Return `matches`, `units`, and a table for each kind of event."""
    names = _distinct([MATCHES.name, UNITS.name, *(kind.__name__ for kind in game.logged_events)])[2:]
    tables = [MATCHES, UNITS]
    for name, kind in zip(names, game.logged_events, strict=True):
        fields = {field: sql_type(shape) for field, shape in schema_of(kind).fields.items()}
        tables.append(_table(name, {LOG: "VARCHAR", STEP: "BIGINT", **fields}, kind))
    return tuple(tables)


@lru_cache(maxsize=16)
def wanted_tables(game: AnyGame, wanted: Wanted) -> tuple[Table, ...]:
    """Return those tables of a game whose names are wanted."""
    return tuple(table for table in tables_of(game) if wanted is None or table.name.lower() in wanted)


def sql_type(shape: Shape) -> str:
    """Return the DuckDB type of a field. It is JSON where SQL has no fitting type, as for a tuple of mixed types."""
    if isinstance(shape, OrNone):
        return sql_type(shape.inner)
    if isinstance(shape, Tuple):
        item_types = set(map(sql_type, shape.items))
        return f"{item_types.pop()}[]" if len(item_types) == 1 else "JSON"
    if isinstance(shape, OneOf):
        choice_types = {_LITERALS[type(choice)] for choice in shape.choices if choice is not None}
        return choice_types.pop() if len(choice_types) == 1 else "JSON"
    if isinstance(shape, Schema):
        if not shape.fields or _distinct(shape.fields) != list(shape.fields):
            return "JSON"
        return f"STRUCT({', '.join(f'{quoted(name)} {sql_type(field)}' for name, field in shape.fields.items())})"
    return next(name for kind, name in _SCALARS.items() if isinstance(shape, kind))


def quoted(name: str) -> str:
    """Return a name as an SQL identifier."""
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Return a text as an SQL string."""
    return "'" + text.replace("'", "''") + "'"
