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
from fourheroes.tools.simulation.round_robin import Tournament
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
    **options: Any,
) -> StudyReport:
    """Play a balance study, as the command `simulate` does. The game's own options are further keywords.

    Print the result, show it in a notebook, or take its `rows()`.
    """
    runner = Runner(jobs, scheduler)
    study = Study.of(as_game(game), files, matches, seed, players, rules, against, keep_logs is not None, options)
    results = Results(study)
    logs = None if keep_logs is None else KeptLogs(keep_logs, study.is_log_name, force)
    play_seeds(study, results.totals.add, runner, logs)
    return StudyReport(results)


def tournament(
    game: str | AnyGame,
    *files: File,
    players: Players | None = None,
    matches: int = 100,
    seats: int | None = None,
    seed: str | int | None = None,
    rules: File | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    keep_logs: FilePath | None = None,
    force: bool = False,
    **options: Any,
) -> Ranking:
    """Let bots play each other and rate them, as the command `tournament` does. A player may be a function.

    Print the result, show it in a notebook, or take its `rows()`.
    """
    runner = Runner(jobs, scheduler)
    series = Tournament.of(as_game(game), files, players, matches, seats, seed, rules, keep_logs is not None, options)
    standings = series.no_standings()
    logs = None if keep_logs is None else KeptLogs(keep_logs, series.is_log_name, force)
    play_seeds(series, standings.add, runner, logs)
    return Ranking(series, standings)
