"""What `simulate` and `tournament` share: playing many seeds, keeping their logs, and stopping early."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import click

from fourheroes.core import AnyGame
from fourheroes.projections import counted
from fourheroes.replays.files import refuse_content
from fourheroes.replays.writer import create_log
from fourheroes.tools.cli import console
from fourheroes.tools.processes import WorkLost
from fourheroes.tools.simulation import play_seeds
from fourheroes.tools.simulation.setting import Batch, Sum

INTERRUPTED = 130

scheduler = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
keep_logs = click.option("--keep-logs", "folder", metavar="DIR", help="Write every match's log into this folder.")
html = click.option("--html", metavar="FILE", help="Write a report with charts.")


def study_options(game: AnyGame, chosen: dict[str, Any]) -> dict[str, Any]:
    """Return the game's options, with the defaults that they have in a study."""
    return chosen | {option.name: option.in_study for option in game.inputs.options if chosen[option.name] is None}


class Workplace(NamedTuple):
    """Where seeds are played, and where their logs go."""

    jobs: int | None
    scheduler: str | None
    folder: str | None
    force: bool

    def prepare(self, is_log_name: Callable[[str], bool]) -> None:
        """Clear away the logs of an earlier run with this seed, which would pass for this one's; or else refuse."""
        if self.jobs and self.scheduler:
            raise click.UsageError("Choose --jobs or --scheduler.")
        if self.folder is None:
            return
        Path(self.folder).mkdir(parents=True, exist_ok=True)
        for path in sorted(Path(self.folder).iterdir()):
            if is_log_name(path.name) and self.force:
                path.unlink()
            elif is_log_name(path.name):
                refuse_content(path)

    def play(self, play: Callable[[range], Batch[Sum]], seeds: int, add: Callable[[Sum], int], label: str) -> int:
        """Play the seeds, and return the exit code. `add` takes a batch's totals, and gives how many seeds are done."""
        done = 0

        def take(batch: Batch[Sum]) -> None:
            nonlocal done
            for name, data in batch.logs.items():
                create_log(Path(self.folder or ".", name), [data], self.force)
            done = add(batch.totals)
            progress.update(done)

        try:
            with console.Progress(label, seeds) as progress:
                play_seeds(play, seeds, take, self.jobs, self.scheduler)
        except KeyboardInterrupt:
            console.note(f"Stopped after {done:,} of {counted(seeds, 'seed')}.")
            return INTERRUPTED
        except WorkLost as error:
            if not done:
                raise
            console.note(f"{error}. These are the results of {done:,} of {counted(seeds, 'seed')}.")
            return 2
        return 0
