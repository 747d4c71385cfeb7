"""The arguments and options that several commands share."""

from collections.abc import Callable, Iterable, Sequence

import click

from fourheroes.core import HUMAN, AnyGame, InputError, Option, game_names, load_game

MAIN_GAME = "arena"


def _split(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else text.split(",")


game = click.argument("game", callback=lambda _, __, name: load_game(name))
files = click.argument("files", nargs=-1)
seed = click.option("--seed", metavar="N", help="The same seed gives the same match. By default a fresh one.")
players = click.option("--players", metavar="A,B", callback=_split, help="One a seat: human, random, greedy or strong.")
rules = click.option("--rules", metavar="FILE", help="A TOML file of rule numbers to change.")
force = click.option("--force", is_flag=True, help="Replace a file that exists.")
json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
invariants = click.option("--invariants", metavar="FILE.py", help="Run this file, and check its functions too.")


def as_parameter(option: Option) -> click.Option:
    flag = "--" + option.name.replace("_", "-")
    if isinstance(option.default, bool):
        return click.Option([flag], is_flag=True, help=option.help)
    default = "" if option.default is None else f" By default {option.default}."
    return click.Option([flag], type=click.IntRange(*option.bounds), metavar="N", help=option.help + default)


def game_command(
    own: Callable[[AnyGame], Iterable[Option]] = lambda game: game.inputs.options,
) -> Callable[[Callable[..., object]], click.Command]:
    """Declare a command that also takes the options of whichever game is named on its line."""

    class GameCommand(click.Command):
        def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
            takes_value = {name for p in self.params if not getattr(p, "is_flag", False) for name in p.opts}
            words = (word for before, word in zip(["", *args], args, strict=False) if before not in takes_value)
            name = next((word for word in words if word.lower() in game_names()), None)
            ctx.meta["own"] = [as_parameter(option) for option in own(load_game(name))] if name else []
            others = f"Games: {', '.join(game_names())}. Name one with --help to see its own options."
            self.epilog = f"{name}: {load_game(name).summary}".removesuffix(": ") if name else others
            return super().parse_args(ctx, args)

        def get_params(self, ctx: click.Context) -> list[click.Parameter]:
            return [*super().get_params(ctx), *ctx.meta.get("own", ())]

    return click.command(cls=GameCommand)


def refuse_people(players: Sequence[str] | None) -> None:
    if HUMAN in [player.strip().lower() for player in players or ()]:
        raise InputError("this command has no seat for a human; use play, or name only bots")
