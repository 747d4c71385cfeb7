"""The rows of an SQL query as a table, as JSON, as CSV or as Parquet."""

import json
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from tempfile import TemporaryDirectory
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from fourheroes.core.workers.stopping import uninterrupted
from fourheroes.replays.sql.tables import literal, quoted
from fourheroes.replays.storage.files import reporting_disk_errors, writing_whole
from fourheroes.tools.cli import console
from fourheroes.tools.cli.outputs import text_output
from fourheroes.tools.spreadsheets import as_csv
from fourheroes.tools.text_tables import aligned

SCHEMA = "memory._fourheroes"
TABLE = f"{SCHEMA}.result"
ROW = quoted("a row of the result")
"""The name for a whole row. A column of the same name would hide it."""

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
        for rows in self._batches([f"to_json({ROW})"]):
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
        self._connection.execute(f"SELECT {', '.join(columns)} FROM {TABLE} AS {ROW}")
        while rows := self._connection.fetchmany(ROWS_AT_ONCE):
            yield rows


def run_sql(connection: DuckDBPyConnection, sql: str) -> SqlResult | None:
    """Run a user's SQL, and return its result if it has one. DuckDB runs in a thread, as it does not notice Ctrl-C."""

    def run() -> SqlResult | None:
        # Otherwise DuckDB would take our own Python variables for tables.
        connection.execute("SET python_enable_replacements = false")
        rows = connection.sql(sql)
        return None if rows is None else SqlResult(connection, rows)

    with uninterrupted() as stop, ThreadPoolExecutor(1) as thread:
        running = thread.submit(run)
        while not wait([running], timeout=0.05).done:
            if stop.is_set():
                connection.interrupt()
    return running.result()
