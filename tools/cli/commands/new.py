"""`new`: starter files to edit, or a suite of tests for a course."""

import os
from itertools import chain
from pathlib import Path
from typing import Any

import click

from fourheroes.core import AnyGame, InputError, Option
from fourheroes.core.setup import choose_seed, starter_files
from fourheroes.core.workers.stopping import uninterrupted
from fourheroes.projections import counted
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.outputs import check_output, write_files, write_text
from fourheroes.tools.repeating import command_line

MOST_IN_A_SUITE = 100_000


def _options_of_new(game: AnyGame) -> list[Option]:
    """Return the options for the starter files. For a game with an exercise, add the options that `--suite` uses."""
    sizes = game.inputs.starter_options
    others = [option for option in game.inputs.options if option.name not in [size.name for size in sizes]]
    return [*sizes, *(others if game.exercise is not None else ())]


@options.game_command(_options_of_new)
@options.game
@options.seed
@click.option("-o", "--output", metavar="PATH", help="The file to write, or a folder for several files, or - to print.")
@click.option(
    "--suite",
    type=click.IntRange(1, MOST_IN_A_SUITE),
    metavar="N",
    help="Write this many tests for a course into the folder of -o, each with its expected output.",
)
@click.option("--rules", metavar="FILE", help="A TOML file of rule numbers to change, for a random scenario.")
@options.force
def new(game: AnyGame, seed: str | None, output: str | None, suite: int | None, force: bool, **choices: Any) -> None:
    """Write a game's input files, for you to edit and play.

    With --suite, write tests for a course. `new game NAME` writes a small game of your own.
    """
    chosen = choose_seed(seed)
    sizes = {option.name: choices.pop(option.name) for option in game.inputs.starter_options}
    if suite is not None:
        if output in (None, "-") or any(size is not None and size is not False for size in sizes.values()):
            raise click.UsageError("--suite needs a folder after -o, and chooses the sizes of its scenarios itself.")
        _write_suite(game, suite, chosen, Path(str(output)), force, choices)
        return
    rules = choices.pop("rules")
    if given := [name for name, value in choices.items() if value is not None and value is not False]:
        raise click.UsageError(f"--{given[0].replace('_', '-')} goes with --suite here.")
    if output is not None and output != "-" and os.path.isfile(output):
        check_output(output, force=force)
    with console.Progress(f"Making {game.name}") as progress:
        progress.show()
        sources = starter_files(game, sizes, chosen, rules)
    if not sources:
        hint = f"; for its numbers, see: fourheroes rules {game.as_typed}" if game.inputs.numbers else ""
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
    write_files({path: source.text for path, source in zip(paths, sources, strict=True)}, force)
    command = command_line(["run", game.as_typed, *paths[: game.inputs.files[-1]]], {"rules": rules})
    console.note(f"Wrote {', '.join(map(str, paths))}. Try: {command}")


def _write_suite(game: AnyGame, count: int, seed: str, folder: Path, force: bool, choices: dict[str, Any]) -> None:
    """Write the scenarios of `grade --random` and their correct outputs, in the layout of a course's checker."""
    from fourheroes.tools.grading.cases import Assignment
    from fourheroes.tools.grading.folders import EXPECTED_FOLDER, SCENARIO_FOLDER

    assignment, names = Assignment.of(game, **choices), [f"test{number:03}.in" for number in range(1, count + 1)]
    pairs = [(folder / SCENARIO_FOLDER / name, folder / EXPECTED_FOLDER / f"{name}.res") for name in names]
    if others := {path.name for path in (folder / SCENARIO_FOLDER).glob("*.in")} - set(names):
        problem = f"this folder also holds {min(others)}, which would be graded with the new tests"
        raise InputError(f"{problem}; remove it, or name another folder", folder / SCENARIO_FOLDER)
    for path in chain.from_iterable(pairs):
        path.parent.mkdir(parents=True, exist_ok=True)
        check_output(str(path), choices["rules"], force=force)
    with console.Progress("Writing tests", count) as progress:
        for number, (scenario, expected) in enumerate(pairs, 1):
            case = assignment.drawn(seed, number)
            # A new scenario beside an old expected output would fail a correct program.
            with uninterrupted():
                write_text(scenario, case.text, force)
                write_text(expected, case.expected, force)
            progress.update(number)
    command = command_line(["grade", game.as_typed, folder], {**choices, "program": "COMMAND"})
    console.note(f"Wrote {counted(count, 'test')} with the seed {seed} into {folder}. Try: {command}")
