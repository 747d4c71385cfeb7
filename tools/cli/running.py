"""`run`: a match with no person in it."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any

import click

from fourheroes.core import Game, Match, commands
from fourheroes.core.journal import NoJournal
from fourheroes.projections import GreatWizard
from fourheroes.tools.cli import console, options


def listen(match: Match) -> list[str]:
    """The game's output from step 0 on, in a list that grows with each step and is the caller's to empty."""
    lines: list[str] = []
    teller = GreatWizard(match.game.story.output, lines.append)
    match.subscribe(teller, *teller.watches(match.opening), catch_up=True)
    return lines


def play_out(match: Match, moves: Iterable[str], write: Callable[[str], object], length: int | None = None) -> None:
    """Play the commands and write the game's output, until they end or `write` returns False."""
    lines, rest = listen(match), iter(moves)
    with console.Progress(f"Playing {match.game.name}", length) as progress:
        while not lines or write(console.joined(lines)) is not False:
            lines.clear()
            if (command := next(rest, None)) is None:
                return
            progress.update(match.play(command).number)


def write_regardless(text: str) -> None:
    """With a log to finish, a match goes on when nobody reads its output."""
    console.write(text)


@options.game_command()
@options.game
@options.files
@options.seed
@options.players
@options.rules
@click.option("--log", metavar="LOG", help="Record the match in this file.")
@click.option("-o", "--output", metavar="OUT", help="Write the output to this file.")
@options.force
def run(game: Game, files: tuple[str, ...], log: str | None, output: str | None, force: bool, **request: Any) -> None:
    """Play a match to its end with no person, and print its output."""
    options.refuse_people(request["players"])
    output = None if output == "-" else output
    plan, seed = options.plan_match(game, files, **request)
    inputs = (*(files or game.inputs.default_files), request["rules"])
    options.guard(log, *inputs, force=force)
    options.guard(output, *inputs, log, force=force)
    with ExitStack() as stack:
        write: Callable[[str], object]
        if log is None:
            match, write = Match.start(game, plan.opening, seed, NoJournal()), console.write
        else:
            from fourheroes.replays import record

            match = stack.enter_context(record(game, plan.opening, log, seed, force, sync=False))
            write = write_regardless
        if output is not None:
            write = stack.enter_context(open(output, "w", encoding="utf-8", newline="\n")).write
        console.note(*plan.notes)
        play_out(match, commands(match, plan.script), write, plan.length)
