"""`play`: start a match with human players, and save it at every step."""

from contextlib import ExitStack
from typing import Any

import click

from fourheroes.core import AnyGame
from fourheroes.tools.cli import options
from fourheroes.tools.cli.commands import host
from fourheroes.tools.play.starting import play_and_report, start_local_play


@options.match_command
@options.new_log
@options.force
@options.plain
@click.option("--browser", is_flag=True, help="Host the match on this machine, and play it in a browser.")
def play(
    game: AnyGame, files: tuple[str, ...], log: str | None, force: bool, plain: bool, browser: bool, **choices: Any
) -> None:
    """Play a match yourself. Every step is saved."""
    if browser and plain:
        raise click.UsageError("--plain is for the terminal, so it cannot go with --browser.")
    if browser:
        host.host_new_match(game, files, log, force, choices, opens_browser=True)
        return
    with ExitStack() as logs:
        play_and_report(start_local_play(game, files, log, force, choices, logs), plain)
