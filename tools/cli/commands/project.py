"""`project`: run a user's projection over logs."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from fourheroes.core import AnyGame
from fourheroes.core.files.user_code import NameInFile
from fourheroes.projections import Projection, printable
from fourheroes.replays import Log, projecting
from fourheroes.replays.log_set import LogSet
from fourheroes.replays.storage.reader import LogReader
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.folders import showing_progress
from fourheroes.tools.cli.reading import wait_for_log
from fourheroes.tools.cli.values import value_as_data, value_lines


@click.command()
@click.argument("named", metavar="FILE.py:NAME")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--follow", is_flag=True, help="Keep the value of one log current, until its match ends.")
@options.jobs
@options.scheduler
@options.json
@options.game_file
def project(
    named: str,
    paths: tuple[str, ...],
    follow: bool,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    game: AnyGame | None,
) -> None:
    """Run your own projection over logs, and print its value.

    This also takes folders of logs.
    """
    in_file = NameInFile.read(named, "projection")
    projection: Projection[Any] = projecting.load_projection(in_file)
    if follow:
        if len(paths) > 1 or os.path.isdir(paths[0]) or scheduler:
            raise click.UsageError("--follow takes one log, and reads it on this machine.")
        _follow(projection, paths[0], game, as_json)
        return
    logs = LogSet(paths, jobs, scheduler, console.note, game)
    with showing_progress(logs):
        value = projecting.project_logs(in_file, logs)
    if as_json:
        console.out_json({"logs": len(logs.paths), "value": value_as_data(value)})
    elif lines := value_lines(value):
        console.out(*lines)
    else:
        console.note("The value is empty.")


class _ReaderHasGone(Exception):
    """The program that read our output has closed the pipe."""


def _follow(projection: Projection[Any], path: str, game: AnyGame | None, as_json: bool) -> None:
    wait_for_log(path, game)
    log = Log(LogReader(path, stand_in=game))

    def show(step: int, value: object) -> None:
        if as_json:
            whole_value = value if projection.merge else {path: value}
            display([console.as_json({"logs": 1, "step": step, "value": value_as_data(whole_value)})])
        else:
            display([f"After {log.game.story.step_name} {step}:", *value_lines(value), ""])

    with suppress(_ReaderHasGone), _display(in_place=sys.stdout.isatty() and not as_json) as display:
        projecting.follow(projection, log, show)


@contextmanager
def _display(in_place: bool) -> Iterator[Callable[[list[str]], None]]:
    """Yield a function that shows some lines: on a terminal in place of the last ones, and otherwise below them."""

    def append(lines: list[str]) -> None:
        if not console.out(*lines):
            raise _ReaderHasGone

    if not in_place:
        yield append
        return
    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False) as live:
        yield lambda lines: live.update(Text("\n".join(map(printable, lines))), refresh=True)
