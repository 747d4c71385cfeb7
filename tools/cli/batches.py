"""What `simulate` and `tournament` share: playing many seeds, keeping their logs, and stopping early."""

from collections.abc import Callable
from typing import Any

import click

from fourheroes.core import AnyGame
from fourheroes.core.workers.processes import WorkLost
from fourheroes.core.workers.stopping import INTERRUPTED, uninterrupted
from fourheroes.projections import counted
from fourheroes.tools.cli import console
from fourheroes.tools.simulation import play_seeds
from fourheroes.tools.simulation.kept_logs import KeptLogs
from fourheroes.tools.simulation.setting import Batch, Sum

scheduler = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
keep_logs = click.option("--keep-logs", "folder", metavar="DIR", help="Write every match's log into this folder.")
html = click.option("--html", metavar="FILE", help="Write a report with charts.")


def study_options(game: AnyGame, chosen: dict[str, Any]) -> dict[str, Any]:
    """Return the game's options. Each one that the user has not given gets its default for studies."""
    return chosen | {option.name: option.in_study for option in game.inputs.options if chosen[option.name] is None}


class SeedRunner:
    """A runner that plays seeds and keeps their logs. The constructor rejects arguments that would fail later."""

    def __init__(
        self,
        jobs: int | None,
        scheduler: str | None,
        folder: str | None,
        is_log_name: Callable[[str], bool],
        force: bool,
    ) -> None:
        if jobs and scheduler:
            raise click.UsageError("Choose --jobs or --scheduler.")
        self._jobs = jobs
        self._scheduler = scheduler
        self._logs = None if folder is None else KeptLogs(folder, is_log_name, force)

    def play(self, play: Callable[[range], Batch[Sum]], seeds: int, add: Callable[[Sum], int], label: str) -> int:
        """Play the seeds and return the exit code. `add` takes a batch's totals and returns the seeds done so far."""
        if self._logs is None:
            return self._play(play, seeds, add, label)
        try:
            code = self._play(play, seeds, add, label)
        except Exception:
            self._logs.discard()
            raise
        if code == 0:
            with uninterrupted():
                self._logs.replace_earlier()
        else:
            console.note(*self._logs.notes_on_stopping())
        return code

    def _play(self, play: Callable[[range], Batch[Sum]], seeds: int, add: Callable[[Sum], int], label: str) -> int:
        done = 0

        def take(batch: Batch[Sum]) -> None:
            nonlocal done
            # The kept logs and the report must cover the same matches, even if the user presses Ctrl-C here.
            with uninterrupted():
                if self._logs is not None:
                    self._logs.write(batch.logs)
                done = add(batch.totals)
            progress.update(done)

        try:
            with console.Progress(label, seeds) as progress:
                play_seeds(play, seeds, take, self._jobs, self._scheduler)
        except KeyboardInterrupt:
            console.note(f"Stopped after {done:,} of {counted(seeds, 'seed')}.")
            return INTERRUPTED
        except WorkLost as error:
            if not done:
                raise
            console.note(f"{error}. These are the results of {done:,} of {counted(seeds, 'seed')}.")
            return 2
        return 0
