"""Loading logs into a DuckDB database.

Our own reader checks and decodes the logs, so the tables hold exactly the events that `Log` gives. DuckDB gets only
the rows, through temporary files, and never opens a log.
"""

import os
from collections.abc import Iterable
from contextlib import closing
from functools import cache, partial
from importlib.util import find_spec
from tempfile import TemporaryDirectory, gettempdir
from typing import TYPE_CHECKING

from fourheroes.core import AnyGame, InputError
from fourheroes.core.extras import needing_extra
from fourheroes.replays.log_set import Logs, LogSet
from fourheroes.replays.sql.rows import rows_of
from fourheroes.replays.sql.table_loader import TableLoader
from fourheroes.replays.sql.tables import MATCHES, UNITS, Wanted, quoted, tables_of, wanted_tables

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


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
    connection, games = load_database(logs, frozenset(wanted))
    known = {table.name.lower(): table.name for each in games for table in tables_of(each)}
    if unknown := wanted.keys() - known.keys():
        raise InputError(f"there is no table {wanted[min(unknown)]}, expected some of {', '.join(known.values())}")
    return connection


def load_database(logs: LogSet, wanted: Wanted) -> tuple["DuckDBPyConnection", list[AnyGame]]:
    """Return a connection with the wanted tables, and the games of the logs.

    This process inserts the rows of the earlier logs while the worker processes read the later ones.
    """
    require_duckdb()
    # The connection is made once, at the first batch. So the workers are started first, and do not wait for DuckDB.
    connect = cache(_connect_for_loading)
    games: dict[str, AnyGame] = {}
    loaders: dict[tuple[str, str], TableLoader] = {}
    with TemporaryDirectory(prefix="fourheroes-") as folder, closing(logs.map(partial(rows_of, wanted))) as results:
        for path, (game, lines_by_table) in results:
            if game not in games:
                games[game] = logs.game_of(path)
                for table in wanted_tables(games[game], wanted):
                    loaders[game, table.name] = TableLoader(connect, game, table, folder)
            for name, lines in lines_by_table.items():
                loaders[game, name].add(lines)
        for loader in loaders.values():
            loader.flush()
    connection, sorted_games = connect(), [games[name] for name in sorted(games)]
    _add_short_names(connection, sorted_games, wanted)
    connection.commit()
    connection.execute("RESET threads")
    return connection, sorted_games


def require_duckdb() -> None:
    with needing_extra("sql", "SQL over logs", "DuckDB"):
        if find_spec("duckdb") is None:
            raise ImportError


def _connect_for_loading() -> "DuckDBPyConnection":
    """Return a connection to a new database, with two settings that `load_database` undoes when it is done.

    It has a single thread, which leaves the cores to the worker processes. And it is in a transaction, because one
    commit is faster than a commit for each batch.
    """
    import duckdb

    # What does not fit in memory would by default go into the working directory.
    spill_folder = os.path.join(gettempdir(), f"fourheroes-{os.urandom(8).hex()}")
    return duckdb.connect(config={"temp_directory": spill_folder, "threads": 1}).begin()


def _add_short_names(connection: "DuckDBPyConnection", games: list[AnyGame], wanted: Wanted) -> None:
    """Add views that need no game's name: of every table for one game, and of `matches` and `units` for several."""
    for table in wanted_tables(games[0], wanted):
        if len(games) == 1 or table in (MATCHES, UNITS):
            parts = [f"FROM memory.{quoted(game.name)}.{quoted(table.name)}" for game in games]
            connection.execute(f"CREATE VIEW IF NOT EXISTS {quoted(table.name)} AS {' UNION ALL '.join(parts)}")
