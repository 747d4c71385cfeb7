"""Turning a user's files, players and options into a match that is ready to start."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fourheroes.core.bots.players import Players, check_players, default_players, own_bots_of, recorded_players
from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.inputs import DEFAULT_SEED, Option, Plan, Request
from fourheroes.core.definition.seats import HUMAN
from fourheroes.core.dice import Dice
from fourheroes.core.errors import InputError
from fourheroes.core.files.sources import Source
from fourheroes.events import Opening, Value, player_kind
from fourheroes.events.base import NO_NUMBERS
from fourheroes.events.errors import brief

File = str | os.PathLike[str] | Source


def prepare(game: AnyGame, *files: File, seed: str | int = DEFAULT_SEED, **choices: Any) -> Plan:
    """Read and check the inputs of a match, and return a `Plan` for `Match.start` or `record`.

    Each of the `files` is a path or a `Source`. The further keywords are the game's own options, and these:

    - `players` lists the player in each seat: "human", the name of a bot, `NAME=KIND`, or a function that is a `Bot`.
    - `rules` is a file of rule numbers that replace the defaults.
    - `attended` is True if a person will give the commands or take a seat.
    - `move_time` is the number of seconds that a bot from a file has for each move.

    An input that is missing or wrong raises an `InputError`.
    """
    given, move_time = choices.get("players"), choices.pop("move_time", None)
    seated = None if given is None else check_players(game, given, move_time)
    choices["players"] = seated
    sources = read_files(game, files)
    plan = game.plan(make_request(game, sources, seed, **choices))
    notes = [*notes_on_files(game, sources), *plan.notes]
    return plan._replace(seed=str(seed), notes=notes, own_bots=own_bots_of(seated or ()))


def prepare_fresh(game: AnyGame, *files: File, seed: str | int | None = None, **choices: Any) -> Plan:
    """Call `prepare`. Without a seed, use a fresh one and add a note about it, or use 0 if the match is deterministic.

    A seed reveals every secret, so there is no note if a person plays a game that has secrets.
    """
    if seed is not None:
        return prepare(game, *files, seed=seed, **choices)
    plan = prepare(game, *files, seed=fresh_seed(), **choices)
    kinds = [player_kind(player) for player in plan.opening.players]
    has_bots = any(kind != HUMAN for kind in kinds)
    if game.has_secrets and HUMAN in kinds:
        return plan
    if plan.chance or has_bots:
        return plan._replace(notes=[*plan.notes, f"seed {plan.seed}"])
    return plan._replace(seed=DEFAULT_SEED)


def prepare_again(game: AnyGame, opening: Opening, seed: str, files: Sequence[File], attended: bool = False) -> Plan:
    """Return the plan that files give with a recorded match's numbers, players and options."""
    options: dict[str, Any] = {
        option.name: getattr(opening, option.name, option.default) for option in game.inputs.options
    }
    request = make_request(game, read_files(game, files), seed, recorded_players(opening), None, attended, **options)
    return game.plan(request._replace(numbers=opening.numbers))


def make_request(
    game: AnyGame,
    sources: Sequence[Source] = (),
    seed: str | int = DEFAULT_SEED,
    players: Players | None = None,
    rules: File | None = None,
    attended: bool = False,
    **options: Any,
) -> Request:
    seated = check_players(game, default_players(game, attended) if players is None else players)
    return Request(
        sources=sources,
        numbers=read_numbers(game, rules),
        players=tuple(player.label for player in seated),
        options=with_defaults(game.inputs.options, options),
        dice=setup_dice(check_seed(seed)),
        unattended=all(player.kind != HUMAN for player in seated) if game.seat_count else not attended,
        behaviours=game.behaviours,
    )


