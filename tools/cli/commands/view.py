"""`view`: a replay in the browser."""

import re
import tempfile
import webbrowser
from pathlib import Path

import click

from fourheroes.core import AnyGame
from fourheroes.replays.checks.rerun import suspecting_forgery
from fourheroes.replays.storage.files import mode_if_private
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.outputs import check_output, write_text
from fourheroes.tools.cli.reading import watching
from fourheroes.tools.viewer.content import content
from fourheroes.tools.viewer.page import page_of


def _range(_: click.Context, __: click.Parameter, text: str) -> tuple[int, int | None]:
    found = re.fullmatch(r"([0-9]{0,9})[-:]([0-9]{0,9})", text)
    if not found or (found[2] and int(found[1] or 0) > int(found[2])):
        raise click.BadParameter("expected FIRST-LAST, such as 20-40")
    return int(found[1] or 0), int(found[2]) if found[2] else None


@click.command()
@click.argument("path", metavar="LOG")
@click.option("-o", "--output", metavar="PAGE", help="Write the page to this file, and do not open a browser.")
@click.option("--steps", default="0-", callback=_range, metavar="FIRST-LAST", help="Show only these steps.")
@options.force
@options.game_file
def view(path: str, output: str | None, steps: tuple[int, int | None], force: bool, game: AnyGame | None) -> None:
    """Watch a recorded match in a browser.

    The replay is one HTML file that works offline.
    """
    check_output(output, path, force=force)
    with watching(path, game) as log, suspecting_forgery(log):
        data = content(log, *steps)
    html = page_of(data)
    target = Path(output or Path(tempfile.mkdtemp(prefix="fourheroes-"), "match.html"))
    write_text(target, html, force, mode_if_private(path))
    for finding in data["findings"]:
        if finding["tone"] in ("red", "yellow"):
            console.note(f"{path}: {finding['text'].removeprefix('✗ ')}")
    if output is None:
        console.out(str(target))
        if not webbrowser.open(target.as_uri()):
            console.note("No browser was found; open that file in one.")
