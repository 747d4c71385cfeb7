"""The arguments and options that several commands share."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import click

from fourheroes.core import SPECTATOR, AnyGame, Option, game_names
from fourheroes.core.bots.own_bots import file_of_bot
from fourheroes.core.bots.players import LONGEST_MOVE_TIME, bots
from fourheroes.core.definition.registry import as_game, is_game, load_game_file, names_a_game_file

MAIN_GAME = "arena"


def _split(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else text.split(",")


game = click.argument("game", callback=lambda _, __, name: as_game(name))
game_file = click.option(
    "--game",
    metavar="FILE.py",
    callback=lambda _, __, path: path and load_game_file(path),
    help="Run this game file, and use its GAME in place of the installed game.",
)
files = click.argument("files", nargs=-1)
seed = click.option("--seed", metavar="N", help="The same seed gives the same match. By default, a new seed.")
players = click.option(
    "--players",
    metavar="A,B",
    callback=_split,
    help="A player for each seat: human, a bot's name, FILE.py:function or exec:PATH. Name one as in Red=human.",
)
rules = click.option("--rules", metavar="FILE", help="A TOML file of rule numbers to change.")
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="J", help="How many processes to use. By default, one for each core."
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Do the work on this Dask cluster.")
force = click.option("--force", is_flag=True, help="Replace a file that exists.")
new_log = click.option("--log", metavar="LOG", help="Save in this file. By default, under an unused name.")
plain = click.option("--plain", is_flag=True, help="Type commands line by line, without the full screen.")
port = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port. By default, the one used last time, or a free one.",
)
bind = click.option(
    "--bind", metavar="ADDRESS", help="Listen on this address. By default 127.0.0.1: this machine only."
)


def _check_seconds(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds <= LONGEST_MOVE_TIME:
        raise click.BadParameter(f"expected 0 to {LONGEST_MOVE_TIME:,} seconds")
    return seconds


move_time = click.option(
    "--move-time",
    type=float,
    metavar="S",
    callback=_check_seconds,
    help="The seconds for one move, or 0 for no limit. By default 60 for a bot from a file, and no limit for a person.",
)
json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
invariants = click.option("--invariants", metavar="FILE.py", help="Run this file, and check its functions too.")


def _read_seat(_: click.Context, __: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if text.strip().lower() in ("spectator", "spectators"):
        return SPECTATOR
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text.strip()):
        raise click.BadParameter("expected a seat's number, from 1, or spectator")
    return int(text)


def seat(help: str, required: bool = False) -> Callable[[Callable[..., object]], Callable[..., object]]:
    return click.option("--seat", metavar="N|spectator", required=required, callback=_read_seat, help=help)


def as_parameter(option: Option) -> click.Option:
    flag = "--" + option.name.replace("_", "-")
    if isinstance(option.default, bool):
        return click.Option([flag], is_flag=True, help=option.help)
    default = "" if option.default is None else f" By default {option.default}."
    return click.Option([flag], type=click.IntRange(*option.bounds), metavar="N", help=option.help + default)


def game_command(
    own: Callable[[AnyGame], Iterable[Option]] = lambda game: game.inputs.options,
) -> Callable[[Callable[..., object]], click.Command]:
    """Declare a command that also takes the options of the game that is named on the command line."""

    class GameCommand(click.Command):
        def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
            name = self._named_game(args)
            if name is not None:
                ctx.meta["game"] = as_game(name)
                ctx.meta["own"] = [as_parameter(option) for option in own(ctx.meta["game"])]
            return super().parse_args(ctx, args)

        def _named_game(self, args: list[str]) -> str | None:
            """Return the first word that names a game, and is not the value of an option."""
            options = [each for each in self.params if isinstance(each, click.Option) and not each.is_flag]
            takes_value = {name for option in options for name in option.opts}
            for before, word in pairwise(["", *args]):
                if (
                    before not in takes_value
                    and not word.startswith("-")
                    and (is_game(word) or names_a_game_file(word))
                ):
                    return word
            return None

        def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
            game = ctx.meta.get("game")
            formatter.write_paragraph()
            if game is None:
                formatter.write_text(
                    f"Games: {', '.join(game_names())}, or FILE.py. Name one with --help to see its own options."
                )
                return
            if game.summary:
                formatter.write_text(f"{game.name}: {game.summary}")
            if bots(game):
                formatter.write_text(f"Its bots: {', '.join(bots(game))}.")

        def get_params(self, ctx: click.Context) -> list[click.Parameter]:
            return [*super().get_params(ctx), *ctx.meta.get("own", ())]

    return click.command(cls=GameCommand)


def match_command(function: Callable[..., object]) -> click.Command:
    """Declare a command that starts a match, with the game, its files, the seed, the players and the rule numbers."""
    return game_command()(game(files(seed(players(rules(move_time(function)))))))


def bot_files(players: Sequence[str] | None) -> list[str]:
    """Return the files of the user's own bots, which no output may replace."""
    return [file for player in players or () if (file := file_of_bot(player.split("=", 1)[-1].strip()))]
