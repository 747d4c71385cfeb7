"""`query`: SQL over logs."""

import os
import re
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

import click

from fourheroes.core import AnyGame, InputError
from fourheroes.replays.log_set import LogSet
from fourheroes.replays.sql.loading import load_database, require_duckdb
from fourheroes.replays.sql.tables import MATCHES, UNITS, Table, tables_of
from fourheroes.replays.storage.files import OWNER_ONLY, mode_if_private
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.folders import showing_progress
from fourheroes.tools.cli.outputs import check_output

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

WIDTH = 110
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


class _SqlCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # SQL that begins with a comment would look like an option.
        return super().parse_args(ctx, [f" {word}" if re.match(r"--.*\n", word) else word for word in args])


@click.command(cls=_SqlCommand)
@click.argument("words", metavar='["SQL"] PATH...', nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", help="Write the rows to this .csv or .parquet file.")
@options.jobs
@options.json
@options.force
@options.game_file
def query(
    words: tuple[str, ...], output: str | None, jobs: int | None, as_json: bool, force: bool, game: AnyGame | None
) -> None:
    """Run an SQL query over logs.

    This also takes folders of logs. Without SQL, it lists the tables and their columns.
    """
    require_duckdb()
    is_sql = not os.path.lexists(words[0]) and re.search(r"\s", words[0]) is not None
    sql, paths = (words[0], words[1:]) if is_sql else (None, words)
    if not paths:
        raise click.UsageError("Name the logs or their folder after the SQL.")
    if output is not None and (sql is None or as_json or not output.lower().endswith((".csv", ".parquet"))):
        raise click.UsageError("-o takes the rows of SQL in place of --json, and a name that ends in .csv or .parquet.")
    logs = LogSet(paths, jobs, on_note=console.note, game=game)
    check_output(output, *logs.paths, force=force)
    try:
        if sql is None:
            _list_tables(logs, as_json)
        else:
            _answer(sql, logs, output, as_json, force)
    except RuntimeError as error:
        # This is what DuckDB makes of Ctrl-C, if that comes while it loads or hands over rows.
        raise KeyboardInterrupt if str(error) == "Query interrupted" else error from None


def _answer(sql: str, logs: LogSet, output: str | None, as_json: bool, force: bool) -> None:
    with showing_progress(logs):
        connection, games = _load_for(sql, logs)
    import duckdb

    from fourheroes.tools.cli.sql_results import run_sql

    try:
        result = run_sql(connection, sql)
        if result is None:
            if output or as_json:
                raise InputError("this SQL gives no rows, expected a query such as SELECT")
        elif output is not None:
            write = result.write_csv if output.lower().endswith(".csv") else result.write_parquet
            write(output, force, OWNER_ONLY if any(map(mode_if_private, logs.paths)) else None)
        elif as_json:
            result.print_json()
        else:
            result.print_table()
    except duckdb.Error as error:
        console.note(*str(error).splitlines())
        problem = _advice(games) if isinstance(error, duckdb.CatalogException) else "the SQL has failed"
        raise InputError(problem) from None
    finally:
        connection.close()


def _load_for(sql: str, logs: LogSet) -> tuple["DuckDBPyConnection", list[AnyGame]]:
    """Load the tables that some SQL may name. If it names none, or asks which tables there are, load them all."""
    if not re.search(r"information_schema|duckdb_|pg_|sqlite_|\bshow\b", sql, re.IGNORECASE):
        words = frozenset(re.findall(r"\w+", sql.lower()))
        connection, games = load_database(logs, words)
        if any(table.name.lower() in words for game in games for table in tables_of(game)):
            return connection, games
        connection.close()
    return load_database(logs, None)


def _advice(games: Sequence[AnyGame]) -> str:
    listing = "`fourheroes query PATH`, without SQL, lists the tables"
    if len(games) == 1:
        return listing
    return (
        f"these logs are of several games, so put the game before a table, as in {_full_names(games)[2][0]}; {listing}"
    )


def _list_tables(logs: LogSet, as_json: bool) -> None:
    with showing_progress(logs):
        connection, games = load_database(logs, frozenset())
    connection.close()
    tables = _full_names(games)
    if as_json:
        console.out_json(
            [
                {"table": name, "column": each.name, "type": each.type}
                for name, table in tables
                for each in table.columns
            ]
        )
    else:
        console.out(*(line for name, table in tables for line in _table_lines(name, table)))


def _full_names(games: Sequence[AnyGame]) -> list[tuple[str, Table]]:
    """Return each table with the name that SQL needs for it."""
    named = [(table.name, table) for table in (MATCHES, UNITS)]
    for game in games:
        prefix = f"{game.name}." if len(games) > 1 else ""
        named += [(prefix + table.name, table) for table in tables_of(game) if table.kind is not None]
    return named


def _table_lines(name: str, table: Table) -> Iterator[str]:
    # The fields of a STRUCT may fill a screen. DESCRIBE and --json give them.
    columns = [each.name + NO_BREAK_SPACE + re.sub("[(].*[)]", "", each.type) for each in table.columns]
    yield name
    for line in wrap(", ".join(columns), WIDTH, initial_indent="    ", subsequent_indent="    "):
        yield line.replace(NO_BREAK_SPACE, " ")
