"""`new` and `rules`: files to start from."""

import os
import shlex
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from fourheroes.core import AnyGame, Dice, InputError
from fourheroes.core.setup import choose_seed, with_defaults
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.outputs import check_output, text_output


@options.game_command(lambda game: game.inputs.starter_options)
@options.game
@options.seed
@click.option("-o", "--output", metavar="PATH", help="The file; or the folder, if there are several; or - to print.")
@options.force
def new(game: AnyGame, seed: str | None, output: str | None, force: bool, **sizes: Any) -> None:
    """Write a game's starter files, to edit and play."""
    chosen = choose_seed(seed)
    if output is not None and output != "-" and os.path.isfile(output):
        check_output(output, force=force)
    with console.Progress(f"Making {game.name}") as progress:
        progress.show()
        sources = game.inputs.starter(with_defaults(game.inputs.starter_options, sizes), Dice(chosen, "new"))
    if not sources:
        hint = f"; for its numbers, see: fourheroes rules {game.name}" if game.inputs.numbers else ""
        raise InputError(f"{game.name} has no files to edit{hint}")
    if seed is None and game.inputs.starter_options:
        console.note(f"seed {chosen}")
    if output == "-":
        if len(sources) > 1:
            raise InputError(f"{game.name} has {len(sources)} starter files, expected a folder after -o")
        console.write(sources[0].text)
        return
    place = Path(output or ".")
    into_folder = len(sources) > 1 or place.is_dir() or str(output).endswith("/")
    paths = [place / source.name if into_folder else place for source in sources]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        check_output(str(path), force=force)
    with ExitStack() as stack:
        for path, source in zip(paths, sources, strict=True):
            write = stack.enter_context(text_output(path, force))
            write(source.text)
    played = shlex.join(map(str, paths[: game.inputs.files[-1]]))
    console.note(f"Wrote {', '.join(map(str, paths))}. Try: fourheroes run {game.name} {played}")


@options.game_command(lambda game: ())
@options.game
def rules(game: AnyGame) -> None:
    """Print a game's rule numbers, as a start for a --rules file."""
    if game.inputs.numbers is None:
        raise InputError(f"{game.name} has no rule numbers")
    console.write(game.inputs.numbers.source.text)
