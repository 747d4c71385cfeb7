"""The part of a game that says how a match is set up."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from fourheroes.core.definition.behaviours import NO_BEHAVIOURS, Behaviours
from fourheroes.core.definition.rules import accepts
from fourheroes.core.dice import Dice
from fourheroes.core.errors import InputError
from fourheroes.core.files.numbers import RuleFile
from fourheroes.core.files.sources import Source
from fourheroes.events import Opening

DEFAULT_SEED = "0"


class Option(NamedTuple):
    """An option of one game, which users give on the command line or as a keyword in Python.

    Fields:
        name: Required. The name in Python. The name `first_edition` becomes `--first-edition` on the command line.
        help: Required. One sentence that describes the option in `--help`.
        default: The value if the option is not given. If this is True or False, the option is a flag. Otherwise it
            takes an integer.
        bounds: The lowest and the highest number that the option accepts.
        in_study: The default in a balance study, if that differs from `default`.
    """

    name: str
    help: str
    default: int | bool | None = None
    bounds: tuple[int, int] = (0, 1_000_000)
    in_study: int | None = None


class Request(NamedTuple):
    """The inputs that the user has chosen for a match. `Inputs.prepare` receives this object.

    Fields:
        sources: The input files, each already read as a `Source`.
        numbers: The rule numbers, with the user's changes.
        players: The player in each seat, as `Opening.players` lists them.
        options: A dict with a value for each of the game's options.
        dice: The `Dice` to use if the setup is random.
        unattended: True if nobody is there to end the match, so that it must end by itself.
        behaviours: The game's `Behaviours`, including those that a variant has added.
    """

    sources: Sequence[Source]
    numbers: Any
    players: tuple[str, ...]
    options: Mapping[str, Any]
    dice: Dice
    unattended: bool
    behaviours: Behaviours = NO_BEHAVIOURS


class Plan(NamedTuple):
    """Everything that is needed to start a match. `prepare` returns it, and `Match.start` takes it.

    Fields:
        opening: Required. The first event, which holds all the inputs.
        script: The commands to play, in a game that has no seats.
        chance: False if the seed has no effect on the match, except through the choices of bots.
        notes: Lines to show to the user before the match.
        length: The number of steps after the setup, if that is known. It is used to show progress.
        own_bots: The user's own bots, by seat. The function `prepare` fills this in, so a game does not set it.
        seed: The seed that the plan was prepared with. The function `prepare` fills this in too.
    """

    opening: Opening
    script: Iterable[str] = ()
    chance: bool = True
    notes: Sequence[str] = ()
    length: int | None = None
    own_bots: Mapping[int, Any] = {}
    seed: str = DEFAULT_SEED


@attrs.frozen(kw_only=True, eq=False)
class Inputs:
    """The part of a game that says which inputs a match takes, and how it is set up. Every field has a default.

    Fields:
        prepare: A function `prepare(request)` that turns a `Request` into a `Plan`, or raises an `InputError`. By
            default the opening event is made from the players, the rule numbers and the options.
        numbers: The game's `RuleFile`, which makes `--rules` available. By default the game has no rule numbers.
        options: An `Option` for each of the game's own options. The opening event keeps each value in a field of the
            same name.
        files: How many files a match may take, as a range. By default it takes none.
        default_files: The names of the files to read if the user names none.
        built_in_files: A function without parameters that returns a list of `Source` objects. They are used if the user
            names no files and none of the `default_files` exists. By default a missing file is an error.
        starter: A function `starter(options, dice)` that returns the files that the command `new` writes. `options` has
            the values of the `starter_options`. If the function has a third parameter, that receives a `Request` with
            the rule numbers. `demo` plays as many of these files as a match may take.
        starter_options: An `Option` for each option that the command `new` has for this game.
        sample: A function `sample(request)` that uses the dice of the request to make an opening event for property
            tests. The setup should be small, and one in which much happens. By default the tests use `prepare`.
    """

    prepare: Callable[[Request], Plan] | None = None
    numbers: RuleFile[Any] | None = None
    options: tuple[Option, ...] = ()
    files: range = range(1)
    default_files: tuple[str, ...] = ()
    built_in_files: Callable[[], Sequence[Source]] | None = None
    starter: Callable[..., Sequence[Source]] = lambda options, dice: ()
    starter_options: tuple[Option, ...] = ()
    sample: Callable[[Request], Opening] | None = None

    def starter_files(self, options: Mapping[str, Any], dice: Dice, request: Request) -> Sequence[Source]:
        return self.starter(options, dice, request) if accepts(self.starter, 3) else self.starter(options, dice)

    def with_default_numbers(self, changes: Source, behaviours: Behaviours) -> "Inputs":
        if self.numbers is None:
            raise InputError("this game has no rule numbers to change")
        return attrs.evolve(self, numbers=self.numbers.with_defaults(changes, behaviours.check_rule_numbers))

    def with_default_files(self, texts: Sequence[str]) -> "Inputs":
        """Return inputs that play these files if the user names none, and that write them as the starter files.

        :meta private:
        """
        if len(texts) not in self.files:
            raise InputError(f"the game takes {' or '.join(map(str, self.files))} files, not {len(texts)}")
        names = [source.name for source in self.starter(_defaults(self.starter_options), Dice(DEFAULT_SEED))]
        names += [f"file-{number}.txt" for number in range(len(names) + 1, len(texts) + 1)]
        sources = list(map(Source, names, texts))
        built_in = [Source(f"the variant's {name}", text) for name, text in sources]
        return attrs.evolve(self, built_in_files=lambda: built_in, starter=lambda *_: sources, starter_options=())


def _defaults(options: Iterable[Option]) -> dict[str, Any]:
    return {option.name: option.default for option in options}
