"""The rows of an SQL query as a table, as JSON, as CSV or as Parquet."""

import json
import os
from collections.abc import Iterable, Iterator
from tempfile import TemporaryDirectory
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from fourheroes.replays.sql.tables import literal, quoted
from fourheroes.replays.storage.files import reporting_disk_errors, writing_whole
from fourheroes.tools.cli import console
from fourheroes.tools.cli.outputs import text_output
from fourheroes.tools.spreadsheets import as_csv
from fourheroes.tools.text_tables import aligned

SCHEMA = "memory._fourheroes"
TABLE = f"{SCHEMA}.result"
ROWS_AT_ONCE = 10_000

INTEGER_TYPES = {
    f"{sign}{size}" for sign in ("", "U") for size in ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT")
}
NUMBER_TYPES = {*INTEGER_TYPES, "FLOAT", "DOUBLE", "DECIMAL"}


class SqlResult:
    """The result of a query. It is computed once, into a table, so a failure comes before any output."""

    def __init__(self, connection: DuckDBPyConnection, rows: DuckDBPyRelation) -> None:
        self._connection = connection
        connection.execute(f"CREATE SCHEMA {SCHEMA}")
        rows.create(TABLE)
        description = connection.execute(f"FROM {TABLE} LIMIT 0").description or []
        self._names = [name for name, *_ in description]
        self._numeric = {place for place, (_, kind, *_) in enumerate(description) if kind.id.upper() in NUMBER_TYPES}

    def print_table(self) -> None:
        batches = self._batches(f"coalesce(CAST({quoted(name)} AS VARCHAR), 'NULL')" for name in self._names)
        console.write(console.joined(aligned([self._names, *(row for rows in batches for row in rows)], self._numeric)))

    def print_json(self) -> None:
        """Print a list of objects. DuckDB turns its own types, such as dates and structs, into JSON."""
        separator = "["
        for rows in self._batches(["to_json(_row)"]):
            # Printing it ourselves keeps control characters from the terminal, and writes NaN as null.
            objects = console.as_json([json.loads(text) for (text,) in rows])
            if not console.write(separator + objects[1:-1]):
                return
            separator = ","
        console.write("[]\n" if separator == "[" else "]\n")

    def write_csv(self, path: str, force: bool, mode: int | None) -> None:
        columns = [
            quoted(name) if place in self._numeric else f"CAST({quoted(name)} AS VARCHAR)"
            for place, name in enumerate(self._names)
        ]
        with text_output(path, force, mode) as write:
            write(as_csv([self._names]))
            for rows in self._batches(columns):
                write(as_csv(rows))

    def write_parquet(self, path: str, force: bool, mode: int | None) -> None:
        # DuckDB does not get the user's name for the file: it takes some names for URLs, and writes in place.
        with TemporaryDirectory(prefix="fourheroes-") as folder:
            draft = os.path.join(folder, "rows.parquet")
            self._connection.execute(f"COPY {TABLE} TO {literal(draft)} (FORMAT parquet)")
            with open(draft, "rb") as file, reporting_disk_errors(path), writing_whole(path, force, mode) as write:
                while block := file.read(2**20):
                    write(block)

    def _batches(self, columns: Iterable[str]) -> Iterator[list[tuple[Any, ...]]]:
        self._connection.execute(f"SELECT {', '.join(columns)} FROM {TABLE} AS _row")
        while rows := self._connection.fetchmany(ROWS_AT_ONCE):
            yield rows
