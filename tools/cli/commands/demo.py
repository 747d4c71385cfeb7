"""`demo`: play a first match, and suggest commands to try on its log."""

import shlex

import click

from fourheroes.core import commands
from fourheroes.core.definition.registry import as_game
from fourheroes.core.setup import starter_files
from fourheroes.events import Death, Event
from fourheroes.replays import start
from fourheroes.replays.storage.files import unused
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.commands.run import play_out, write_regardless

DEMO_SEED = "4"


@click.command()
@click.argument("name", metavar="[GAME]", default=options.MAIN_GAME)
def demo(name: str) -> None:
    """Record a sample match, and suggest what to try next."""
    game = as_game(name)
    starters = starter_files(game, {}, DEMO_SEED)
    files = starters[: game.inputs.files[-1]]
    path = unused(f"{game.name}-demo.jsonl")
    deaths: list[Event] = []
    with start(game, *files, seed=DEMO_SEED, log=path, sync=False) as match:
        match.subscribe(deaths.append, Death)
        play_out(match, commands(match), write_regardless)
    seq = deaths[0].seq if deaths else match.last.events[-1].seq
    typed = shlex.quote(game.as_typed)
    log = shlex.quote(str(path)) + ("" if game.file is None else f" --game {typed}")
    tries = {
        f"replay {log}": "the same output, from the log alone",
        f"why {log} {seq}": "the causes of the first death" if deaths else "the causes of the ending",
        f"verify {log}": "check the log against its chain and the rules",
        f"audit {log}": "trace the Great Wizard's feed to its events",
        f"view {log}": "watch it in a browser",
        **({f"new {typed}": "write starter files to edit"} if starters else {}),
        f"play {typed}": "play it yourself",
    }
    width = max(map(len, tries))
    console.note("", f"The match is saved in {shlex.quote(str(path))}. Try:")
    console.note(*(f"  fourheroes {command:<{width}}  # {purpose}" for command, purpose in tries.items()))
