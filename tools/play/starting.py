"""Shared code of the interactive commands: starting a match with a log, and playing it in this terminal."""

import shutil
import sys
from contextlib import ExitStack, closing, suppress
from typing import Any

from fourheroes import replays
from fourheroes.core import AnyGame, CodeError
from fourheroes.core.setup import prepare_fresh
from fourheroes.replays.storage.files import unused
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.outputs import check_output
from fourheroes.tools.play.line_mode import play_lines
from fourheroes.tools.play.local_play import LocalPlay, Play
from fourheroes.tools.repeating import command_line, game_option


def default_log_name(game: AnyGame) -> str:
    return str(unused(f"{game.name}.jsonl"))


def start_local_play(
    game: AnyGame,
    files: tuple[str, ...],
    log: str | None,
    force: bool,
    choices: dict[str, Any],
    logs: ExitStack,
    tells_seed: bool = True,
) -> LocalPlay:
    inputs = (*(files or game.inputs.default_files), choices["rules"], *options.bot_files(choices["players"]))
    check_output(log, *inputs, force=force)
    plan = prepare_fresh(game, *files, attended=True, **choices)
    path = log or default_log_name(game)
    match = logs.enter_context(replays.record(game, plan.opening, path, plan.seed, force))
    match.own_bots.update(plan.own_bots)
    console.note(*(note for note in plan.notes if tells_seed or note != f"seed {plan.seed}"), f"Saving to {path}")
    local_play = LocalPlay(match, plan.opening.players, path, logs, choices["players"] if plan.own_bots else None)
    local_play.follow(plan.script, files)
    return local_play


def play_here(local_play: Play, plain: bool) -> None:
    """Play on the full screen if the terminal allows it, and else in line mode."""
    full_screen = not plain and sys.stdin.isatty() and sys.stdout.isatty()
    columns, lines = shutil.get_terminal_size()
    if full_screen and (columns < 80 or lines < 24):
        console.note(f"The terminal is {columns} by {lines}, and the full screen needs 80 by 24. This is line mode.")
        full_screen = False
    if full_screen:
        from fourheroes.tools.screens import screen_of

        screen_of(local_play.match.game)(local_play.match, local_play.players, local_play=local_play).play()
    else:
        play_lines(local_play)


def resume_command(local_play: LocalPlay, **more: Any) -> str:
    plays_along = local_play.script is not None and "host" not in more
    return command_line(
        ["resume", local_play.path, *local_play.script_files],
        {"players": local_play.typed, "play": plays_along, **game_option(local_play.match.game), **more},
    )


def view_command(local_play: LocalPlay) -> str:
    return command_line(["view", local_play.path], game_option(local_play.match.game))


def play_and_report(local_play: LocalPlay, plain: bool) -> None:
    """Play in this terminal, and then say where the match is saved."""
    try:
        # The log is closed before the last message, because closing checks that the file still holds the match.
        with suppress(KeyboardInterrupt), closing(local_play):
            play_here(local_play, plain)
    except CodeError as error:
        error.repeat = resume_command(local_play)
        raise
    finally:
        if local_play.match.outcome:
            if local_play.match.game.has_secrets:
                console.note(f"seed {local_play.match.seed}")
            console.note(f"The match is over. To see it again: {view_command(local_play)}")
        else:
            console.note(f"Saved after step {local_play.match.step}. To go on: {resume_command(local_play)}")
