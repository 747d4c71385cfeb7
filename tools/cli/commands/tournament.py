"""`tournament`: every bot against every other."""

from math import ceil
from typing import Any

import click

from fourheroes.core import AnyGame, InputError, Source
from fourheroes.core.bots.players import Player, check_names, check_player, usual_bots
from fourheroes.core.setup import check_seed, choose_seed, notes_on_files, read_files
from fourheroes.tools.cli import batches, console, options
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.simulation import Setting, Tournament
from fourheroes.tools.simulation.page import as_html
from fourheroes.tools.simulation.report import as_text, cut_short
from fourheroes.tools.simulation.round_robin import MOST_PLAYERS, Standings
from fourheroes.tools.simulation.tournament_report import Ranking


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
@batches.scheduler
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
    seats = _check_seats(game, seats)
    given = usual_bots(game) if players is None else players.split(",")
    check_output(html, *(files or game.inputs.default_files), rules, *options.bot_files(given), force=force)
    entrants, seed = _check_entrants(game, given), choose_seed(seed)
    first_table = [entrants[seat % len(entrants)]._replace(name="") for seat in range(seats)]
    numbers = None if rules is None else Source.read(rules)
    chosen = batches.study_options(game, chosen)
    setting = Setting.of(game, seed, read_files(game, files), first_table, numbers, **chosen)
    event = Tournament(setting, entrants, folder is not None)
    seeds = ceil(matches / event.matches_per_seed)
    check_seed(setting.seed_of(seeds))
    runner = batches.SeedRunner(jobs, scheduler, folder, event.is_log_name, force)
    console.note(*notes_on_files(game, setting.sources), f"seed {seed}")
    if matches % event.matches_per_seed:
        seatings = f"Each seed is played in {event.matches_per_seed} seatings, so that every player has every seat"
        console.note(f"{seatings}. So a table has {seeds * event.matches_per_seed:,} matches, and not {matches:,}.")
    standings = event.no_standings()

    def add(more: Standings) -> int:
        standings.add(more)
        return standings.moments.count

    code = runner.play(event.play, seeds, add, f"Playing {game.name}, seed")
    ranking = Ranking(event, standings)
    report = ranking.report()
    if standings.moments.count < seeds:
        report = cut_short(report, ranking.command(seeds))
    if as_json:
        console.note(f"To repeat it: {report.command}")
        console.note(*(what for _, (_, what) in sorted(standings.first_forfeits.items())))
        console.out_json({"game": game.name, "seed": seed, **ranking.as_json()})
    else:
        console.out(*as_text(report))
    if html:
        write_text(html, as_html(report), force)
    return code


def _check_seats(game: AnyGame, seats: int | None) -> int:
    counts = [count for count in game.seat_counts if count > 1]
    if not counts:
        raise InputError(f"{game.name} has no two seats for bots to meet in; use simulate")
    if seats is not None and seats not in counts:
        raise InputError(f"--seats is {seats}, expected {game.seat_counts_in_words} for {game.name}")
    return seats or min(counts)


def _check_entrants(game: AnyGame, given: list[str]) -> list[Player]:
    options.refuse_people(given)
    if not 2 <= len(given) <= MOST_PLAYERS:
        raise InputError(f"a tournament takes 2 to {MOST_PLAYERS} --players, not {len(given)}")
    entrants = [check_player(game, player) for player in given]
    check_names(entrants)
    return entrants
