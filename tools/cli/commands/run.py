"""`run`: play a match without human players."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any, NoReturn

import click

from fourheroes.core import AnyGame, Match, commands
from fourheroes.core.bots.players import refuse_people
from fourheroes.core.engine.base_match import BaseMatch
from fourheroes.core.engine.journal import Journal, MemoryJournal, NoJournal
from fourheroes.core.failures import code_error
from fourheroes.core.setup import prepare_fresh
from fourheroes.events import Opening, Step
from fourheroes.projections import GreatWizard, Phrases
from fourheroes.tools.cli import console, options
from fourheroes.tools.repeating import command_line, repeated_by


def listen(match: BaseMatch[Any, Any], voice: Callable[[Opening], Phrases]) -> list[str]:
    """Return a list of the lines that `voice` gives from step 0 on. Each step adds to it; the caller empties it."""

    def stop(_: object, step: Step, error: Exception) -> NoReturn:
        raise code_error(error, f"in step {step.number} of {match.game.name}") from error

    lines: list[str] = []
    match.subscribe(GreatWizard(voice, lines.append).hear_step, Step, catch_up=True, on_error=stop)
    return lines


def play_out(match: Match, moves: Iterable[str], write: Callable[[str], object], length: int | None = None) -> None:
    """Play the commands and write the game's output, until they end or `write` returns False."""
    lines, rest = listen(match, match.game.story.output), iter(moves)
    with console.Progress(f"Playing {match.game.name}", length) as progress:
        while True:
            if lines and write(console.joined(lines)) is False:
                return
            lines.clear()
            command = next(rest, None)
            if command is None:
                return
            progress.update(match.play(command).number)


def write_regardless(text: str) -> None:
    """Print text and ignore a closed pipe, so that the match continues and its log is finished."""
    console.write(text)


@options.match_command
@click.option("--log", metavar="LOG", help="Record the match in this file.")
@click.option("-o", "--output", metavar="OUT", help="Write the output to this file.")
@options.force
def run(
    game: AnyGame, files: tuple[str, ...], log: str | None, output: str | None, force: bool, **choices: Any
) -> None:
    """Let bots or a scenario play a match, and print its output."""
    refuse_people(choices["players"])
    journal: Journal = NoJournal()
    write: Callable[[str], object] = console.write
    if output == "-":
        output = None
    if log is not None or output is not None:
        # These imports are late because a `run` that writes no file starts a tenth faster without the replay tools.
        from fourheroes.replays.storage.writer import LogWriter
        from fourheroes.tools.cli.outputs import check_output, text_output

        inputs = (*(files or game.inputs.default_files), choices["rules"], *options.bot_files(choices["players"]))
        check_output(log, *inputs, force=force)
        check_output(output, *inputs, log, force=force)
    plan = prepare_fresh(game, *files, **choices)
    console.note(*plan.notes)
    if plan.own_bots:
        # A program is sent the steps that came before its first move.
        journal = MemoryJournal()
    with ExitStack() as stack, repeated_by(command_line(["run", game.as_typed, *files], choices | {"seed": plan.seed})):
        if log is not None:
            journal, write = LogWriter(log, game, plan.seed, force, sync=False), write_regardless
        if output is not None:
            write = stack.enter_context(text_output(output, force))
        with Match.start(game, plan.opening, plan.seed, journal) as match:
            match.own_bots.update(plan.own_bots)
            play_out(match, commands(match, plan.script), write, plan.length)
