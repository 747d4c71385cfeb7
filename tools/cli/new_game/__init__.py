"""`new game NAME`: a small working game to start from, as a package with its tests."""

import re
from pathlib import Path
from string import Template

import click

from fourheroes.core import InputError, Source
from fourheroes.core.definition.registry import is_game
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.outputs import write_files
from fourheroes.tools.repeating import command_line

TEMPLATES = {
    "pyproject.toml": "pyproject.txt",
    "README.md": "readme.txt",
    "${package}/__init__.py": "game.txt",
    "${package}/numbers.toml": "numbers.txt",
    "tests/test_${name}.py": "test.txt",
}


@click.command()
@click.argument("name")
@click.option("-o", "--output", metavar="FOLDER", help="Write into this folder. By default it is called NAME.")
@options.force
def new_game(name: str, output: str | None, force: bool) -> None:
    """Write a small working game of your own, with its tests and its pyproject.toml."""
    folder, name = Path(output or name), name.lower().replace("-", "_")
    if not re.fullmatch("[a-z]([a-z0-9_]{0,38}[a-z0-9])?", name):
        raise InputError(f"the name is {name!r:.60}, expected up to 40 letters, digits and _, with a letter first")
    if name == "game" or (is_game(name) and not force):
        raise InputError(f"the name {name} is taken, expected another")
    values = {"name": name, "package": f"fourheroes_{name}"}
    files = {
        folder / Template(path).substitute(values): Template(Source.packaged(__name__, template).text).substitute(
            values
        )
        for path, template in TEMPLATES.items()
    }
    write_files(files, force)
    command = command_line(["play", folder / values["package"] / "__init__.py"], {})
    console.note(f"Wrote the game {name} into {folder}; its README.md says how to install it. Try: {command}")
