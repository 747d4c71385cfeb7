"""The `fourheroes` command: finding the subcommand, and turning every failure into a message and an exit code."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

import click

COMMANDS = (
    *("demo", "new", "rules", "run", "play", "resume", "serve", "host", "join", "replay", "verify", "redact"),
    *("impact", "audit", "grade", "why", "fork", "diff", "view", "project", "query", "simulate", "tournament", "check"),
)
"""The commands in the order of `--help`. Each has a module in `commands/`, imported only when the command is used."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.commands.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[:2] == ["new", "game"]:
            return "new game", import_module(f"{__name__}.new_game").new_game, args[2:]
        return super().resolve_command(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="fourheroes")
def fourheroes() -> None:
    """Play games as streams of events, and replay, check and question their logs.

    Exit codes: 0 done, 1 a check found a difference or damage, 2 bad input or usage.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    # Imports and steps create many objects but few cycles, so frequent garbage collection would only cost time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from fourheroes.core.workers.idle import stop_idle
    from fourheroes.core.workers.stopping import INTERRUPTED, treat_stop_signals_as_ctrl_c
    from fourheroes.tools.cli import console

    console.set_up()
    if arguments is None:
        treat_stop_signals_as_ctrl_c()
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        return int(fourheroes.main(arguments, "fourheroes", standalone_mode=False) or 0)
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except (Exception, SystemExit) as error:
        from fourheroes.tools.cli.errors import describe

        lines = describe(error, words)
        if lines is None:
            raise
        console.note(*lines)
        return 2
    finally:
        stop_idle()
