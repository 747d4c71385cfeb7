"""From what a user names to a match that is ready to start."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fourheroes.core.dice import Dice
from fourheroes.core.errors import InputError
from fourheroes.core.game import HUMAN, Game, Option, Plan, Request
from fourheroes.core.players import check_players, default_players
from fourheroes.core.sources import Source
from fourheroes.events import Opening
from fourheroes.events.strict import brief

File = str | os.PathLike[str] | Source


def prepare(game: Game, *files: File, seed: str | int = 0, **choices: Any) -> Plan:
    """Read and check a match's inputs.

    The choices are `players`, `rules` (a file of numbers to change), `attended` (a person will give commands or
    take a seat) and the game's own options.
    """
    return game.inputs.prepare(make_request(game, read_files(game, files), seed, **choices))


def make_request(
    game: Game,
    sources: Sequence[Source] = (),
    seed: str | int = 0,
    players: Sequence[str] | None = None,
    rules: File | None = None,
    attended: bool = False,
    **options: int | bool | None,
) -> Request:
    seated = check_players(game, default_players(game, attended) if players is None else players)
    return Request(
        sources=sources,
        numbers=game.inputs.numbers.read(None if rules is None else as_source(rules)),
        players=seated,
        options=with_defaults(game.inputs.options, options),
        dice=setup_dice(check_seed(seed)),
        unattended=HUMAN not in seated if game.seats.count else not attended,
    )


def setup_dice(seed: str) -> Dice:
    return Dice(seed, "setup")


def as_source(file: File) -> Source:
    return file if isinstance(file, Source) else Source.read(file)


def read_files(game: Game, files: Sequence[File]) -> list[Source]:
    files, counts = files or game.inputs.default_files, game.inputs.files
    if len(files) not in counts:
        raise InputError(f"{game.name} takes {' or '.join(map(str, counts))} file(s), not {len(files)}")
    return [as_source(file) for file in files]


def with_defaults(options: Iterable[Option], given: Mapping[str, Any]) -> dict[str, Any]:
    values = {option.name: option.default for option in options}
    if unknown := given.keys() - values.keys():
        raise InputError(f"unknown option {min(unknown)}, expected {', '.join(values) or 'none'}")
    return values | {name: value for name, value in given.items() if value is not None}


def check_seed(seed: str | int) -> str:
    if not re.fullmatch(r"[\w.-]{1,64}", str(seed), re.ASCII):
        raise InputError(f"the seed is {brief(seed)}, expected up to 64 digits, letters, dots or hyphens")
    return str(seed)


def choose_seed(given: str | None) -> str:
    """The seed given, or a fresh one: of too many to search, or a player could work out a hidden deck."""
    return str(int.from_bytes(os.urandom(8), "big")) if given is None else check_seed(given)


def prepare_again(game: Game, opening: Opening, seed: str, files: Sequence[File]) -> Plan:
    """The plan that files give with a recorded match's numbers, players and options."""
    recorded = vars(opening)
    options: dict[str, Any] = {option.name: recorded.get(option.name, option.default) for option in game.inputs.options}
    request = make_request(game, read_files(game, files), seed, opening.players, **options)
    return game.inputs.prepare(request._replace(numbers=recorded["numbers"]))
