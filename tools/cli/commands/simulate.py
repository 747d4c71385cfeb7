"""`simulate`: a balance study."""

from typing import Any

import click

from fourheroes.core import AnyGame
from fourheroes.core.setup import notes_on_files
from fourheroes.core.workers.runners import Runner
from fourheroes.tools.cli import batches, console, options
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.simulation import StudyReport
from fourheroes.tools.simulation.kept_logs import KeptLogs
from fourheroes.tools.simulation.page import as_html
from fourheroes.tools.simulation.report import as_text
from fourheroes.tools.simulation.results import Results
from fourheroes.tools.simulation.study import Study, Totals
from fourheroes.tools.spreadsheets import as_csv


@options.game_command()
@options.game
@options.files
@click.option(
    "--matches", type=click.IntRange(1), default=1000, show_default=True, metavar="N", help="How many matches to play."
)
@options.seed
@options.players
@options.rules
@click.option("--against", metavar="FILE", help="Play the same seeds under these rule numbers too, and compare.")
@options.move_time
@options.jobs
@options.scheduler
@batches.keep_logs
@click.option("--csv", metavar="FILE", help="Write the tables as CSV.")
@batches.html
@options.json
@options.force
def simulate(
    game: AnyGame,
    files: tuple[str, ...],
    matches: int,
    seed: str | None,
    players: list[str] | None,
    rules: str | None,
    against: str | None,
    move_time: float | None,
    jobs: int | None,
    scheduler: str | None,
    folder: str | None,
    csv: str | None,
    html: str | None,
    as_json: bool,
    force: bool,
    **chosen: Any,
) -> int:
    """Let bots play many matches, and report the win rates."""
    inputs = [*(files or game.inputs.default_files), rules, against, *options.bot_files(players)]
    check_output(csv, *inputs, force=force)
    check_output(html, *inputs, csv, force=force)
    runner = Runner(jobs, scheduler)
    study = Study.of(game, files, matches, seed, players, rules, against, move_time, folder is not None, chosen)
    results, setting = Results(study), study.settings[0]
    logs = None if folder is None else KeptLogs(folder, study.is_log_name, force)
    console.note(*notes_on_files(game, setting.sources))
    one_match = setting.run_command("N", setting.players)
    console.note(f"seed {setting.seed}. For match N, from 0: {one_match} --log match.jsonl")

    def add(totals: Totals) -> int:
        results.totals.add(totals)
        return results.played

    code = batches.play_with_progress(study.batches(runner), study.seeds, add, logs, f"Playing {game.name}")
    result = StudyReport(results)
    report = result.report()
    if as_json:
        console.note(f"To repeat it: {report.command}")
        console.out_json(result.as_json())
    else:
        console.out(*as_text(report))
    if csv:
        write_text(csv, as_csv([result.columns, *(row.values() for row in result.rows())]), force)
    if html:
        write_text(html, as_html(report), force)
    return code
