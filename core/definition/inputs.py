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
    """A command-line option of one game.

    Fields:
        name: Its name in Python. On the command line, `first_edition` is `--first-edition`.
        help: One sentence for `--help`.
        default: Its value if it is not given. True or False makes it a flag; otherwise it takes a whole number.
        bounds: The lowest and the highest number that it takes.
        in_study: Its default in a balance study, where that differs.
    """

    name: str
    help: str
    default: int | bool | None = None
    bounds: tuple[int, int] = (0, 1_000_000)
    in_study: int | None = None


class Request(NamedTuple):
    """The user's request for a match, as it is passed to a game's `prepare`.

    Fields:
        sources: The files, already read.
        numbers: The rule numbers, with the user's changes.
        players: Who has each seat.
        options: A value for each of the game's options.
        dice: For a setup that is random.
        unattended: True if nobody is there to end the match, so that it must end by itself.
        behaviours: The game's `Behaviours`, with those of a variant.
    """

    sources: Sequence[Source]
    numbers: Any
    players: tuple[str, ...]
    options: Mapping[str, Any]
    dice: Dice
    unattended: bool
    behaviours: Behaviours = NO_BEHAVIOURS


class Plan(NamedTuple):
    """A match that is ready to start.

    Fields:
        opening: The first event, which holds all the inputs.
        script: The commands of a game that has no seats.
        chance: Whether the seed matters, apart from bots.
        notes: Lines to show to the user before the match.
        length: How many steps will follow the setup, if that is known. It is shown as progress.
        own_bots: The user's own bots, by seat. `prepare` fills this in; a game leaves it alone.
        seed: The seed that the plan was prepared with. `prepare` fills this in too.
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
    """The inputs from which a game's matches are set up. Every field has a default.

    Fields:
        prepare: Gives a `Plan` for a `Request`, or raises InputError. By default the opening event is made of the
            players, the numbers and the options.
        numbers: The game's `RuleFile`, which turns on `--rules`. By default it has no rule numbers.
        options: The game's own `Option`s. The opening event keeps each value in a field of the same name.
        files: How many files a match may take, as a range. By default it takes none.
        default_files: The names of the files to read if the user names none.
        built_in_files: Gives the files to use if the user names none, and none of the `default_files` exists. By
            default a missing file is an error.
        starter: Gives the files that `new` writes, from the values of `starter_options` and dice. A third
            parameter gets a `Request` with the rule numbers. `demo` plays as many of them as a match may take.
        starter_options: The `Option`s of `new`.
        sample: Gives the opening event of a small, eventful setup for property tests, drawn with a `Request`'s
            dice. By default they use `prepare`.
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
        """Return inputs that play these files if the user names none, and that write them as the starter files."""
        if len(texts) not in self.files:
            raise InputError(f"the game takes {' or '.join(map(str, self.files))} files, not {len(texts)}")
        names = [source.name for source in self.starter(_defaults(self.starter_options), Dice(DEFAULT_SEED))]
        names += [f"file-{number}.txt" for number in range(len(names) + 1, len(texts) + 1)]
        sources = list(map(Source, names, texts))
        built_in = [Source(f"the variant's {name}", text) for name, text in sources]
        return attrs.evolve(self, built_in_files=lambda: built_in, starter=lambda *_: sources, starter_options=())


def _defaults(options: Iterable[Option]) -> dict[str, Any]:
    return {option.name: option.default for option in options}
