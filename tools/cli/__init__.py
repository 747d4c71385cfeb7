"""The `fourheroes` command: finding the subcommand, and turning every failure into a message and an exit code."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

import click

GROUPS = {
    "Start here": ("demo", "new", "rules"),
    "Play": ("run", "play", "resume", "serve", "host", "join"),
    "Look at a recorded match": ("replay", "view", "why", "diff", "fork", "redact"),
    "Check": ("verify", "audit", "impact", "check", "grade"),
    "Study many matches": ("project", "query", "simulate", "tournament"),
}
"""The commands, as `--help` lists them. Each has a module in `commands/`, imported only when the command is used."""

COMMANDS = tuple(name for names in GROUPS.values() for name in names)


def _command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"{__name__}.commands.{name}"), name)
    return command


def _summary(command: click.Command) -> str:
    return " ".join((command.help or "").split("\n\n")[0].split())


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands by purpose, each with the whole first paragraph of its help."""
        width = max(map(len, COMMANDS))
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), _summary(_command(name))) for name in names])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[:2] == ["new", "game"]:
            return "new game", import_module(f"{__name__}.new_game").new_game, args[2:]
        return super().resolve_command(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="fourheroes")
def fourheroes() -> None:
    """Play games, record them as logs of events, and replay and check those logs.

    The exit code is 0 for success, 1 if a check finds a problem, and 2 for wrong input.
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
