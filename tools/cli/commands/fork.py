"""`fork`: a copy of a log up to a step."""

import click

from fourheroes import replays
from fourheroes.core import AnyGame
from fourheroes.tools.cli import console, options, secrecy
from fourheroes.tools.cli.outputs import check_output
from fourheroes.tools.cli.reading import reading


@click.command()
@click.argument("path", metavar="LOG")
@click.option("--step", type=click.IntRange(0), required=True, metavar="N", help="The last step to keep.")
@click.option("-o", "--output", required=True, metavar="NEW", help="The new log.")
@click.option(
    "--instead",
    metavar="COMMAND",
    help="Play this command next. The log's later commands follow as long as they are legal.",
)
@options.force
@options.game_file
def fork(path: str, step: int, output: str, instead: str | None, force: bool, game: AnyGame | None) -> None:
    """Copy a log up to a step, to try another move from there."""
    check_output(output, path, force=force)
    with reading(path, game) as log:
        forked = replays.fork(log, step, output, instead, force)
        if secrecy.secrets_are_known(log):
            console.note(secrecy.note_on_known_secrets(log))
    console.out(f"{output}: steps 0 to {forked.steps}; shares steps 0 to {step} with {path}, hash {forked.parent_hash}")
    if forked.stopped:
        console.note(f"Stopped there, as {forked.stopped}")
