"""`simulate`: a balance study."""

from pathlib import Path
from typing import Any

import attrs
import click

from fourheroes.core import AnyGame, Source
from fourheroes.core.scores import has_own_scores
from fourheroes.core.setup import check_seed, choose_seed, read_files
from fourheroes.replays.files import refuse_content
from fourheroes.replays.writer import create_log
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.simulation import Results, Study, reports, run_study
from fourheroes.tools.simulation.study import Batch

INTERRUPTED = 130


@options.game_command()
@options.game
@options.files
@click.option("--matches", type=click.IntRange(1), default=1000, show_default=True, metavar="N", help="How many.")
@options.seed
@options.players
@options.rules
@click.option("--against", metavar="FILE", help="Play the same seeds under these rule numbers too, and compare.")
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--keep-logs", "folder", metavar="DIR", help="Write every match's log into this folder.")
@click.option("--csv", metavar="FILE", help="Write the tables as CSV.")
@click.option("--html", metavar="FILE", help="Write a report with charts.")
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
    if jobs and scheduler:
        raise click.UsageError("Choose --jobs or --scheduler.")
    options.refuse_people(players)
    files = files or game.inputs.default_files
    names = [rules] if against is None else [rules, against]
    check_output(csv, *files, *names, force=force)
    check_output(html, *files, *names, csv, force=force)
    chosen |= {option.name: option.in_study for option in game.inputs.options if chosen[option.name] is None}
    numbers = [None if name is None else Source.read(name) for name in names]
    study = Study(game.name, choose_seed(seed), read_files(game, files), players, chosen, numbers, bool(folder))
    check_seed(study.seed_of(matches))
    # Bad input under either set of numbers is refused here, before any worker starts.
    openings = [study.plan(request, 0).opening for request in study.requests()]
    study = attrs.evolve(study, players=openings[0].players)
    if folder:
        _make_room(Path(folder), study, matches, force)
    console.note(f"seed {study.seed}. For match N, from 0: {study.run_command('N', 0)} --log match.jsonl")

    sides = list(game.statistics.sides(openings[0]))
    results = [Results(name or "default rules", sides, shows_scores=has_own_scores(game)) for name in names]
    with console.Progress(f"Playing {game.name}", matches) as progress:

        def take(batch: Batch) -> None:
            for name, data in batch.logs.items():
                create_log(Path(folder or ".", name), [data], force)
            for each, totals in zip(results, batch.totals, strict=True):
                each.totals.add(totals)
            progress.update(results[0].played)

        try:
            run_study(study, matches, take, jobs, scheduler)
        except KeyboardInterrupt:
            console.note(f"Stopped after {results[0].played:,} of {matches:,} matches.")
    _report(study, results, as_json, csv, html, force)
    return 0 if results[0].played == matches else INTERRUPTED


def _make_room(folder: Path, study: Study, matches: int, force: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not force:
        for path in sorted(folder.iterdir()):
            if study.writes(path.name, matches):
                refuse_content(path)


def _report(
    study: Study, results: list[Results], as_json: bool, csv: str | None, html: str | None, force: bool
) -> None:
    heading = f"{study.game}: {results[0].played:,} matches from seed {study.seed}; rates with 95% intervals"
    if as_json:
        against = {"against": results[1].as_json()} if len(results) > 1 else {}
        console.out_json({"game": study.game, "seed": study.seed, **results[0].as_json(), **against})
    else:
        console.out(*reports.as_text(heading, results))
    if csv:
        write_text(csv, reports.as_csv(results), force)
    if html:
        write_text(html, reports.as_html(heading, results), force)
