"""What `simulate` and `tournament` share: playing many seeds, keeping their logs, and stopping early."""

from collections.abc import Callable

import click

from fourheroes.core.workers.processes import WorkLost
from fourheroes.core.workers.stopping import INTERRUPTED
from fourheroes.projections import counted
from fourheroes.tools.cli import console
from fourheroes.tools.simulation.kept_logs import KeptLogs
from fourheroes.tools.simulation.playing import Batches, play_seeds
from fourheroes.tools.simulation.setting import Sum

keep_logs = click.option("--keep-logs", "folder", metavar="DIR", help="Write every match's log into this folder.")
html = click.option("--html", metavar="FILE", help="Write a report with charts.")


def play_with_progress(
    batches: Batches[Sum], seeds: int, add: Callable[[Sum], int], logs: KeptLogs | None, label: str
) -> int:
    """Play the seeds and return the exit code. `add` takes a batch's totals and returns the seeds done so far."""
    done = 0

    def take(totals: Sum) -> None:
        nonlocal done
        done = add(totals)
        progress.update(done)

    try:
        with console.Progress(label, seeds) as progress:
            play_seeds(batches, take, logs)
        return 0
    except KeyboardInterrupt:
        code, message = INTERRUPTED, f"Stopped after {done:,} of {counted(seeds, 'seed')}."
    except WorkLost as error:
        if not done:
            raise
        code, message = 2, f"{error}. These are the results of {done:,} of {counted(seeds, 'seed')}."
    console.note(message, *(logs.notes_on_stopping() if logs else ()))
    return code
