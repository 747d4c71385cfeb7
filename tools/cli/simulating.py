"""`simulate`: a balance study."""

import shlex
from pathlib import Path
from typing import Any

import click

from fourheroes.core import Game, InputError, Source
from fourheroes.core.setup import check_seed, choose_seed, read_files
from fourheroes.replays.writer import LogFile
from fourheroes.tools.cli import console, options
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
@click.option("--jobs", type=click.IntRange(1, 256), metavar="J", help="Processes to use. By default, one a core.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--keep-logs", "folder", metavar="DIR", help="Write every match's log into this folder.")
@click.option("--csv", metavar="FILE", help="Write the tables as CSV.")
@click.option("--html", metavar="FILE", help="Write a report with charts.")
@options.json
@options.force
def simulate(
    game: Game,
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
    files, names = files or game.inputs.default_files, [rules, *filter(None, [against])]
    options.guard(csv, *files, *names, force=force)
    options.guard(html, *files, *names, csv, force=force)
    chosen |= {option.name: option.in_study for option in game.inputs.options if chosen[option.name] is None}
    numbers = [None if name is None else Source.read(name) for name in names]
    study = Study(game.name, choose_seed(seed), read_files(game, files), players, chosen, numbers, bool(folder))
    check_seed(study.seed_of(matches))
    # Bad input under either set of numbers is refused here, before any worker starts.
    opening, *_ = [study.plan(request, 0).opening for request in study.requests()]
    if folder:
        _make_room(Path(folder), study, force)
    console.note(f"seed {study.seed}. For match N, from 0: {_recipe(study, files, opening.players, rules)}")

    results = [Results(name or "default rules", list(game.story.sides(opening))) for name in names]
    with console.Progress(f"Playing {game.name}", matches) as progress:

        def take(batch: Batch) -> None:
            for name, data in batch.logs.items():
                LogFile.create(Path(folder or ".", name), [data], force).close()
            for each, totals in zip(results, batch.totals, strict=True):
                each.totals.add(totals)
            progress.update(results[0].played)

        try:
            run_study(study, matches, take, jobs, scheduler)
        except KeyboardInterrupt:
            console.note(f"Stopped after {results[0].played:,} of {matches:,} matches.")
    _report(study, results, as_json, csv, html)
    return 0 if results[0].played == matches else INTERRUPTED


def _make_room(folder: Path, study: Study, force: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not force and (folder / study.log_name(0, 0)).exists():
        raise InputError("this study's logs are here already; name another folder, or use --force", folder)


def _recipe(study: Study, files: tuple[str, ...], players: tuple[str, ...], rules: str | None) -> str:
    """The command that gives one match of the study as a log."""
    words = ["fourheroes", "run", study.game, *files, "--seed", f"{study.seed}-N"]
    for name, value in {"players": ",".join(players) or None, "rules": rules, **study.options}.items():
        if value is not None and value is not False:
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    return shlex.join([*words, "--log", "match.jsonl"])


def _report(study: Study, results: list[Results], as_json: bool, csv: str | None, html: str | None) -> None:
    heading = f"{study.game}: {results[0].played:,} matches from seed {study.seed}; rates with 95% intervals"
    if as_json:
        against = {"against": results[1].as_json()} if len(results) > 1 else {}
        console.out_json({"game": study.game, "seed": study.seed, **results[0].as_json(), **against})
    else:
        console.out(*reports.as_text(heading, results))
    if csv:
        Path(csv).write_text(reports.as_csv(results), encoding="utf-8")
    if html:
        Path(html).write_text(reports.as_html(heading, results), encoding="utf-8")
