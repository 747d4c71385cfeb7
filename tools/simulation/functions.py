"""`simulate` and `tournament` as Python functions."""

from typing import Any

from fourheroes.core import AnyGame
from fourheroes.core.bots.players import Players
from fourheroes.core.definition.registry import as_game
from fourheroes.core.setup import File
from fourheroes.core.workers.runners import Runner
from fourheroes.replays.storage.files import FilePath
from fourheroes.tools.simulation.kept_logs import KeptLogs
from fourheroes.tools.simulation.playing import play_seeds
from fourheroes.tools.simulation.results import Results
from fourheroes.tools.simulation.resuming import known_outcomes, seed_to_resume
from fourheroes.tools.simulation.round_robin import Tournament
from fourheroes.tools.simulation.standings import Standings
from fourheroes.tools.simulation.study import Study
from fourheroes.tools.simulation.study_report import StudyReport
from fourheroes.tools.simulation.tournament_report import Ranking


def simulate(
    game: str | AnyGame,
    *files: File,
    matches: int = 1000,
    seed: str | int | None = None,
    players: Players | None = None,
    rules: File | None = None,
    against: File | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    keep_logs: FilePath | None = None,
    force: bool = False,
    move_time: float | None = None,
    **options: Any,
) -> StudyReport:
    """Play many matches between bots to measure the balance of a game, and return a `StudyReport`.

    This does the same as the command `simulate`. `game`, `files`, `players`, `rules` and `move_time` are the same as
    for `fourheroes.replays.start`, and further keywords are the game's own options.

    `matches` is the number of matches, and `seed` determines the seeds of all of them. `against` is a second file of
    rule numbers. If you give it, the same seeds are also played with those numbers, and the report shows what changes.

    The matches are played in `jobs` processes, by default one for each core, or on the Dask cluster whose address is
    `scheduler`. If you give a folder as `keep_logs`, the log of each match is saved there. Existing logs are replaced
    only with `force`.

    An input that is missing or wrong raises an `InputError`.
    """
    runner = Runner(jobs, scheduler)
    keeps_logs = keep_logs is not None
    study = Study.of(as_game(game), files, matches, seed, players, rules, against, move_time, keeps_logs, options)
    results = Results(study)
    logs = None if keep_logs is None else KeptLogs(keep_logs, study.is_log_name, force)
    play_seeds(study.batches(runner), results.totals.add, logs)
    return StudyReport(results)


def tournament(
    game: str | AnyGame,
    *files: File,
    players: Players | None = None,
    matches: int | None = None,
    seats: int | None = None,
    seed: str | int | None = None,
    rules: File | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    keep_logs: FilePath | None = None,
    force: bool = False,
    move_time: float | None = None,
    resume: bool = False,
    until_clear: bool = False,
    **options: Any,
) -> Ranking:
    """Let bots play against each other, and return a `Ranking` with their Elo ratings.

    This does the same as the command `tournament`. `players` lists the bots, by name or as functions, and by default
    the game's own bots play. `matches` is the number of matches for each group of players, which by default is 100.
    `seats` is the number of seats in each match, and by default it is the fewest allowed.

    With `until_clear`, a tournament of two players stops as soon as the difference between them is statistically
    significant. `matches` is then the upper limit, which by default is 10,000. With `resume`, the matches whose logs
    are already in the folder `keep_logs` are not played again.

    The other arguments and the errors are the same as for `simulate`.
    """
    runner, game = Runner(jobs, scheduler), as_game(game)
    series = Tournament.of(
        game,
        files,
        players=players,
        matches=matches,
        seats=seats,
        seed=seed_to_resume(game, keep_logs, seed) if resume else seed,
        rules=rules,
        move_time=move_time,
        keep_logs=keep_logs is not None,
        until_clear=until_clear,
        options=options,
    )
    known = known_outcomes(series, keep_logs) if resume and keep_logs else {}
    logs = None if keep_logs is None else KeptLogs(keep_logs, series.is_log_name, force, resume)
    standings = Standings(len(series.players))
    play_seeds(series.batches(runner, standings, known), standings.add_seed, logs)
    return Ranking(series, standings)
