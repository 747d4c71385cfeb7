"""Loading logs into a DuckDB database.

Our own reader checks and decodes the logs, so the tables hold exactly the events that `Log` gives. DuckDB gets only
the rows, through temporary files, and never opens a log.
"""

import glob
import os
from collections.abc import Collection, Iterable
from contextlib import ExitStack, closing
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, BinaryIO

from fourheroes.core import AnyGame, InputError
from fourheroes.core.extras import needing_extra
from fourheroes.replays.log_set import Logs, LogSet
from fourheroes.replays.sql.rows import rows_of
from fourheroes.replays.sql.tables import MATCHES, UNITS, Table, literal, quoted, tables_of

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

DUCKDB_LONGEST_LINE = 16 * 2**20
"""DuckDB's default limit on the bytes of a line. It allocates buffers of that size, so it is raised only if needed."""


def database(
    *paths: Logs, tables: Iterable[str] | None = None, jobs: int | None = None, game: str | AnyGame | None = None
) -> "DuckDBPyConnection":
    """Load logs into a new DuckDB database in memory, and return the connection. This needs the extra `sql`.

    Each of the `paths` is a log, a folder or a list of those. Each class of events becomes a table, and there are also
    the tables `matches` and `units`. To load only some tables, which is much faster, name them in `tables`. An unknown
    name raises an `InputError`.

    The logs are read in `jobs` processes, by default one for each core. `game` is used in place of the installed game
    of the same name.
    """
    logs = LogSet(paths, jobs, game=game)
    if tables is None:
        return load_database(logs, None)[0]
    wanted = {name.rpartition(".")[2].lower(): name for name in ([tables] if isinstance(tables, str) else tables)}
    connection, games = load_database(logs, wanted.keys())
    known = {table.name.lower(): table.name for each in games for table in tables_of(each)}
    if unknown := wanted.keys() - known.keys():
        raise InputError(f"there is no table {wanted[min(unknown)]}, expected some of {', '.join(known.values())}")
    return connection


def load_database(logs: LogSet, wanted: Collection[str] | None) -> tuple["DuckDBPyConnection", list[AnyGame]]:
    """Return a connection with the tables whose names in lower case are `wanted`, and the games of the logs."""
    from tempfile import TemporaryDirectory, gettempdir

    require_duckdb()
    with TemporaryDirectory(prefix="fourheroes-") as folder:
        games, files = _write_rows(logs, wanted, folder)
        # This comes after the worker processes, because a process that has DuckDB's threads must not fork.
        import duckdb

        # What does not fit in memory would by default go into the working directory.
        spill_folder = os.path.join(gettempdir(), f"fourheroes-{os.urandom(8).hex()}")
        connection = duckdb.connect(config={"temp_directory": spill_folder})
        for game in games:
            schema = f"memory.{quoted(game.name)}"
            connection.execute(f"CREATE SCHEMA IF NOT EXISTS {schema}")
            for table in tables_of(game):
                if wanted is None or table.name.lower() in wanted:
                    _create_table(connection, schema, table, files.get((game.name, table.name)))
    _add_short_names(connection, games, wanted)
    return connection, games


def require_duckdb() -> None:
    with needing_extra("sql", "SQL over logs", "DuckDB"):
        if find_spec("duckdb") is None:
            raise ImportError


def _write_rows(
    logs: LogSet, wanted: Collection[str] | None, folder: str
) -> tuple[list[AnyGame], dict[tuple[str, str], "_RowFile"]]:
    """Read the logs, and write the rows of each game's tables to files in a folder."""
    games: dict[str, AnyGame] = {}
    files: dict[tuple[str, str], _RowFile] = {}
    with ExitStack() as stack:
        results = logs.map(partial(rows_of, None if wanted is None else frozenset(wanted)))
        for path, (game, rows) in stack.enter_context(closing(results)):
            if game not in games:
                games[game] = logs.game_of(path)
            for table, lines in rows.items():
                if lines and (game, table) not in files:
                    name = os.path.join(folder, f"{len(files)}.jsonl")
                    files[game, table] = _RowFile(stack.enter_context(open(name, "wb")))
                for line in lines:
                    files[game, table].write(line)
    return sorted(games.values(), key=lambda game: game.name), files


class _RowFile:
    """The temporary file with the rows of one table."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.path = file.name
        self.line_limit = DUCKDB_LONGEST_LINE

    def write(self, line: bytes) -> None:
        self._file.write(line)
        self.line_limit = max(self.line_limit, len(line))


def _create_table(connection: "DuckDBPyConnection", schema: str, table: Table, rows: _RowFile | None) -> None:
    name = f"{schema}.{quoted(table.name)}"
    connection.execute(f"CREATE TABLE {name} ({', '.join(f'{quoted(c.name)} {c.type}' for c in table.columns)})")
    if rows is not None:
        # A line has the name of its log, and a list for each of the other columns.
        log, *others = table.columns
        lists = {column.name: f"{column.type}[]" for column in others}
        types = ", ".join(f"{literal(key)}: {literal(type)}" for key, type in {log.name: log.type, **lists}.items())
        options = f"format = 'newline_delimited', maximum_object_size = {rows.line_limit}, hive_partitioning = false"
        source = f"read_json({literal(glob.escape(rows.path))}, columns = {{{types}}}, {options})"
        values = ", ".join([quoted(log.name), *(f"unnest({quoted(key)})" for key in lists)])
        connection.execute(f"INSERT INTO {name} SELECT {values} FROM {source}")


def _add_short_names(connection: "DuckDBPyConnection", games: list[AnyGame], wanted: Collection[str] | None) -> None:
    """Add views that need no game's name: of every table for one game, and of `matches` and `units` for several."""
    for table in tables_of(games[0]) if len(games) == 1 else (MATCHES, UNITS):
        if wanted is None or table.name.lower() in wanted:
            parts = [f"FROM memory.{quoted(game.name)}.{quoted(table.name)}" for game in games]
            connection.execute(f"CREATE VIEW IF NOT EXISTS {quoted(table.name)} AS {' UNION ALL '.join(parts)}")
