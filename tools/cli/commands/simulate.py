"""`simulate`: a balance study."""

from typing import Any

import click

from fourheroes.core import AnyGame, Source
from fourheroes.core.bots.players import check_players
from fourheroes.core.setup import check_seed, choose_seed, notes_on_files, read_files
from fourheroes.tools.cli import batches, console, options
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.simulation import Results, Setting, Study
from fourheroes.tools.simulation.page import as_html
from fourheroes.tools.simulation.report import as_text, cut_short
from fourheroes.tools.simulation.study import Totals
from fourheroes.tools.simulation.study_report import as_csv, repeat_command, study_report


@options.game_command()
@options.game
@options.files
@click.option("--matches", type=click.IntRange(1), default=1000, show_default=True, metavar="N", help="How many.")
@options.seed
@options.players
@options.rules
@click.option("--against", metavar="FILE", help="Play the same seeds under these rule numbers too, and compare.")
@options.jobs
@batches.scheduler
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
    jobs: int | None,
    scheduler: str | None,
    folder: str | None,
    csv: str | None,
    html: str | None,
    as_json: bool,
    force: bool,
    **chosen: Any,
) -> int:
    """Play many matches with no person, and report win rates."""
    options.refuse_people(players)
    names = [rules] if against is None else [rules, against]
    inputs = [*(files or game.inputs.default_files), *names, *options.bot_files(players)]
    check_output(csv, *inputs, force=force)
    check_output(html, *inputs, csv, force=force)
    seed, sources, chosen = choose_seed(seed), read_files(game, files), batches.study_options(game, chosen)
    numbers = [None if name is None else Source.read(name) for name in names]
    seated = None if players is None else check_players(game, players)
    settings = [Setting.of(game, seed, sources, seated, each, **chosen) for each in numbers]
    check_seed(settings[0].seed_of(matches))
    study = Study(settings, folder is not None)
    results = Results(study)
    runner = batches.SeedRunner(jobs, scheduler, folder, study.is_log_name, force)
    one_match = settings[0].run_command("N", settings[0].players)
    console.note(*notes_on_files(game, sources))
    console.note(f"seed {seed}. For match N, from 0: {one_match} --log match.jsonl")

    def add(totals: Totals) -> int:
        results.totals.add(totals)
        return results.played

    code = runner.play(study.play, matches, add, f"Playing {game.name}")
    report = study_report(results)
    if results.played < matches:
        report = cut_short(report, repeat_command(results, matches))
    if as_json:
        console.note(f"To repeat it: {report.command}")
        console.out_json({"game": game.name, "seed": seed, **results.as_json()})
    else:
        console.out(*as_text(report))
    if csv:
        write_text(csv, as_csv(results), force)
    if html:
        write_text(html, as_html(report), force)
    return code
