"""`redact`: write a seat's copy of a log, which contains only what that seat may know."""

import click

from fourheroes import replays
from fourheroes.core import AnyGame
from fourheroes.tools.cli import console, options, secrecy
from fourheroes.tools.cli.outputs import check_output
from fourheroes.tools.cli.reading import reading


@click.command()
@click.argument("path", metavar="LOG")
@options.seat("The seat whose copy is written.", required=True)
@click.option("-o", "--output", metavar="COPY", required=True, help="The file to write.")
@click.option("--step", type=click.IntRange(0), metavar="N", help="End the copy after this step.")
@options.force
@options.game_file
def redact(path: str, seat: int, output: str, step: int | None, force: bool, game: AnyGame | None) -> None:
    """Write a copy of a log with only what one seat may know.

    The copy has no seed and no secrets of other seats.
    """
    check_output(output, path, force=force)
    with reading(path, game) as log:
        replays.redact(log, seat, output, step, force)
    console.note(f"{output} is {replays.Log(output, log.game).copy_in_words}.")
    console.note(*secrecy.notes_on_secrecy(log.game, log.opening, log.seed))
