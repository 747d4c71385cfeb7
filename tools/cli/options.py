"""The arguments and options that several commands share."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from fourheroes.core import Game, InputError, Option, Plan, game_names, load_game, prepare
from fourheroes.core.game import HUMAN
from fourheroes.core.setup import File, choose_seed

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
    own: Callable[[Game], Iterable[Option]] = lambda game: game.inputs.options,
) -> Callable[[Callable[..., object]], click.Command]:
    """Declare a command that also takes the options of whichever game is named on its line."""

    class GameCommand(click.Command):
        def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
            takes_value = {name for p in self.params if not getattr(p, "is_flag", False) for name in p.opts}
            words = (word for before, word in zip(["", *args], args, strict=False) if before not in takes_value)
            name = next((word for word in words if word.lower() in game_names()), None)
            ctx.meta["own"] = [as_parameter(option) for option in own(load_game(name))] if name else []
            others = f"Games: {', '.join(game_names())}. Name one with --help to see its own options."
            self.epilog = f"{name}: {load_game(name).summary}" if name else others
            return super().parse_args(ctx, args)

        def get_params(self, ctx: click.Context) -> list[click.Parameter]:
            return [*super().get_params(ctx), *ctx.meta.get("own", ())]

    return click.command(cls=GameCommand)


def plan_match(game: Game, files: Sequence[File], seed: str | None, **request: Any) -> tuple[Plan, str]:
    """A match's plan and its seed: the one given, else a fresh one, or 0 where there is no chance."""
    chosen = choose_seed(seed)
    plan = prepare(game, *files, seed=chosen, **request)
    notes = list(plan.notes)
    if seed is None and (plan.chance or set(plan.opening.players) - {HUMAN}):
        notes.append(f"seed {chosen}")
    elif seed is None:
        chosen = "0"
    return plan._replace(notes=notes), chosen


def refuse_people(players: Sequence[str] | None) -> None:
    if HUMAN in [player.strip().lower() for player in players or ()]:
        raise InputError("this command has no seat for a human; use play, or name only bots")


def guard(path: str | None, *inputs: object, force: bool) -> None:
    """Refuse to replace the command's own files, a log that is being written or, without --force, any log."""
    if path is None:
        return
    # Imported here, as a `run` that writes no file starts a tenth sooner without the replay tools.
    from fourheroes.replays.scanner import is_log
    from fourheroes.replays.writer import LogFile

    for other in inputs:
        if isinstance(other, str) and _same_file(path, other):
            raise InputError("the command also reads or writes this file; expected another name", path)
    if is_log(path):
        if not force:
            raise InputError("this file is a log; name another, or replace it with --force", path)
        LogFile(path).close()
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError("cannot write here, expected a file name in a folder that exists", path)
    # Find out now whether it can be written, before the command has changed any other file.
    if not os.path.lexists(path):
        open(path, "x").close()
        os.unlink(path)
    elif os.path.isfile(path):
        open(path, "a").close()


def _same_file(first: str, second: str) -> bool:
    if os.path.exists(first) and os.path.exists(second):
        return os.path.samefile(first, second)
    return os.path.realpath(first) == os.path.realpath(second)
