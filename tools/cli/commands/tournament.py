"""`tournament`: every bot against every other."""

from typing import Any

import click

from fourheroes.core import AnyGame
from fourheroes.core.setup import notes_on_files
from fourheroes.core.workers.runners import Runner
from fourheroes.projections import counted
from fourheroes.tools.cli import batches, console, options
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.simulation import Ranking
from fourheroes.tools.simulation.kept_logs import KeptLogs
from fourheroes.tools.simulation.page import as_html
from fourheroes.tools.simulation.report import as_text
from fourheroes.tools.simulation.resuming import known_outcomes, seed_to_resume
from fourheroes.tools.simulation.round_robin import Outcomes, Tournament
from fourheroes.tools.simulation.standings import Standings


@options.game_command()
@options.game
@options.files
@click.option("--players", metavar="A,B,...", help="Bots of the game, FILE.py:function or exec:PATH.")
@click.option(
    "--matches",
    type=click.IntRange(1),
    metavar="N",
    help="Matches for each group of players. By default 100, or with --until-clear at most 10,000.",
)
@click.option(
    "--seats",
    type=click.IntRange(2),
    metavar="N",
    help="The number of seats in a match. By default, the fewest allowed.",
)
@options.seed
@options.rules
@click.option("--until-clear", is_flag=True, help="Stop when one of two players is significantly stronger.")
@options.move_time
@options.jobs
@options.scheduler
@batches.keep_logs
@click.option("--resume", is_flag=True, help="Count the logs that are in that folder, and play the rest.")
@batches.html
@options.json
@options.force
def tournament(
    game: AnyGame,
    files: tuple[str, ...],
    players: str | None,
    matches: int | None,
    seats: int | None,
    seed: str | None,
    rules: str | None,
    until_clear: bool,
    move_time: float | None,
    jobs: int | None,
    scheduler: str | None,
    folder: str | None,
    resume: bool,
    html: str | None,
    as_json: bool,
    force: bool,
    **chosen: Any,
) -> int:
    """Let bots play each other, and rate them.

    Each bot plays the same seeds from every seat.
    """
    given = None if players is None else players.split(",")
    check_output(html, *(files or game.inputs.default_files), rules, *options.bot_files(given), force=force)
    runner = Runner(jobs, scheduler)
    series = Tournament.of(
        game,
        files,
        players=given,
        matches=matches,
        seats=seats,
        seed=seed_to_resume(game, folder, seed) if resume else seed,
        rules=rules,
        move_time=move_time,
        keep_logs=folder is not None,
        until_clear=until_clear,
        options=chosen,
    )
    known = known_outcomes(series, folder) if resume and folder else {}
    logs = None if folder is None else KeptLogs(folder, series.is_log_name, force, resume)
    console.note(*notes_on_files(game, series.setting.sources), f"seed {series.setting.seed}")
    if resume:
        console.note(f"Counting the {counted(sum(map(len, known.values())), 'log')} in {folder}.")
    if series.matches % series.matches_per_seed and not until_clear:
        seatings = f"Each seed is played in {series.matches_per_seed} seatings, so that every player has every seat"
        rounded_up = series.seeds * series.matches_per_seed
        console.note(f"{seatings}. So a table has {rounded_up:,} matches, and not {series.matches:,}.")
    standings = Standings(len(series.players))

    def add(outcomes: Outcomes) -> int:
        standings.add_seed(outcomes)
        return standings.moments.count

    seeds = series.batches(runner, standings, known)
    code = batches.play_with_progress(seeds, series.seeds, add, logs, f"Playing {game.name}, seed")
    if code and logs and not logs.notes_on_stopping():
        console.note("To go on, give the same command with --resume.")
    ranking = Ranking(series, standings)
    report = ranking.report()
    if as_json:
        console.note(f"To repeat it: {report.command}")
        console.note(*(what for _, what in sorted(standings.first_forfeits.items())))
        console.out_json(ranking.as_json())
    else:
        console.out(*as_text(report))
    if html:
        write_text(html, as_html(report), force)
    return code