def starter_files(game: AnyGame, sizes: Mapping[str, Any], seed: str, rules: File | None = None) -> Sequence[Source]:
    """Return the files that `new` writes. `sizes` has the values of some of the game's `starter_options`."""
    options = with_defaults(game.inputs.starter_options, sizes)
    return game.inputs.starter_files(options, Dice(seed, "new"), make_request(game, seed=seed, rules=rules))


def setup_dice(seed: str) -> Dice:
    return Dice(seed, "setup")


def as_source(file: File) -> Source:
    return file if isinstance(file, Source) else Source.read(file)


def read_numbers(game: AnyGame, changes: File | None = None, over: Value | None = None) -> Value:
    """Return a game's rule numbers, with those of a user's file in place of the defaults, or of those in `over`."""
    if game.inputs.numbers is None:
        if changes is not None:
            raise InputError(f"{game.name} has no rule numbers to change")
        return NO_NUMBERS
    source = None if changes is None else as_source(changes)
    numbers: Value = game.inputs.numbers.read(source, over, game.behaviours.check_rule_numbers)
    return numbers


def read_files(game: AnyGame, files: Sequence[File]) -> list[Source]:
    files, counts = files or _default_files(game), game.inputs.files
    if len(files) not in counts:
        noun = "file" if counts[-1] == 1 else "files"
        raise InputError(f"{game.name} takes {' or '.join(map(str, counts))} {noun}, not {len(files)}")
    return [as_source(file) for file in files]


def _default_files(game: AnyGame) -> Sequence[File]:
    """Return the files for a user who names none: all from the current folder, or else all built in."""
    names, built_in = game.inputs.default_files, game.inputs.built_in_files
    missing = [name for name in names if not os.path.lexists(name)]
    if built_in is None or (names and not missing):
        return names
    if len(missing) == len(names):
        return built_in()
    present = " and ".join(name for name in names if name not in missing)
    raise InputError(f"no such file, expected it beside {present}; add it, or name the files to play", missing[0], 1)


def are_built_in(game: AnyGame, sources: Sequence[Source]) -> bool:
    """Tell whether these are the built-in files that replace a game's default files."""
    built_in = game.inputs.built_in_files
    return built_in is not None and list(sources) == list(built_in())


def notes_on_files(game: AnyGame, sources: Sequence[Source]) -> list[str]:
    """Return a note for the user if built-in files replace the default ones."""
    if not game.inputs.default_files or not are_built_in(game, sources):
        return []
    missing, used = " or ".join(game.inputs.default_files), " and ".join(source.name for source in sources)
    return [f"No {missing} here, so this plays {used}. `fourheroes new {game.as_typed}` writes files to edit."]


def with_defaults(options: Iterable[Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """Return a checked value for each option. One that is not given, or is None, has its default."""
    known = {option.name: option for option in options}
    if unknown := given.keys() - known.keys():
        raise InputError(f"unknown option {min(unknown)}, expected {', '.join(known) or 'none'}")
    return {name: _option_value(option, given.get(name)) for name, option in known.items()}


def _option_value(option: Option, value: object) -> object:
    if value is None:
        return option.default
    if isinstance(option.default, bool):
        if not isinstance(value, bool):
            raise InputError(f"the option {option.name} is {brief(value)}, expected True or False")
        return value
    lowest, highest = option.bounds
    if type(value) is not int or not lowest <= value <= highest:
        raise InputError(f"the option {option.name} is {brief(value)}, expected a number from {lowest} to {highest:,}")
    return value


def check_seed(seed: str | int) -> str:
    if not re.fullmatch(r"[\w.-]{1,64}", str(seed), re.ASCII):
        raise InputError(f"the seed is {brief(seed)}, expected up to 64 digits, letters, dots or hyphens")
    return str(seed)


def fresh_seed() -> str:
    """Draw a seed of 128 bits, so that a player cannot guess it and work out the deck."""
    return str(int.from_bytes(os.urandom(16), "big"))


def choose_seed(given: str | int | None) -> str:
    return fresh_seed() if given is None else check_seed(given)
