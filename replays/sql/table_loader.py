"""Creating one table in DuckDB, and inserting its rows in batches."""

import glob
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from fourheroes.replays.sql.tables import Table, literal, quoted

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

BATCH_BYTES = 2**20
"""Smaller batches add to the fixed costs of inserting. With larger ones, the user waits longer for the last batch."""

DUCKDB_LONGEST_LINE = 16 * 2**20
"""DuckDB's default limit on the bytes of a line. It allocates buffers of that size, so it is raised only if needed."""


class TableLoader:
    """A loader for one table of one game. It collects lines from `rows_of`, and inserts them when it has a batch.

    `connect` returns the connection, and is not called before the first batch. `folder` is for temporary files.
    """

    def __init__(self, connect: Callable[[], "DuckDBPyConnection"], game: str, table: Table, folder: str) -> None:
        self._connect = connect
        self._table = table
        self._folder = folder
        self._schema = f"memory.{quoted(game)}"
        self._name = f"{self._schema}.{quoted(table.name)}"
        self._is_created = False
        self._lines: list[bytes] = []
        self._size = 0

    def add(self, lines: list[bytes]) -> None:
        self._lines += lines
        self._size += sum(map(len, lines))
        if self._size >= BATCH_BYTES:
            self.flush()

    def flush(self) -> None:
        """Insert the lines that are waiting. Afterwards the table exists, even if it has no rows."""
        if not self._is_created:
            self._create()
        if self._lines:
            # Each batch gets a new name, as DuckDB may cache the content of a file.
            path = os.path.join(self._folder, f"{os.urandom(8).hex()}.jsonl")
            with open(path, "wb") as file:
                file.writelines(self._lines)
            self._insert(path, longest_line=max(map(len, self._lines)))
            os.unlink(path)
            self._lines, self._size = [], 0

    def _create(self) -> None:
        columns = ", ".join(f"{quoted(column.name)} {column.type}" for column in self._table.columns)
        self._connect().execute(f"CREATE SCHEMA IF NOT EXISTS {self._schema}; CREATE TABLE {self._name} ({columns})")
        self._is_created = True

    def _insert(self, path: str, longest_line: int) -> None:
        # A line has the name of its log, and a list for each of the other columns.
        log, *others = self._table.columns
        lists = {column.name: f"{column.type}[]" for column in others}
        types = ", ".join(f"{literal(key)}: {literal(type)}" for key, type in {log.name: log.type, **lists}.items())
        line_limit = max(longest_line, DUCKDB_LONGEST_LINE)
        options = f"format = 'newline_delimited', maximum_object_size = {line_limit}, hive_partitioning = false"
        source = f"read_json({literal(glob.escape(path))}, columns = {{{types}}}, {options})"
        values = ", ".join([quoted(log.name), *(f"unnest({quoted(key)})" for key in lists)])
        self._connect().execute(f"INSERT INTO {self._name} SELECT {values} FROM {source}")
