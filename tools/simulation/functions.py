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
    """Play a balance study, as the command `simulate` does. The game's own options are further keywords.

    Print the result, show it in a notebook, or take its `rows()`.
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
    """Let bots play each other and rate them, as the command `tournament` does. A player may be a function.

    Print the result, show it in a notebook, or take its `rows()`.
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
