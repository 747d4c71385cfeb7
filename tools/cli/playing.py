"""`play` and `resume`: a match with people in it, saved at every step."""

import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from typing import Any

import click

from fourheroes import replays
from fourheroes.core import HUMAN, AnyGame, InputError, Match, Plan, commands
from fourheroes.core.players import check_players, find_bot
from fourheroes.core.setup import prepare_again, prepare_fresh
from fourheroes.projections.snapshot import differences, snapshot
from fourheroes.replays.files import unused
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.line_mode import play_lines
from fourheroes.tools.cli.outputs import check_output
from fourheroes.tools.cli.running import play_out, write_regardless
from fourheroes.tools.repeating import command_line, repeated_by

plain = click.option("--plain", is_flag=True, help="Read one command a line, even on a terminal.")


@options.game_command()
@options.game
@options.files
@options.seed
@options.players
@options.rules
@click.option("--log", metavar="LOG", help="Save in this file. By default, under an unused name.")
@options.force
@plain
def play(game: AnyGame, files: tuple[str, ...], log: str | None, force: bool, plain: bool, **choices: Any) -> None:
    """Play a match yourself. Every step is saved."""
    check_output(log, *(files or game.inputs.default_files), choices["rules"], force=force)
    plan = prepare_fresh(game, *files, attended=True, **choices)
    path = log or str(unused(f"{game.name}.jsonl"))
    with replays.record(game, plan.opening, path, force=force) as match:
        console.note(*plan.notes, f"Saving to {path}")
        _sit_down(match, plan.opening.players, path, plain)


@click.command()
@click.argument("path", metavar="LOG")
@options.files
@options.players
@plain
def resume(path: str, files: tuple[str, ...], players: list[str] | None, plain: bool) -> None:
    """Go on with a saved match, in the same file.

    Given the scenario that the match was run from, play the rest of that.
    """
    log = replays.Log(path)
    if files and log.game.seat_count:
        raise InputError(f"a log of {log.game.name} holds all that it needs, expected no other file", files[0])
    seated = log.opening.players if players is None else check_players(log.game, players)
    script = None
    if files:
        script = _rest_of_script(log, prepare_again(log.game, log.opening, log.seed, files), ", ".join(files))

    def note_torn(lines: range) -> None:
        console.note(f"{path}:{lines.start}: a torn write was moved to a .torn file beside the log")

    with replays.resume(log, sync=script is None, on_torn=note_torn) as match:
        for seat, player in enumerate(seated, 1):
            if player != HUMAN and not match.outcome:
                find_bot(log.game, player, seat)
        if script is None:
            _sit_down(match, seated, path, plain)
        else:
            play_out(match, commands(match, script, seated), write_regardless)


def _rest_of_script(log: replays.Log, plan: Plan, file: str) -> Iterator[str]:
    """Return the commands that the log does not have yet, if the file agrees with it so far."""
    for field, recorded, given in differences(snapshot(log.opening), snapshot(plan.opening)):
        if field != "seq":
            raise InputError(
                f"this is not the match in {log.path}: {field} is {given!r:.60}, expected {recorded!r:.60}",
                file,
            )
    script = iter(plan.script)
    for frame, command in zip(islice(log.frames(), 1, None), script, strict=False):
        if log.command(frame) != command:
            raise InputError(f"this is not the match in {log.path}: step {frame.start.step} has another command", file)
    return script


def _sit_down(match: Match, players: Sequence[str], path: str, plain: bool) -> None:
    screen = f"fourheroes.tools.screens.{match.game.name}"
    full_screen = not plain and sys.stdin.isatty() and sys.stdout.isatty() and find_spec(screen)
    columns, lines = shutil.get_terminal_size()
    if full_screen and (columns < 80 or lines < 24):
        console.note("The full screen needs 80 by 24, so this is line mode.")
        full_screen = False
    again = command_line(["resume", path], {"players": None if players == match.opening.players else players})
    try:
        with suppress(KeyboardInterrupt), repeated_by(again):
            if full_screen:
                import_module(screen).Table(match, players).play()
            else:
                play_lines(match, players)
    finally:
        if match.outcome:
            console.note(f"The match is over. To see it again: fourheroes view {shlex.quote(path)}")
        else:
            console.note(f"Saved after step {match.step}. To go on: {again}")
