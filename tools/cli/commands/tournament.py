"""`tournament`: every bot against every other."""

from typing import Any

import click

from fourheroes.core import AnyGame
from fourheroes.core.setup import notes_on_files
from fourheroes.core.workers.runners import Runner
from fourheroes.tools.cli import batches, console, options
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.simulation import Ranking
from fourheroes.tools.simulation.kept_logs import KeptLogs
from fourheroes.tools.simulation.page import as_html
from fourheroes.tools.simulation.report import as_text
from fourheroes.tools.simulation.round_robin import Standings, Tournament


@options.game_command()
@options.game
@options.files
@click.option("--players", metavar="A,B,...", help="Bots of the game, or FILE.py:function. By default the game's own.")
@click.option(
    "--matches",
    type=click.IntRange(1),
    default=100,
    show_default=True,
    metavar="N",
    help="For each group of players that meets.",
)
@click.option("--seats", type=click.IntRange(2), metavar="N", help="Seats at a table. By default the game's fewest.")
@options.seed
@options.rules
@options.jobs
@options.scheduler
@batches.keep_logs
@batches.html
@options.json
@options.force
def tournament(
    game: AnyGame,
    files: tuple[str, ...],
    players: str | None,
    matches: int,
    seats: int | None,
    seed: str | None,
    rules: str | None,
    jobs: int | None,
    scheduler: str | None,
    folder: str | None,
    html: str | None,
    as_json: bool,
    force: bool,
    **chosen: Any,
) -> int:
    """Let bots play each other on the same seeds from every seat, and rate them."""
    given = None if players is None else players.split(",")
    check_output(html, *(files or game.inputs.default_files), rules, *options.bot_files(given), force=force)
    runner = Runner(jobs, scheduler)
    series = Tournament.of(game, files, given, matches, seats, seed, rules, folder is not None, chosen)
    logs = None if folder is None else KeptLogs(folder, series.is_log_name, force)
    console.note(*notes_on_files(game, series.setting.sources), f"seed {series.setting.seed}")
    if matches % series.matches_per_seed:
        seatings = f"Each seed is played in {series.matches_per_seed} seatings, so that every player has every seat"
        rounded_up = series.seeds * series.matches_per_seed
        console.note(f"{seatings}. So a table has {rounded_up:,} matches, and not {matches:,}.")
    standings = series.no_standings()

    def add(more: Standings) -> int:
        standings.add(more)
        return standings.moments.count

    code = batches.play_with_progress(series, add, runner, logs, f"Playing {game.name}, seed")
    ranking = Ranking(series, standings)
    report = ranking.report()
    if as_json:
        console.note(f"To repeat it: {report.command}")
        console.note(*(what for _, (_, what) in sorted(standings.first_forfeits.items())))
        console.out_json(ranking.as_json())
    else:
        console.out(*as_text(report))
    if html:
        write_text(html, as_html(report), force)
    return code
